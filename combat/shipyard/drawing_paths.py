"""SVG path data, from squares, edges and curves."""

from collections.abc import Iterable, Set
from functools import lru_cache

from combat.rules.geometry.grid import joined
from combat.rules.geometry.outline import Outline, boundary
from combat.rules.ships.design import Edge, Square

UNIT = 20  # to a square


def point(at: complex) -> str:
    return f"{round(at.real * UNIT)} {round(at.imag * UNIT)}"


@lru_cache(maxsize=512)
def area_path(squares: frozenset[Square]) -> str:
    return "".join("M" + " ".join(map(point, loop)) + "z" for loop in boundary(squares))


def hull_path(outline: Outline) -> str:
    return "".join(
        f"M{point(loop[0].start)}C"
        + " ".join(point(at) for curve in loop for at in curve[1:])
        + "z"
        for loop in outline.loops
    )


def edge_path(edges: Iterable[Edge]) -> str:
    return "".join("M" + " ".join(str(n * UNIT) for n in line) for line in joined(edges))


def patches(squares: Set[Square]) -> list[tuple[complex, complex]]:
    """The top left and bottom right corners of each joined patch of squares."""
    outer = (loop for loop in boundary(squares) if _is_clockwise(loop))
    return [corners(loop) for loop in outer]


def corners(points: Iterable[complex]) -> tuple[complex, complex]:
    xs, ys = zip(*((at.real, at.imag) for at in points), strict=True)
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


def _is_clockwise(loop: list[complex]) -> bool:
    turns = zip(loop, loop[1:] + loop[:1], strict=True)
    return sum((here.conjugate() * after).imag for here, after in turns) > 0
