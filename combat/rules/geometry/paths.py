"""`deck-movement`: what a step costs, the cheapest way somewhere, and how far one can get."""

from collections.abc import Container, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, islice, takewhile
from math import inf
from typing import NamedTuple

from combat.rules.errors import require
from combat.rules.geometry.decks import OpenDoors, layout
from combat.rules.geometry.estimates import DIAGONAL_LOOK, STRAIGHT_LOOK, Estimate
from combat.rules.geometry.grid import squares_of
from combat.rules.geometry.moves import Move, moves
from combat.rules.ships.design import Box, Design, Edge, Spot
from combat.rules.terms import SQUARE_FEET

DOOR_LOOK = 30  # among paths of equal cost, prefer one that leaves doors alone
MAX_VISITS = 2_500  # in one search: enough for any stock ship. The largest has 48,000 squares
NO_WAY = "There is no way through to there."
TOO_FAR = "That is too far to plan at once. Go part of the way first."


class Walker(NamedTuple):
    """Who is moving. Its own squares belong in neither `blocked` nor `occupied`."""

    size: int = 1  # squares across
    blocked: Container[Spot] = frozenset()  # by enemies
    occupied: Container[Spot] = frozenset()  # by anyone else, who can be passed
    open_doors: OpenDoors = frozenset()
    alternating: bool = False
    diagonals: int = 0  # taken so far this turn
    crawling: bool = False


class Step(NamedTuple):
    spot: Spot
    feet: int  # since the start of the path
    diagonals: int  # this turn, the walker's earlier ones included
    door: tuple[int, Edge] | None = None  # a closed one, which this step opens first


def find_path(design: Design, start: Spot, goal: Spot, walker: Walker) -> tuple[Step, ...] | None:
    """The cheapest path, without its start, or None if the walker can't get there and stop."""
    if start == goal:
        return ()
    if not can_stop(design, goal, walker):
        return None
    first = Step(start, 0, walker.diagonals)
    for move in moves(design, walker.size)[start]:
        step = _take(move, first, walker) if move.to == goal else None
        if step and step.feet == SQUARE_FEET:
            return (step,)  # nothing is cheaper, and most moves are this one
    found = cheapest_of(design, [first], goal, walker)
    return found and found[1:]


def cheapest_of(
    design: Design, starts: Sequence[Step], goal: Spot, walker: Walker
) -> tuple[Step, ...] | None:
    """The cheapest path from any of some starts, which it begins with.

    It is A* over a spot and whether the next diagonal costs double.
    """
    graph, odd = moves(design, walker.size), int(walker.alternating)
    estimate = Estimate(design, goal, walker.size, walker.alternating)
    (_, goal_x, goal_y), (_, start_x, start_y) = goal, starts[0].spot
    a_square = SQUARE_FEET * (1 + walker.crawling)
    # In order of the whole path's estimated feet and look, then of straying from the straight line.
    queue: list[tuple[int, int, int, int, int, int, Step]] = []
    trail: list[tuple[int, Step]] = []  # each settled step, after the index of the one before
    settled, pushes = set(), count()

    def push(step: Step, look: int) -> None:
        if rest := estimate.rest(step.spot, step.diagonals & odd):
            _, x, y = step.spot
            stray = abs((goal_x - x) * (goal_y - start_y) - (goal_y - y) * (goal_x - start_x))
            # A long search settles for the first of the equally cheap paths.
            looks = rest[1] + look * (len(trail) < MAX_VISITS // 8)
            order = step.feet + a_square * rest[0], looks, stray, look
            heappush(queue, (*order, len(trail) - 1, next(pushes), step))

    for start in starts:
        push(start, 0)
    while queue and len(trail) < MAX_VISITS:
        *_, look, previous, _, last = heappop(queue)
        if (state := (last.spot, last.diagonals & odd)) in settled:
            continue
        settled.add(state)
        trail.append((previous, last))
        if last.spot == goal:
            return _retrace(trail)
        for move in graph[last.spot]:
            parity = (last.diagonals + move.diagonal) & odd
            if (move.to, parity) not in settled and (step := _take(move, last, walker)):
                seen = look + (DIAGONAL_LOOK if move.diagonal else STRAIGHT_LOOK)
                push(step, seen + DOOR_LOOK * bool(step.door))
    require(not queue or is_cut_off(design, goal, {s.spot for s in starts}, walker), TOO_FAR)
    return None


def is_cut_off(design: Design, goal: Spot, starts: Container[Spot], walker: Walker) -> bool:
    """Whether a goal lies in a small pocket, with none of these spots in it."""
    walker, most = walker._replace(alternating=False), MAX_VISITS // 4
    pocket = list(islice(nearest_first(design, goal, walker), most))
    return len(pocket) < most and not any(step.spot in starts for step in pocket)


def reach(design: Design, start: Spot, walker: Walker, feet: int) -> dict[Spot, int]:
    """Every spot where the walker can stop within so many feet, with its cost. The start is 0."""
    costs: dict[Spot, int] = {}
    for step in takewhile(lambda step: step.feet <= feet, nearest_first(design, start, walker)):
        costs.setdefault(step.spot, step.feet)
    return {at: cost for at, cost in costs.items() if at == start or can_stop(design, at, walker)}


def nearest_first(design: Design, start: Spot, walker: Walker) -> Iterator[Step]:
    """The last step of the cheapest way to each spot: with alternating diagonals, of two ways."""
    graph, odd = moves(design, walker.size), int(walker.alternating)
    queue = [(0, 0, Step(start, 0, walker.diagonals))]
    cheapest = {(start, walker.diagonals & odd): 0}
    pushes, visits = count(1), 0
    while queue and visits < MAX_VISITS:
        spent, _, last = heappop(queue)
        if spent > cheapest[last.spot, last.diagonals & odd]:
            continue
        yield last
        visits += 1
        for move in graph[last.spot]:
            state = move.to, (last.diagonals + move.diagonal) & odd
            known = cheapest.get(state, inf)
            if known <= spent + SQUARE_FEET:
                continue
            if (step := _take(move, last, walker)) and step.feet < known:
                cheapest[state] = step.feet
                heappush(queue, (step.feet, next(pushes), step))


def take_step(design: Design, a: Spot, b: Spot, walker: Walker) -> Step | None:
    """The single step from one spot to the next, if the walker may pass that way."""
    for move in moves(design, walker.size)[a]:
        if move.to == b:
            return _take(move, Step(a, 0, walker.diagonals), walker)
    return None


def can_stop(design: Design, spot: Spot, walker: Walker) -> bool:
    """Whether all of the walker's squares there are free to stand on."""
    if spot in walker.occupied or spot in walker.blocked:
        return False  # as most tries do, in a crowd
    level, left, top = spot
    standable = layout(design).standable
    for x, y in squares_of((left, top, walker.size, walker.size)):
        at = level, x, y
        if not standable(at) or at in walker.occupied or at in walker.blocked:
            return False
    return True


def squares_apart(a: Box, b: Box, alternating: bool = False) -> int:
    """The feet between two boxes, counting squares: neighbours are 5 ft apart."""
    across = max(a[0] - b[0] - b[2], b[0] - a[0] - a[2], -1) + 1
    down = max(a[1] - b[1] - b[3], b[1] - a[1] - a[3], -1) + 1
    return SQUARE_FEET * (max(across, down) + alternating * min(across, down) // 2)


def _take(move: Move, last: Step, walker: Walker) -> Step | None:
    to, space, diagonal, difficult, doors = move
    for spot in space:
        if spot in walker.blocked:
            return None
        difficult = difficult or spot in walker.occupied
    door = None
    if doors and (closed := doors - walker.open_doors - {last.door}):
        if diagonal or len(closed) > 1:
            return None
        (door,) = closed
    squares = 2 if diagonal and walker.alternating and last.diagonals % 2 else 1
    feet = SQUARE_FEET * squares * (1 + difficult + walker.crawling)
    return Step(to, last.feet + feet, last.diagonals + diagonal, door)


def _retrace(trail: list[tuple[int, Step]]) -> tuple[Step, ...]:
    steps, index = [], len(trail) - 1
    while index >= 0:
        index, step = trail[index]
        steps.append(step)
    return tuple(reversed(steps))
