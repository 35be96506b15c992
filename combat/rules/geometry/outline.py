"""The line round a set of squares: exact, or faired into a hull. Only drawn; no rule reads it."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from combat.rules.ships.design import Square

# Points are complex numbers, in squares. With y running down, multiplying by 1j turns right.
Loop = list[complex]

MARGIN = 0.25  # from the outer corners to the rail
MOST_BULGE = 0.4
MOST_DENT = 0.6  # a shallower dent in a run of steps is planked over
CLEAR_AHEAD = 4  # the empty squares that a prow needs


class Curve(NamedTuple):
    """A cubic Bézier curve."""

    start: complex
    leaving: complex
    arriving: complex
    end: complex


class Outline(NamedTuple):
    loops: list[list[Curve]]
    prows: list[complex]


def boundary(squares: Set[Square]) -> list[Loop]:
    """The corners of each edge of the shape, walked with the squares on the right hand."""
    steps = set(_steps(squares))
    loops = []
    for first in sorted(steps):
        loop, step = [], first
        while step in steps:
            steps.remove(step)
            x, y, dx, dy = step
            x, y = x + dx, y + dy
            # Turning right first parts two squares that touch only at a corner.
            ways = (x, y, -dy, dx), (x, y, dx, dy), (x, y, dy, -dx)
            step = next(way for way in ways if way in steps or way == first)
            if step != ways[1]:
                loop.append(complex(x, y))
        if loop:
            loops.append(loop)
    return loops


def _steps(squares: Set[Square]) -> Iterator[tuple[int, int, int, int]]:
    for x, y in squares:
        if (x, y - 1) not in squares:
            yield x, y, 1, 0
        if (x + 1, y) not in squares:
            yield x + 1, y, 0, 1
        if (x, y + 1) not in squares:
            yield x + 1, y + 1, -1, 0
        if (x - 1, y) not in squares:
            yield x, y + 1, 0, -1


def outline(squares: Set[Square], bow: int = 0) -> Outline:
    """A smooth line outside every square, pointed at each free end no further aft than `bow`."""
    loops, prows = [], []
    for corners in boundary(squares):
        points, tips = _pointed(_faired(corners), squares, bow)
        moved = {
            here: here + _outward(before, here, after) for before, here, after in _threes(points)
        }
        sharp = {moved[tip] for tip in tips}
        loops.append(_curved([moved[point] for point in points], sharp))
        prows += [moved[tip] for tip in tips]
    return Outline(loops, prows)


def _threes(loop: Loop) -> Iterator[tuple[complex, complex, complex]]:
    return zip(loop[-1:] + loop[:-1], loop, loop[1:] + loop[:1], strict=True)


def _bend(before: complex, here: complex, after: complex) -> float:
    """How far a corner stands out from the line between its neighbours; below 0 in a hollow."""
    return ((here - before).conjugate() * (after - here)).imag / (abs(after - before) or 1)


def _unit(vector: complex) -> complex:
    return vector / (abs(vector) or 1)


def _faired(corners: Loop) -> Loop:
    """Pull a string taut over each run of small steps. Notches and deep steps stay."""
    outer = {here for before, here, after in _threes(corners) if _bend(before, here, after) > 0}

    def is_step(before: complex, here: complex, after: complex) -> bool:
        short, long = sorted((abs(here - before), abs(after - here)))
        small = short == 1 or long == 2
        return small and here not in outer and before in outer and after in outer

    points = [here for before, here, after in _threes(corners) if not is_step(before, here, after)]
    for _ in range(2):
        points = [
            here
            for before, here, after in _threes(points)
            if not ({before, here, after} <= outer and -MOST_DENT < _bend(before, here, after) <= 0)
        ]
    return points if len(points) > 2 else corners


def _pointed(points: Loop, squares: Set[Square], bow: int) -> tuple[Loop, list[complex]]:
    pointed, tips = [], []
    bends = [_bend(*three) for three in _threes(points)]
    for i, (_, here, after) in enumerate(_threes(points)):
        pointed.append(here)
        x, rows = int(here.real), range(int(here.imag), int(after.imag))
        juts = bends[i] > 0 and bends[(i + 1) % len(points)] > 0
        if not (rows and juts and after.real == x and x >= bow):
            continue
        keeled = all((x - back, rows[len(rows) // 2]) in squares for back in (1, 2, 3))
        ahead = ((x + step, y) for step in range(CLEAR_AHEAD) for y in rows)
        if keeled and squares.isdisjoint(ahead):
            tips.append((here + after) / 2 + min(0.8 * len(rows), 1.6 + 0.2 * len(rows), 3.4))
            pointed.append(tips[-1])
    return pointed, tips


def _outward(before: complex, here: complex, after: complex) -> complex:
    across = (_unit(here - before) + _unit(after - here)) * -1j
    hollow = _bend(before, here, after) < 0
    return _unit(across) * MARGIN * (1.4 if hollow else 1.1)


def _curved(points: Loop, sharp: Set[complex]) -> list[Curve]:
    """Round each outer corner by bowing its sides outwards, so that no square is cut."""
    ways = [
        0 if here in sharp or _bend(before, here, after) <= 0 else _unit(after - before)
        for before, here, after in _threes(points)
    ]
    curves = []
    for i, (_, start, end) in enumerate(_threes(points)):
        leaving, arriving = (
            _handle(way, end - start) for way in (ways[i], ways[i + 1 - len(ways)])
        )
        curves.append(Curve(start, start + leaving, end - arriving, end))
    return curves


def _handle(way: complex, side: complex) -> complex:
    splay = abs((way.conjugate() * _unit(side)).imag)
    return way * min(abs(side) / 3, MOST_BULGE / splay if splay else abs(side))
