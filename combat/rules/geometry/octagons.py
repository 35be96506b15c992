"""Convex shapes whose sides all face one of the eight headings, as every piece of a hull does.

Such a shape is fixed by how far it reaches along each heading. Turning it shifts those eight
numbers round, and the gaps between two shapes are eight subtractions.
"""

from collections.abc import Sequence
from math import hypot, inf, sqrt

Point = tuple[float, float]
Octagon = Sequence[float]

HAIR = 1e-6  # feet: anything less is rounding
ROOT_2, SLANT = sqrt(2), sqrt(0.5)
COSINES = (1.0, SLANT, 0.0, -SLANT, -1.0, -SLANT, 0.0, SLANT)
HEADINGS: tuple[Point, ...] = tuple((COSINES[k], COSINES[k - 2]) for k in range(8))


def rectangle(centre: Point, length: float, width: float, heading: int = 0) -> Octagon:
    x, y = centre
    along, across = length / 2, width / 2
    if heading % 4 >= 2:
        along, across = across, along
    corner = (along + across) * SLANT
    a, b, c, d = (corner, along, corner, across) if heading % 2 else (along, corner, across, corner)
    u, v = (x + y) * SLANT, (y - x) * SLANT
    return a + x, b + u, c + y, d + v, a - x, b - u, c - y, d - v


def around(points: Sequence[Point]) -> Octagon:
    return tuple(max(x * dx + y * dy for x, y in points) for dx, dy in HEADINGS)


def corners(shape: Octagon) -> list[Point]:
    """Clockwise, without repeats."""
    found = []
    for k, (dx, dy) in enumerate(HEADINGS):
        back, on = shape[k] - ROOT_2 * shape[k - 1], ROOT_2 * shape[k - 7] - shape[k]
        if on - back > HAIR:
            found.append((shape[k] * dx - on * dy, shape[k] * dy + on * dx))
    return found or [(shape[0], shape[2])]


def gaps(a: Octagon, b: Octagon) -> Octagon:
    """How far `b` lies beyond `a` along each heading."""
    a0, a1, a2, a3, a4, a5, a6, a7 = a
    b0, b1, b2, b3, b4, b5, b6, b7 = b
    return -a0 - b4, -a1 - b5, -a2 - b6, -a3 - b7, -a4 - b0, -a5 - b1, -a6 - b2, -a7 - b3


def distance(a: Octagon, b: Octagon) -> float:
    """Negative if they overlap."""
    apart = gaps(a, b)
    widest = max(apart)
    if widest <= 0:
        return widest
    k = apart.index(widest)
    aside = ROOT_2 * max(apart[k - 1], apart[k - 7]) - widest
    return hypot(widest, aside) if aside > 0 else widest


def run(a: Octagon, b: Octagon, heading: int, margin: float) -> tuple[float, float]:
    """After how many feet `a` comes within `margin` of `b`, and after how many it is clear."""
    apart = gaps(a, b)
    if max(apart[heading - 2], apart[heading - 6]) > margin - HAIR:
        return inf, -inf
    return _entry(apart, heading, margin), -_entry(apart, (heading + 4) % 8, margin)


def _entry(apart: Octagon, heading: int, margin: float) -> float:
    port, left, front, right, starboard = (apart[(heading + k) % 8] for k in range(-2, 3))
    feet = max(front - margin, (max(left, right) - margin) * ROOT_2)
    if not margin:
        return feet
    # A margin rounds the corners. Each counts only for the directions between its two sides.
    for slant, side in ((left, port), (right, starboard)):
        for x, y, least, most in (
            (front, ROOT_2 * slant - front, 0, SLANT),
            (ROOT_2 * slant - side, side, SLANT, 1),
        ):
            if least <= y / margin <= most:
                feet = max(feet, x - sqrt(max(margin * margin - y * y, 0)))
    return feet
