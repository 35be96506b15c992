"""Squares, boxes and the edges between them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise, repeat
from typing import TypeVar

from combat.rules.ships.design import Box, Edge, Square

STRAIGHT = ((1, 0), (0, 1), (-1, 0), (0, -1))
AROUND = (*STRAIGHT, (1, 1), (-1, 1), (-1, -1), (1, -1))

Run = tuple[int, int, int]  # y, first x, and the x past its end
T = TypeVar("T")


def squares_of(box: Box) -> list[Square]:
    x, y, width, height = box
    return [(i, j) for j in range(y, y + height) for i in range(x, x + width)]


def squares_round(box: Box) -> list[Square]:
    """A box's own squares, and all that touch it."""
    x, y, width, height = box
    return squares_of((x - 1, y - 1, width + 2, height + 2))


def touching(a: Box, b: Box) -> bool:
    """Whether two boxes overlap or meet, if only at a corner."""
    return b[0] - a[2] <= a[0] <= b[0] + b[2] and b[1] - a[3] <= a[1] <= b[1] + b[3]


def edge_between(a: Square, b: Square) -> Edge:
    """The edge that two squares side by side share."""
    x, y = max(a, b)
    return (x, y, x, y + 1) if a[1] == b[1] else (x, y, x + 1, y)


def edges_within(box: Box) -> list[Edge]:
    left, top, _, _ = box
    squares = squares_of(box)
    uprights = [(x, y, x, y + 1) for x, y in squares if x > left]
    return uprights + [(x, y, x + 1, y) for x, y in squares if y > top]


def edges_round(box: Box) -> list[Edge]:
    left, top, width, height = box
    level = [(x, y, x + 1, y) for x in range(left, left + width) for y in (top, top + height)]
    return level + [
        (x, y, x, y + 1) for y in range(top, top + height) for x in (left, left + width)
    ]


def sides_of(edge: Edge) -> tuple[Square, Square]:
    x, y, end_x, _ = edge
    return (x - 1, y) if x == end_x else (x, y - 1), (x, y)


def well_formed(edge: Edge) -> bool:
    return (edge[2] - edge[0], edge[3] - edge[1]) in ((1, 0), (0, 1))


def joined(edges: Iterable[Edge]) -> tuple[Edge, ...]:
    """The same lines, with edges that run end to end made into one."""
    starts: dict[tuple[int, int, bool], Square] = {}
    for x, y, end_x, end_y in sorted(edges):
        upright = x == end_x
        starts[end_x, end_y, upright] = starts.pop((x, y, upright), (x, y))
    return tuple((*start, x, y) for (x, y, _), start in starts.items())


def runs(rows: Sequence[str], marks: str) -> list[Run]:
    """Each unbroken stretch of a row that is drawn with these marks."""
    pattern = re.compile(f"[{re.escape(marks)}]+")
    return [(y, *found.span()) for y, row in enumerate(rows) for found in pattern.finditer(row)]


def squares_in(stretches: Iterable[Run]) -> frozenset[Square]:
    squares: list[Square] = []
    for y, start, end in stretches:
        squares += zip(range(start, end), repeat(y))
    return frozenset(squares)


def regions(
    rows: Sequence[str], marks: str, barriers: Collection[Edge] = ()
) -> list[frozenset[Square]]:
    """The squares with these marks, grouped by what joins side to side without a barrier."""
    stretches = _cut(runs(rows, marks), barriers)
    links: dict[Run, list[Run]] = {run: [] for run in stretches}
    behind = 0  # the first run of the row above that can still meet this one
    for run in stretches:
        y, start, end = run
        while (stretches[behind][0], stretches[behind][2]) <= (y - 1, start):
            behind += 1
        index = behind
        while (other := stretches[index])[:2] < (y - 1, end):
            shared = range(max(start, other[1]), min(end, other[2]))
            if any((x, y, x + 1, y) not in barriers for x in shared):
                links[run].append(other)
                links[other].append(run)
            index += 1
    return [squares_in(group) for group in groups(links)]


def groups(links: dict[T, list[T]]) -> list[list[T]]:
    """The connected parts of a graph whose links are listed from both ends."""
    found, seen = [], set()
    for first in links:
        if first in seen:
            continue
        seen.add(first)
        group = [first]
        for member in group:
            fresh = set(links[member]) - seen
            seen |= fresh
            group += fresh
        found.append(group)
    return found


def _cut(stretches: list[Run], barriers: Collection[Edge]) -> list[Run]:
    cuts = defaultdict(list)
    for x, y, end_x, _ in sorted(barriers):
        if x == end_x:
            cuts[y].append(x)
    return [
        (y, *piece)
        for y, start, end in stretches
        for piece in pairwise([start, *(x for x in cuts[y] if start < x < end), end])
    ]
