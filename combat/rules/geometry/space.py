"""Open space, in feet: where a deck's squares are, the gaps between things, and room to move."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import dist, floor, inf
from typing import NamedTuple

from combat.rules.geometry import octagons, polygons
from combat.rules.geometry.decks import layout
from combat.rules.geometry.grid import runs
from combat.rules.geometry.octagons import HAIR, HEADINGS, Octagon
from combat.rules.geometry.octagons import Point as Point
from combat.rules.ships.design import FLOOR, MOST_LENGTH, VOID, Box, Design
from combat.rules.terms import SQUARE_FEET


class Pose(NamedTuple):
    x: float  # of the ship's centre
    y: float
    heading: int  # eighths of a turn, clockwise from east


class Shape(NamedTuple):
    """Everything within `radius` of some convex parts."""

    parts: tuple[Octagon, ...]
    bounds: Octagon
    radius: float = 0
    exact: tuple[Point, ...] = ()  # the corners of a shape at any angle, which one part encloses


def to_space(design: Design, pose: Pose, x: float, y: float) -> Point:
    middle_x, middle_y = layout(design).centre
    cos, sin = HEADINGS[pose.heading % 8]
    along, across = (x - middle_x) * SQUARE_FEET, (y - middle_y) * SQUARE_FEET
    return pose.x + along * cos - across * sin, pose.y + along * sin + across * cos


def to_deck(design: Design, pose: Pose, point: Point) -> tuple[float, float]:
    """Rounded a little, so that a point on a grid line is on it at every heading."""
    middle_x, middle_y = layout(design).centre
    cos, sin = HEADINGS[pose.heading % 8]
    dx, dy = (point[0] - pose.x) / SQUARE_FEET, (point[1] - pose.y) / SQUARE_FEET
    return round(middle_x + dx * cos + dy * sin, 7), round(middle_y - dx * sin + dy * cos, 7)


@lru_cache(maxsize=512)
def hull_shape(design: Design, pose: Pose) -> Shape:
    parts = tuple(box_shape(design, pose, box).bounds for box in _hull_boxes(design))
    return Shape(parts, tuple(map(max, zip(*parts, strict=True))))


def box_shape(design: Design, pose: Pose, box: Box) -> Shape:
    x, y, length, width = box
    centre = to_space(design, pose, x + length / 2, y + width / 2)
    part = octagons.rectangle(centre, length * SQUARE_FEET, width * SQUARE_FEET, pose.heading)
    return Shape((part,), part)


def square_shape(centre: Point, side_feet: float) -> Shape:
    part = octagons.rectangle(centre, side_feet, side_feet)
    return Shape((part,), part)


def circle_shape(centre: Point, radius: float) -> Shape:
    part = octagons.rectangle(centre, 0, 0)
    return Shape((part,), part, radius)


def polygon_shape(corners: tuple[Point, ...]) -> Shape:
    """A convex polygon, from its corners clockwise. `clearance` sees only its bounds."""
    part = octagons.around(corners)
    return Shape((part,), part, exact=corners)


def gap(a: Shape, b: Shape) -> float:
    return max(round(_distance(a, b), 7), 0.0)


def overlaps(a: Shape, b: Shape) -> bool:
    """Touching isn't overlapping."""
    if octagons.distance(a.bounds, b.bounds) > a.radius + b.radius - HAIR:
        return False
    return _distance(a, b) < -HAIR


def nearest(a: Shape, b: Shape) -> tuple[Point, Point]:
    """The point of each that is nearest to the other. Of a tie, such as two faces, the middle."""
    limit = max(_distance(a, b) + a.radius + b.radius, 0) + HAIR
    tied = [
        pair
        for one, other in _pairs_within(a, b, limit)
        for pair in polygons.facing_points(_corners(a, one), _corners(b, other))
        if dist(*pair) <= limit + HAIR
    ]
    start = max(tied, key=lambda pair: dist(pair[0], tied[0][0]))
    end = max(tied, key=lambda pair: dist(pair[0], start[0]))
    here, there = (polygons.part_way(start[side], end[side], 0.5) for side in (0, 1))
    if gap(circle_shape(here, HAIR), a) or gap(circle_shape(there, HAIR), b):
        here, there = min(tied, key=lambda pair: dist(pair[0], here))  # it fell between two prongs
    apart = dist(here, there)
    if apart < a.radius + b.radius:
        shared = polygons.part_way(here, there, a.radius / (a.radius + b.radius))
        return shared, shared
    return (
        polygons.part_way(here, there, a.radius and a.radius / apart),
        polygons.part_way(there, here, b.radius and b.radius / apart),
    )


def clearance(moving: Shape, heading: int, others: Iterable[Shape]) -> float:
    """How far a shape can go before it runs into another. Sliding past or drawing off is free."""
    heading %= 8
    free = inf
    for other in others:
        margin = moving.radius + other.radius
        enters, leaves = octagons.run(moving.bounds, other.bounds, heading, margin)
        if enters >= free or leaves <= 0:
            continue
        soonest = [(octagons.run(p, other.bounds, heading, margin)[0], p) for p in moving.parts]
        for at_best, one in sorted(soonest):
            if at_best >= free:
                break
            for part in other.parts:
                enters, leaves = octagons.run(one, part, heading, margin)
                if enters < free and enters + leaves > HAIR:
                    free = enters
    return max(round(free, 9), 0.0)


def ahead(point: Point, heading: int, feet: float) -> Point:
    dx, dy = HEADINGS[heading % 8]
    return point[0] + dx * feet, point[1] + dy * feet


def crosses(a: Point, b: Point, centre: Point, radius: float) -> bool:
    """Whether a line passes through a circle. Grazing it doesn't count."""
    return dist(polygons.closest_on(a, b, centre), centre) < radius - HAIR


def nearest_five(feet: float) -> int:
    """Halves go up."""
    return floor((feet + HAIR) / SQUARE_FEET + 0.5) * SQUARE_FEET


def _distance(a: Shape, b: Shape) -> float:
    """Negative if they overlap."""
    least = inf
    if a.exact or b.exact:
        pairs = _pairs_within(a, b, inf)
        least = min(polygons.distance(_corners(a, p), _corners(b, q)) for p, q in pairs)
    elif len(a.parts) == 1 or len(b.parts) == 1:
        least = min([octagons.distance(one, other) for one in a.parts for other in b.parts])
    else:
        for at_best, one in sorted([(octagons.distance(p, b.bounds), p) for p in a.parts]):
            if at_best >= least or least < -HAIR:
                break
            least = min(least, *[octagons.distance(one, other) for other in b.parts])
    return least - a.radius - b.radius


def _pairs_within(a: Shape, b: Shape, feet: float) -> Iterator[tuple[Octagon, Octagon]]:
    for one in a.parts:
        if octagons.distance(one, b.bounds) <= feet:
            yield from ((one, part) for part in b.parts if octagons.distance(one, part) <= feet)


def _corners(shape: Shape, part: Octagon) -> polygons.Polygon:
    return shape.exact or octagons.corners(part)


@lru_cache(maxsize=64)
def _hull_boxes(design: Design) -> tuple[Box, ...]:
    """A few boxes that cover the squares of every deck: each row's runs, grown up and down."""
    squares = frozenset().union(*(deck.squares for deck in layout(design).decks))
    rows = [
        "".join(FLOOR if (x, y) in squares else VOID for x in range(MOST_LENGTH))
        for y in range(max(len(deck.rows) for deck in design.decks) + 1)
    ]
    boxes = set()
    for y, start, end in runs(rows, FLOOR):
        top = bottom = y
        while VOID not in rows[top - 1][start:end]:  # the empty last row stops both loops
            top -= 1
        while VOID not in rows[bottom][start:end]:
            bottom += 1
        boxes.add((start, top, end - start, bottom - top))
    return tuple(sorted(boxes)) or (layout(design).bounds,)
