"""`deck-movement`: what a step costs, the cheapest way somewhere, and how far one can get."""

from collections.abc import Container
from heapq import heappop, heappush
from typing import NamedTuple

from combat.rules.geometry.decks import OpenDoors, layout
from combat.rules.geometry.grid import squares_of
from combat.rules.geometry.moves import Move, Moves, moves
from combat.rules.ships.design import Box, Design, Edge, Spot
from combat.rules.terms import SQUARE_FEET

# Among paths of equal cost, prefer the shortest to the eye, and one that leaves doors alone.
STRAIGHT_LOOK, DIAGONAL_LOOK, DOOR_LOOK = 10, 14, 30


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
    graph = moves(design, walker.size)
    first = Step(start, 0, walker.diagonals)
    for move in graph[start]:
        step = _take(move, first, walker) if move.to == goal else None
        if step and step.feet == SQUARE_FEET:
            return (step,)  # nothing is cheaper, and most moves are this one
    return _search(graph, first, goal, walker)


def _search(graph: Moves, first: Step, goal: Spot, walker: Walker) -> tuple[Step, ...] | None:
    """A* over a spot and whether the next diagonal costs double."""
    odd = int(walker.alternating)
    goal_deck, goal_x, goal_y = goal
    run_x, run_y = goal_x - first.spot[1], goal_y - first.spot[2]
    # In order of the whole path's estimated feet and look, then of straying from the straight line.
    queue: list[tuple[int, int, int, int, int, Step]] = [(0, 0, 0, 0, 0, first)]
    trail: list[tuple[int, Step]] = []  # each settled step, after the index of the one before
    settled = set()
    while queue:
        *_, look, previous, last = heappop(queue)
        if (state := (last.spot, last.diagonals & odd)) in settled:
            continue
        settled.add(state)
        trail.append((previous, last))
        if last.spot == goal:
            return _retrace(trail)
        for move in graph[last.spot]:
            parity = (last.diagonals + move.diagonal) & odd
            if (move.to, parity) in settled or not (step := _take(move, last, walker)):
                continue
            deck, x, y = move.to
            across, along = abs(goal_x - x), abs(goal_y - y)
            if across > along:
                across, along = along, across
            squares = along + abs(goal_deck - deck) + odd * (across + parity) // 2
            seen = look + (DIAGONAL_LOOK if move.diagonal else STRAIGHT_LOOK)
            seen += DOOR_LOOK if step.door else 0
            to_see = DIAGONAL_LOOK * across + STRAIGHT_LOOK * (along - across)
            stray = abs((goal_x - x) * run_y - (goal_y - y) * run_x)
            feet = step.feet + SQUARE_FEET * squares
            heappush(queue, (feet, seen + to_see, stray, seen, len(trail) - 1, step))
    return None


def reach(design: Design, start: Spot, walker: Walker, feet: int) -> dict[Spot, int]:
    """Every spot where the walker can stop within so many feet, with its cost. The start is 0."""
    graph, odd = moves(design, walker.size), int(walker.alternating)
    queue = [(0, 0, Step(start, 0, walker.diagonals))]
    cheapest = {(start, walker.diagonals & odd): 0}
    costs: dict[Spot, int] = {}
    pushed = 0
    while queue:
        spent, _, last = heappop(queue)
        costs.setdefault(last.spot, spent)
        if spent + SQUARE_FEET > feet:
            continue
        for move in graph[last.spot]:
            state = move.to, (last.diagonals + move.diagonal) & odd
            known = cheapest.get(state, feet + 1)
            if known <= spent + SQUARE_FEET:
                continue
            if (step := _take(move, last, walker)) and step.feet < known:
                cheapest[state] = step.feet
                heappush(queue, (step.feet, pushed := pushed + 1, step))
    return {at: cost for at, cost in costs.items() if at == start or can_stop(design, at, walker)}


def take_step(design: Design, a: Spot, b: Spot, walker: Walker) -> Step | None:
    """The single step from one spot to the next, if the walker may pass that way."""
    for move in moves(design, walker.size)[a]:
        if move.to == b:
            return _take(move, Step(a, 0, walker.diagonals), walker)
    return None


def can_stop(design: Design, spot: Spot, walker: Walker) -> bool:
    """Whether all of the walker's squares there are free to stand on."""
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
    while index:
        index, step = trail[index]
        steps.append(step)
    return tuple(reversed(steps))
