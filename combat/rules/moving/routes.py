"""A creature's way from one place to another: on deck, across to a ship, or through space."""

import math
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from combat.rules import conditions, targets
from combat.rules.errors import Refusal, require
from combat.rules.geometry import paths, space
from combat.rules.geometry.decks import OPEN_AIR, layout
from combat.rules.geometry.paths import Walker
from combat.rules.geometry.space import Point
from combat.rules.moving import boarding, rails
from combat.rules.sheets import Sheet
from combat.rules.ships.design import Edge, Spot
from combat.rules.state import Battle, Creature, Place, Ship
from combat.rules.terms import SQUARE_FEET, SQUARES_ACROSS

CLIMB_FEET = 30  # enough for the stairs, and to get past whoever stands at their end
ANY_DISTANCE = 100_000


class Leg(NamedTuple):
    place: Place
    feet: int  # since the start
    diagonals: int
    door: tuple[int, Edge] | None = None


Route = tuple[Leg, ...]


def walker(state: Battle, creature: Creature, ship: Ship) -> Walker:
    blocked: set[Spot] = set()
    occupied: set[Spot] = set()
    for other in state.aboard(ship):
        if other.id != creature.id and not other.hidden:
            taken = blocked if other.side != creature.side and other.hp else occupied
            taken.update(other.spots)
    return Walker(
        SQUARES_ACROSS[creature.sheet.size],
        blocked,
        occupied,
        ship.open_doors,
        state.options.alternating_diagonals,
        creature.spent.diagonals,
        crawling=not conditions.standing(creature) or is_laden(state, creature),
    )


def held_by(state: Battle, grappler: Creature) -> list[Creature]:
    """Those that a creature drags along."""
    return [
        c
        for c in state.creatures.values()
        if c.effects and grappler.id in conditions.sources(c, "grappled")
    ]


def is_laden(state: Battle, creature: Creature) -> bool:
    return any(conditions.slows(held, creature) for held in held_by(state, creature))


def route(state: Battle, creature: Creature, goal: Place) -> Route:
    """The cheapest way there, however long. Raises a Refusal if there is none."""
    key = "route", creature.id, goal
    if key not in state.memo:
        state.memo[key] = _route(state, creature, goal)
    found: Route = state.memo[key]
    return found


def until_barred(state: Battle, creature: Creature, planned: Route, feet: int) -> Route:
    """As much of a route as can be walked in so many feet, if it was planned on a guess."""
    legs, stop = [Leg(creature.place, 0, creature.spent.diagonals)], 0
    ships = {leg.place.ship for leg in planned} - {""}
    walkers = {key: walker(state, creature, state.ship(key)) for key in ships}
    for before, leg in pairwise((legs[0], *planned)):
        place, last = leg.place, legs[-1]
        if not place.ship:
            break
        design, who = state.ship(place.ship).design, walkers[place.ship]
        if place.ship == last.place.ship:
            opened = who.open_doors | {last.door} if last.door else who.open_doors
            who = who._replace(diagonals=last.diagonals, open_doors=opened)
            if not (step := paths.take_step(design, last.place.spot, place.spot, who)):
                break
            legs.append(Leg(place, last.feet + step.feet, step.diagonals, step.door))
        else:
            legs.append(Leg(place, last.feet + leg.feet - before.feet, last.diagonals))
        if legs[-1].feet <= feet and paths.can_stop(design, place.spot, who):
            stop = len(legs)
    return tuple(legs[1:stop])


def within_reach(state: Battle, creature: Creature) -> dict[Spot, int]:
    """Where on its ship a creature could stop, with the movement that it has left."""
    ship, feet = state.ship(creature.place.ship), conditions.movement_left(creature)
    return paths.reach(ship.design, creature.place.spot, walker(state, creature, ship), feet)


def stairs_underfoot(state: Battle, creature: Creature) -> list[Place]:
    """The nearest free place on each deck that the stairs or hatch under a creature lead to."""
    ship, (deck, x, y) = state.ships.get(creature.place.ship), creature.place.spot
    if not ship or (x, y) not in layout(ship.design).decks[deck].structure.stairs:
        return []
    near = paths.reach(ship.design, (deck, x, y), walker(state, creature, ship), CLIMB_FEET)
    nearest = {spot[0]: spot for spot in sorted(near, key=near.__getitem__, reverse=True)}
    return [Place(ship.id, *nearest[n]) for n in (deck - 1, deck + 1) if n in nearest]


def point_of(state: Battle, place: Place, across: int = 1) -> Point:
    if not place.ship:
        return place.x, place.y
    ship = state.ship(place.ship)
    return space.to_space(
        ship.design, targets.pose(ship), place.x + across / 2, place.y + across / 2
    )


def measure(state: Battle, start: Place, end: Place) -> int:
    """The feet between two places: by squares on one ship, and otherwise straight."""
    if start.ship and start.ship == end.ship:
        markers = (Creature("", "", "", Sheet(""), 1, place) for place in (start, end))
        return 0 if start == end else targets.between(state, *markers)
    return space.nearest_five(math.dist(point_of(state, start), point_of(state, end)))


def _route(state: Battle, creature: Creature, goal: Place) -> Route:
    start = creature.place
    if goal.ship:
        ship = state.ship(goal.ship)
        there = walker(state, creature, ship)
        require(paths.can_stop(ship.design, goal.spot, there), "There is no room to stand there.")
        if start.ship == goal.ship:
            return _on_deck(ship, start.spot, goal.spot, there)
    if creature.sheet.fly or not (start.ship and goal.ship):
        return _through_space(state, creature, goal)
    return _boarding(state, creature, ship, goal.spot, there)


def _on_deck(ship: Ship, start: Spot, goal: Spot, who: Walker, before: int = 0) -> Route:
    steps = paths.find_path(ship.design, start, goal, who)
    if steps is None:
        raise Refusal(paths.NO_WAY)
    return tuple(Leg(Place(ship.id, *s.spot), before + s.feet, s.diagonals, s.door) for s in steps)


def _boarding(state: Battle, creature: Creature, other: Ship, goal: Spot, there: Walker) -> Route:
    ship, start = state.ship(creature.place.ship), creature.place.spot
    here = walker(state, creature, ship)
    leave, land, feet = boarding.best_crossing(state, (ship, start, here), (other, goal, there))
    legs = _on_deck(ship, start, leave, here)
    walked, diagonals = (legs[-1].feet, legs[-1].diagonals) if legs else (0, here.diagonals)
    leap = Leg(Place(other.id, *land), walked + feet, diagonals)
    rest = _on_deck(other, land, goal, there._replace(diagonals=diagonals), leap.feet)
    return (*legs, leap, *rest)


def _through_space(state: Battle, creature: Creature, goal: Place) -> Route:
    """A straight flight; for one who can't fly, a short hop over the rail, either way."""
    across = SQUARES_ACROSS[creature.sheet.size]
    ends = point_of(state, creature.place, across), point_of(state, goal, across)
    feet = max(SQUARE_FEET, space.nearest_five(math.dist(*ends)))
    aboard = [(state.ship(place.ship), place) for place in (creature.place, goal) if place.ship]
    for ship, place in aboard:
        in_the_open = layout(ship.design).room(place.spot) == OPEN_AIR
        require(in_the_open, "Only an open deck leads to and from open space.")
    if not creature.sheet.fly:
        at_rail = any(
            rails.rim(ship.design, targets.pose(ship)).keys() & replace(creature, place=at).spots
            for ship, at in aboard
        )
        reason = (
            f"{creature.name} can’t fly: only cross the rail, by up to {rails.CROSSING_FEET} ft."
        )
        require(at_rail and feet <= rails.CROSSING_FEET, reason)
    for body in state.bodies.values():
        blocked = not body.hidden and space.crosses(*ends, (body.x, body.y), body.radius)
        require(not blocked, f"{body.name} is in the way.")
    return (Leg(goal, feet * (1 + is_laden(state, creature)), creature.spent.diagonals),)
