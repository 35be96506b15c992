"""A ram: the run up to it, what each side takes, and who is thrown down."""

import math
from typing import NamedTuple

from msgspec.structs import replace

from combat.rules import conditions, rolls, targets
from combat.rules.errors import Refusal, require
from combat.rules.fighting import damage
from combat.rules.fighting.blows import SAVED, Blow, roll_damage
from combat.rules.fighting.saves import named_save
from combat.rules.geometry import space
from combat.rules.moving import sailing
from combat.rules.play import Play
from combat.rules.ships import helm
from combat.rules.sight import sight
from combat.rules.state import Battle, Creature, Piece, Ship
from combat.rules.terms import SIZES, Damage, Roll

LEAST_RUN, FALLS_SHORT, IMPACT_FEET, IMPACT_DC = 10, 10, 15, 20
IMPACT = Damage(Roll(4, 6), "bludgeoning")
FITTED_RAM = "A fitted ram"


class Run(NamedTuple):
    heading: int
    feet: float


def run_at(state: Battle, ship: Ship, target: Piece) -> Run:
    """The straight run to a target: as the ship heads now, or after a free turn."""
    aboard = isinstance(target, Creature) and target.place.ship
    require(not aboard and target.id != ship.id, "Ram another ship, or a creature in open space.")
    [shape] = targets.of(state, target).shapes
    runs = []
    for heading in range(8) if helm.turns_freely(ship) else (ship.heading,):
        turned = replace(ship, heading=heading)
        feet = space.clearance(targets.hull_shape(turned), heading, [shape])
        reaches = math.isfinite(feet) and sailing.fits(state, turned)
        if reaches and sailing.clear_run(state, turned) >= feet - 1e-6:
            runs.append(Run(heading, feet))
    if not runs:
        raise Refusal(f"There is no clear, straight run at {target.name}.")
    left = helm.movement_left(state, ship)
    return min(
        runs, key=lambda r: (not LEAST_RUN <= length(r) <= left, r.heading != ship.heading, r.feet)
    )


def length(run: Run) -> int:
    return space.nearest_five(run.feet)


def damage_dealt(state: Battle, ship: Ship) -> int:
    literal = state.options.literal_ram
    product = ship.design.hull.tonnage * helm.speed(state, ship, thrust=literal)
    return product if literal else product // 10


def recoil(target: Piece) -> Roll:
    if isinstance(target, Ship):
        return Roll(bonus=target.design.hull.tonnage)
    return Roll(3 + max(0, SIZES.index(target.sheet.size) - SIZES.index("medium")), 10)


def collide(play: Play, ship: Ship, target: Piece, helmsman: Creature) -> None:
    """Resolve a ram that has ended in contact."""
    state = play.state
    hull, struck = targets.of(state, ship), targets.of(state, target)
    caught = _near_impact(state, ship, target)
    amount = damage_dealt(state, ship)
    play.log.row("Damage", "bludgeoning", note="tonnage × speed", total=amount, rule="ram")
    damage.deal(play, struck, Blow({"bludgeoning": amount}, helmsman.id, True, ship_weapon=True))
    back = Damage(recoil(target), "bludgeoning")
    shock = Blow(roll_damage(play, [back], helmsman, label="Recoil"), ship_weapon=True)
    damage.deal(play, hull, shock.halved(FITTED_RAM) if ship.design.hull.ram else shock)
    if caught := [creature for creature in caught if not play.creature(creature).dead]:
        _throw_down(play, ship, caught, helmsman)


def _near_impact(state: Battle, ship: Ship, target: Piece) -> list[Creature]:
    point, _ = targets.nearest_points(targets.of(state, ship), targets.of(state, target))
    impact = space.circle_shape(point, 0)
    return [
        creature
        for creature in state.creatures.values()
        if creature.id != target.id
        and space.nearest_five(space.gap(impact, targets.of(state, creature).shapes[0]))
        <= IMPACT_FEET
    ]


def _throw_down(play: Play, ship: Ship, caught: list[Creature], helmsman: Creature) -> None:
    # Those who see nobody near the impact must not learn from a roll that somebody was.
    watching = play.log.watching(*caught)
    roller = helmsman if any(map(sight(play.state, helmsman.side).sees, caught)) else None
    blow = Blow(roll_damage(play, [IMPACT], roller, label="Impact", sides=watching), helmsman.id)
    hits = []
    for creature in caught:
        d20 = named_save(play, creature, "dex")
        if ship.design.hull.ram and creature.place.ship == ship.id:
            d20.edges[FITTED_RAM] = 1
        saved = rolls.saves(play, d20, IMPACT_DC, about=creature)
        if not saved and "prone" not in creature.sheet.immune_to:
            play.add_effect(creature, conditions.PRONE)
        hits.append((targets.of(play.state, creature), blow.halved(SAVED) if saved else blow))
    damage.deal_together(play, hits)
