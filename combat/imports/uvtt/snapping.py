"""Puts free-drawn walls on the grid: an edge is a wall if the line between its squares' centres
crosses one. Whatever the walls enclosed stays enclosed."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

from combat.rules.ships.design import Edge, Square

Point = tuple[float, float]

# Centres are a hair off true, so that a wall through one falls to one side and isn't doubled.
CENTRE_X, CENTRE_Y = 0.500013, 0.500029


class Grid(NamedTuple):
    width: int
    height: int

    def edges_along(self, start: Point, end: Point) -> Iterator[Edge]:
        for y, across in _crossings(start, end, CENTRE_Y, self.height):
            if 0 <= (x := ceil(across - CENTRE_X)) <= self.width:
                yield x, y, x, y + 1
        for x, across in _crossings(start[::-1], end[::-1], CENTRE_X, self.width):
            if 0 <= (y := ceil(across - CENTRE_Y)) <= self.height:
                yield x, y, x + 1, y

    def doorway(self, start: Point, end: Point) -> set[Edge]:
        """A door too narrow to cross any such line takes the nearest edge that runs its way."""
        if edges := set(self.edges_along(start, end)):
            return edges
        x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        if abs(end[0] - start[0]) >= abs(end[1] - start[1]):
            left, line = min(floor(x), self.width - 1), ceil(y - CENTRE_Y)
            return {(left, line, left + 1, line)}
        line, top = ceil(x - CENTRE_X), min(floor(y), self.height - 1)
        return {(line, top, line, top + 1)}

    def squares_inside(self, outline: list[Point]) -> Iterator[Square]:
        rows: dict[int, list[int]] = {}
        for start, end in pairwise(outline + outline[:1]):
            for y, across in _crossings(start, end, CENTRE_Y, self.height):
                rows.setdefault(y, []).append(min(max(ceil(across - CENTRE_X), 0), self.width))
        for y, sides in rows.items():
            sides.sort()
            for left, right in zip(sides[::2], sides[1::2], strict=False):
                yield from ((x, y) for x in range(left, right))


def _crossings(start: Point, end: Point, centre: float, rows: int) -> Iterator[tuple[int, float]]:
    """Each row whose centre line the segment crosses, and how far along the row it does."""
    (x1, y1), (x2, y2) = (start, end) if start[1] <= end[1] else (end, start)
    for row in range(max(ceil(y1 - centre), 0), min(ceil(y2 - centre), rows)):
        yield row, x1 + (x2 - x1) * (row + centre - y1) / (y2 - y1)
