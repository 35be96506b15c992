"""Convex polygons at any angle, as clockwise corners. A single point is one too."""

from collections.abc import Iterator, Sequence
from math import dist, inf

from combat.rules.geometry.octagons import HAIR, Point

Polygon = Sequence[Point]


def closest_on(a: Point, b: Point, point: Point) -> Point:
    """The point of a segment that is nearest to another."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    along = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
    return part_way(a, b, min(max(along, 0), 1))


def part_way(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def facing_points(a: Polygon, b: Polygon) -> list[tuple[Point, Point]]:
    """Pairs of a point on each, among which are the nearest. Where they meet, both are one."""
    if shared := _clipped(a, b) if len(b) > 1 else _clipped(b, a) if len(a) > 1 else []:
        return [(point, point) for point in shared]
    pairs = [(point, closest_on(*side, point)) for point in a for side in _sides(b)]
    return pairs + [(closest_on(*side, point), point) for point in b for side in _sides(a)]


def distance(a: Polygon, b: Polygon) -> float:
    """Negative if they overlap."""
    widest = max(
        (
            min(_outside(side, point) for point in other)
            for one, other in ((a, b), (b, a))
            if len(one) > 1
            for side in _sides(one)
        ),
        default=inf,
    )
    return widest if widest <= 0 else min(dist(*pair) for pair in facing_points(a, b))


def contains(polygon: Polygon, point: Point) -> bool:
    return all(_outside(side, point) <= HAIR for side in _sides(polygon))


def _sides(polygon: Polygon) -> Iterator[tuple[Point, Point]]:
    return ((polygon[index - 1], point) for index, point in enumerate(polygon))


def _outside(side: tuple[Point, Point], point: Point) -> float:
    (x, y), (u, v) = side
    return ((point[0] - x) * (v - y) - (point[1] - y) * (u - x)) / dist(*side)


def _clipped(polygon: Polygon, window: Polygon) -> Polygon:
    for side in _sides(window):
        kept = []
        for a, b in _sides(polygon):
            out_a, out_b = _outside(side, a), _outside(side, b)
            if (out_a > 0) != (out_b > 0):
                kept.append(part_way(a, b, out_a / (out_a - out_b)))
            if out_b <= 0:
                kept.append(b)
        polygon = kept
    return polygon
