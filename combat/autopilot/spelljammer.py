"""Which manoeuvre the helm flies, and what it spends to bring it off."""

from collections.abc import Iterator

from combat.autopilot import ranges
from combat.autopilot.watch import Step, Steps, Watch
from combat.rules import odds, slots
from combat.rules.actions.manoeuvres import (
    Defensive,
    Fly,
    FullDefence,
    FullOffence,
    HelmAction,
    HoldCourse,
    Offensive,
    Ram,
)
from combat.rules.actions.spelljammer import Jam, RestoreLink
from combat.rules.actions.stunts import BarrelRoll
from combat.rules.moving import ramming
from combat.rules.ships import helm
from combat.rules.state import Creature, Piece

EDGE = 0.35  # about how much more, or less, of a broadside lands with advantage or without
CARE = {"aggressive": 0.8, "boarder": 0.8, "cautious": 1.5, "fleeing": 3}  # for her own hull


def mind_helm(watch: Watch) -> Steps:
    if not (pilot := watch.officer("spelljammer")):
        return
    if not watch.ship.linked:
        yield from watch.first("link", [RestoreLink(actor=pilot.id)])
    if watch.temperament == "fleeing":
        yield from watch.first("jam", [Jam(actor=pilot.id)])


def manoeuvre(watch: Watch) -> Steps:
    pilot, quarry = watch.officer("spelljammer"), watch.quarry
    if not (pilot and quarry and helm.awaits_helm(watch.view, watch.ship)):
        return
    options = sorted(_options(watch, pilot, quarry), key=lambda option: -option[0])
    yield from watch.first("manoeuvre", (action for _, action in options))
    if watch.view.options.free_manoeuvre and ranges.punch(quarry, watch.gap(quarry)):
        roll = BarrelRoll(actor=pilot.id)
        if watch.allows(roll) and _chance(watch, roll) > 0.55:
            yield Step("stunt", roll)


def free_the_guns(watch: Watch) -> Steps:
    """Hold course, if no manoeuvre has been flown: until then nobody may attack."""
    pilot = watch.officer("spelljammer")
    if pilot and watch.quarry and helm.awaits_helm(watch.view, watch.ship):
        yield from watch.first("course", [HoldCourse(actor=pilot.id)])


def _options(watch: Watch, pilot: Creature, quarry: Piece) -> Iterator[tuple[float, HelmAction]]:
    """Each manoeuvre, with the damage that it should add or save."""
    view, ship, feet = watch.view, watch.ship, watch.gap(quarry)
    ours = ranges.punch(ship, feet)
    theirs = ranges.punch(quarry, feet) * CARE[watch.temperament]
    exposed = EDGE * (ours + theirs)
    hold = HoldCourse(actor=pilot.id)
    yield -exposed * (1 - _chance(watch, hold)), hold
    slot, charge = _boosts(watch, pilot) if exposed or ranges.would_ram(watch) else (0, False)
    d20 = Offensive(actor=pilot.id, slot=slot, charge=charge).d20(view)
    gains: dict[type[Fly], float] = {
        Offensive: EDGE * ours,
        Defensive: EDGE * theirs,
        FullOffence: ours - EDGE * theirs,
        FullDefence: theirs / 2 - EDGE * ours,
    }
    for kind, gain in gains.items():
        chance = odds.to_meet(d20, kind.manoeuvre.dc)
        worth = chance * gain - (1 - chance) * exposed
        yield worth, kind(actor=pilot.id, slot=slot, charge=charge)
    if ranges.would_ram(watch) and feet <= helm.movement_left(view, ship):
        chance = odds.to_meet(d20, Ram.manoeuvre.dc)
        gain = ramming.damage_dealt(view, ship) - ramming.recoil(quarry).average / 2
        ram = Ram(actor=pilot.id, target=quarry.id, slot=slot, charge=charge)
        yield chance * gain - (1 - chance) * exposed, ram
    elif theirs and not view.options.free_manoeuvre:
        roll = BarrelRoll(actor=pilot.id, slot=slot, charge=charge)
        yield EDGE * theirs * (2 * _chance(watch, roll) - 1), roll


def _boosts(watch: Watch, pilot: Creature) -> tuple[int, bool]:
    """A slot and a charge, as far as each still adds advantage. The last slot is kept."""
    d20 = Offensive(actor=pilot.id).d20(watch.view)
    wanted = 2 - sum(edge > 0 for edge in d20.edges.values())
    spare = sum(pilot.slots) > 1 and not pilot.spent.bonus_action
    slot = slots.levels(pilot)[0] if wanted > 0 and spare else 0
    return slot, wanted > bool(slot) and watch.has_spare_charge


def _chance(watch: Watch, action: HelmAction) -> float:
    chance = action.preview(watch.view).chance
    return 1 if chance is None else chance
