"""What the Captain, the Mechanic and the Navigator do for the ship."""

from collections.abc import Iterator

from combat.autopilot import course, ranges
from combat.autopilot.watch import Steps, Watch
from combat.rules import conditions
from combat.rules.actions.base import Action
from combat.rules.actions.captain import Encourage, Taunt, ToYourStations
from combat.rules.actions.gunner import guns_that_will_fire
from combat.rules.actions.mechanic import PATCH_DC, Empower, Fortify, Patch, Thrust
from combat.rules.actions.navigator import Scan, TargetLock
from combat.rules.actions.refuelling import Refuel
from combat.rules.actions.ship_spells import ShieldOfFaith
from combat.rules.fighting import concentration
from combat.rules.ships import gunnery, helm, posts
from combat.rules.ships.design import Station
from combat.rules.ships.stability import Status, status, status_of, unwrecked
from combat.rules.ships.stations import Kind
from combat.rules.sight import fact
from combat.rules.state import HULL, Creature, Piece

WORTH_PATCHING: tuple[Kind, ...] = ("core", "helm", "weapon")  # in this order
FAIR_CHANCE = 0.2
WORTH_A_THRUST = 40  # feet short of where the ship would be


def captain(watch: Watch) -> Steps:
    officer, quarry = watch.officer("captain"), watch.quarry
    if officer and not officer.spent.action and not course.is_boarding(watch):  # else they lead it
        yield from watch.first("captain", _commands(watch, officer, quarry))


def mechanic(watch: Watch) -> Steps:
    officer, quarry = watch.officer("mechanic"), watch.quarry
    if not (officer and quarry):
        return
    if officer.sheet.spells and not concentration.spell_of(watch.view, officer):
        yield from watch.first("ward", [ShieldOfFaith(actor=officer.id)])
    yield from watch.first("mechanic", _tinkering(watch, officer, quarry))


def navigator(watch: Watch) -> Steps:
    officer, quarry = watch.officer("navigator"), watch.quarry
    if officer and quarry and not officer.spent.action:
        yield from watch.first("navigator", _sightings(watch, officer, quarry))


def _commands(watch: Watch, officer: Creature, quarry: Piece | None) -> Iterator[Action]:
    if orders := _gaps_to_fill(watch):
        yield ToYourStations(actor=officer.id, orders=orders)
    if not quarry or status_of(watch.ship, "wheel") >= Status.MALFUNCTIONING:
        return
    taunt = Taunt(actor=officer.id, target=quarry.id)
    worth_taunting = watch.has_spare_charge and ranges.punch(quarry, watch.gap(quarry))
    if worth_taunting and watch.temperament in ("cautious", "fleeing"):
        yield taunt
    ship, most = watch.ship, Encourage(actor=officer.id, targets=()).most(watch.view)
    yet_to_act = [
        other.id
        for post in ("spelljammer", "gunner", "mechanic", "navigator")
        for other in posts.officers(watch.view, ship, post)
        if not (other.spent.action or other.spent.ended)
        and not any(e.rule == Encourage.rule for e in other.effects)
    ]
    yield Encourage(actor=officer.id, targets=tuple(yet_to_act[:most]))
    if worth_taunting:
        yield taunt


def _gaps_to_fill(watch: Watch) -> dict[str, str]:
    """Orders that put a caster at an empty Helm, or idle crew on a gun that can't be worked."""
    view, ship = watch.view, watch.ship
    aboard = [c for c in view.aboard(ship) if c.id in watch.hands and c.hp]
    if not posts.officer(view, ship, "spelljammer") and (helms := unwrecked(ship, "helm")):
        fit = [c for c in aboard if not posts.why_unfit(c, "spelljammer") and conditions.speed(c)]
        if fit:
            return {min(fit, key=lambda c: c.post != "spelljammer").id: helms[0].id}
    guns = unwrecked(ship, "weapon")
    if any(
        not gunnery.actions_to_ready(ship, g) and gunnery.idle_crew(view, ship, g) for g in guns
    ):
        return {}
    if not guns or watch.temperament == "boarder":
        return {}
    gun = max(guns, key=ranges.mean_shot)
    working = posts.crew(view, ship, gun)
    spare = [c for c in aboard if c.grade and not (c.post or c.taken) and c not in working]
    spare.sort(key=lambda hand: bool(hand.station))
    return {hand.id: gun.id for hand in spare[: gun.fitting.crew - len(working)]}


def _tinkering(watch: Watch, officer: Creature, quarry: Piece) -> Iterator[Action]:
    view, ship, actor = watch.view, watch.ship, officer.id
    if not ship.charges and ship.fish:
        yield Refuel(actor=actor, fish=min(ship.fish, ship.design.capacity))
    speed = helm.movement_left(view, ship)
    short = abs(course.feet_to_go(watch, quarry)) - speed
    may_move = speed and (pilot := helm.pilot(view, ship)) and not pilot.spent.ended
    if may_move and short >= (1 if ranges.would_ram(watch) else WORTH_A_THRUST):
        yield Thrust(actor=actor)
    for patch in (Patch(actor=actor, station=station.id) for station in _failing(watch)):
        if (patch.preview(view).chance or 0) >= FAIR_CHANCE or not watch.has_spare_charge:
            yield patch
    if not watch.has_spare_charge:
        return
    feet = watch.gap(quarry)
    threatened = ranges.punch(quarry, feet) and not ship.parts[HULL].temporary
    if threatened and watch.temperament != "aggressive":
        yield Fortify(actor=actor)
    yield from (Empower(actor=actor, weapon=gun) for gun in guns_that_will_fire(view, ship))
    if threatened:
        yield Fortify(actor=actor)


def _failing(watch: Watch) -> list[Station]:
    """The stations that most need a patch. One gun of several doesn't."""
    ship = watch.ship
    failing = [
        s for kind in WORTH_PATCHING for s in unwrecked(ship, kind) if status(ship, s) in PATCH_DC
    ]
    guns_failing = sum(station.kind == "weapon" for station in failing)
    sound_guns = len(unwrecked(ship, "weapon")) - guns_failing
    return [station for station in failing if station.kind != "weapon" or not sound_guns]


def _sightings(watch: Watch, officer: Creature, quarry: Piece) -> Iterator[Action]:
    view, lock = watch.view, TargetLock(actor=officer.id, target=quarry.id)
    guns = unwrecked(watch.ship, "weapon")
    shortest = min((gunnery.weapon_of(gun).range for gun in guns), default=ranges.FAR_AWAY)
    if watch.gap(quarry) + ranges.MARGIN_FEET > shortest and lock.gains(view):
        yield lock
    if not (guns and watch.has_spare_charge):
        return
    if not fact(view, quarry.id, "ac"):
        yield Scan(actor=officer.id, target=quarry.id, learn="dimensions")
    if not any(power.range for power in officer.sheet.powers):  # else a shot of their own is better
        yield Scan(actor=officer.id, target=quarry.id, learn="durability")
