"""Where a boarder crosses, with one search on each ship however many crossings there are."""

from collections import defaultdict

from combat.rules.errors import Refusal, require
from combat.rules.geometry import paths
from combat.rules.geometry.paths import Step, Walker
from combat.rules.moving import rails
from combat.rules.ships.design import Spot
from combat.rules.state import Battle, Ship
from combat.rules.terms import SQUARE_FEET

End = tuple[Ship, Spot, Walker]  # where a walk starts or stops, and who is in the way on that ship
Landings = dict[Spot, dict[Spot, int]]  # from where to where, and for how many feet


def best_crossing(state: Battle, start: End, goal: End) -> tuple[Spot, Spot, int]:
    """The spot to leave from, the spot to land on, and the feet between."""
    (ship, _, _), (other, spot, there) = start, goal
    landings = _landings(state, ship, other, there)
    leaps: dict[Step, Step] = {}  # each landing, and the step at the rail before it
    for step in _to_the_rail(start, landings, spot):
        for land, feet in landings[step.spot].items():
            leaps.setdefault(Step(land, step.feet + feet, step.diagonals), step)
    path = paths.cheapest_of(other.design, [*leaps], spot, there) if leaps else None
    if not path:
        raise Refusal(paths.NO_WAY)
    rail = leaps[path[0]]
    return rail.spot, path[0].spot, path[0].feet - rail.feet


def _landings(state: Battle, ship: Ship, other: Ship, there: Walker) -> Landings:
    crossings = rails.crossings(state, ship, other)
    require(crossings, "The hulls must be within 5 ft to board.")
    free = {
        square: [at for at in _over(square, there) if paths.can_stop(other.design, at, there)]
        for square in {theirs for _, theirs, _ in crossings}
    }
    landings: Landings = defaultdict(dict)
    for ours, theirs, feet in sorted(crossings, key=lambda crossing: -crossing[2]):
        if spots := dict.fromkeys(free[theirs], feet):
            for leave in _over(ours, there):
                landings[leave] |= spots  # the cheapest comes last
    require(landings, "No crossing square is free.")
    return landings


def _to_the_rail(start: End, landings: Landings, goal: Spot) -> list[Step]:
    """How the walker gets to each crossing nearby, and on a huge ship to the likeliest far one."""
    ship, spot, who = start
    left = {at for at in landings if paths.can_stop(ship.design, at, who) or at == spot}
    require(left, "No crossing square is free.")

    def least(at: Spot) -> tuple[int, Spot]:
        beyond = min(feet + _at_least(land, goal) for land, feet in landings[at].items())
        return _at_least(spot, at) + beyond, at

    likeliest, found = min(left, key=least), []
    for step in paths.nearest_first(ship.design, spot, who):
        if step.spot in left:
            left.remove(step.spot)
            found.append(step)
            if not left:
                break
    if likeliest in left:
        try:
            found += (paths.find_path(ship.design, spot, likeliest, who) or ())[-1:]
        except Refusal:
            if not found:
                raise
    return found


def _over(square: Spot, who: Walker) -> list[Spot]:
    """Each place at which a walker would have one of its squares on this one."""
    deck, x, y = square
    return [(deck, x - dx, y - dy) for dx in range(who.size) for dy in range(who.size)]


def _at_least(a: Spot, b: Spot) -> int:
    return SQUARE_FEET * (abs(a[0] - b[0]) + max(abs(a[1] - b[1]), abs(a[2] - b[2])))
