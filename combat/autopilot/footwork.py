"""How a creature gets to where it wants to be: on deck, over the rail or through open space."""

import math
from collections.abc import Iterable

from combat.autopilot import risks
from combat.autopilot.watch import Watch
from combat.rules import conditions, targets
from combat.rules.actions.on_foot import Walk
from combat.rules.errors import Refusal
from combat.rules.geometry import paths
from combat.rules.geometry.decks import layout
from combat.rules.geometry.grid import squares_round
from combat.rules.moving import routes
from combat.rules.ships.design import Spot
from combat.rules.state import Creature, Place, Ship
from combat.rules.targets import Target
from combat.rules.terms import SQUARE_FEET, SQUARES_ACROSS

VEERS = (0, 0.6, -0.6, 1.2, -1.2)  # radians, to get round a body


def towards(watch: Watch, creature: Creature, mark: Target, within: int) -> Walk | None:
    """As much of the way to within some feet of a target as it can go now."""
    view = watch.view
    here = targets.of(view, creature)
    short = targets.distance(view, here, mark) - within
    if creature.sheet.fly and not here.shares_ship(mark):
        walk = _flight(watch, creature, *targets.nearest_points(here, mark), max(short, 0))
        return walk if walk and is_bearable(watch, walk) else None
    if not mark.ship:
        return None
    if not here.ship or not mark.creature:
        return _to_rail(watch, creature, mark.ship)
    across = SQUARES_ACROSS[creature.sheet.size] - 1
    x, y, width, height = mark.boxes[0]
    around = squares_round((x - across, y - across, width + across, height + across))
    return to_any(watch, creature, mark.ship, ((mark.deck, *square) for square in around))


def away(watch: Watch, creature: Creature, mark: Target) -> Walk | None:
    start = targets.of(watch.view, creature).centre
    return _flight(watch, creature, mark.centre, start, creature.sheet.fly * 2)


def is_bearable(watch: Watch, walk: Walk, share: float = risks.BEARABLE) -> bool:
    route = walk.route(watch.view)
    return risks.bearable(watch.view, watch.view.creature(walk.actor), route, share) == route


def to_any(watch: Watch, creature: Creature, ship: Ship, spots: Iterable[Spot]) -> Walk | None:
    """As much of the way to the nearest free one of some squares as it can safely go now."""
    view = watch.view
    who, start = routes.walker(view, creature, ship), targets.of(view, creature).centre
    free = [Place(ship.id, *spot) for spot in spots if paths.can_stop(ship.design, spot, who)]
    if not free or creature.place in free:
        return None
    goal = min(free, key=lambda p: (math.dist(start, routes.point_of(view, p)), p.spot))
    try:
        route = routes.route(view, creature, goal)
    except Refusal:
        return None
    left = conditions.movement_left(creature)
    route = risks.bearable(view, creature, tuple(leg for leg in route if leg.feet <= left))
    stops = (Walk(actor=creature.id, to=leg.place) for leg in reversed(route))
    for walk in filter(watch.allows, stops):
        way = walk.route(view)  # the cheapest way to a square on the route may be another
        if way == route[: len(way)] or is_bearable(watch, walk):
            return walk
    return None


def _to_rail(watch: Watch, creature: Creature, ship: Ship) -> Walk | None:
    decks = layout(ship.design).decks
    rim = ((number, *square) for number, deck in enumerate(decks) for square in deck.rim)
    return None if creature.place.ship == ship.id else to_any(watch, creature, ship, rim)


def _flight(
    watch: Watch,
    creature: Creature,
    start: tuple[float, float],
    end: tuple[float, float],
    feet: int,
) -> Walk | None:
    """A flight in the direction from one point to another."""
    feet = min(feet, conditions.movement_left(creature, flying=True))
    if feet < SQUARE_FEET:
        return None
    x, y = targets.of(watch.view, creature).centre
    bearing = math.atan2(end[1] - start[1], end[0] - start[0])
    places = (
        Place("", 0, round(x + feet * math.cos(angle)), round(y + feet * math.sin(angle)))
        for angle in (bearing + veer for veer in VEERS)
    )
    return next(filter(watch.allows, (Walk(actor=creature.id, to=p) for p in places)), None)
