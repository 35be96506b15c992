"""5e's areas of effect, seen from above, in feet.

A sphere is centred on its origin. The others start there and point towards a second point: a cone
is as wide as it is long, and a cube has the origin in the middle of one face.
"""

from functools import lru_cache
from math import atan2, cos, dist, floor, sin, sqrt, tau

from combat.rules.geometry.octagons import HAIR
from combat.rules.geometry.polygons import contains
from combat.rules.geometry.space import Point, Shape, circle_shape, polygon_shape
from combat.rules.sheets import Area
from combat.rules.ships.design import Box, Square

CIRCLE_SIDES = 48


def covers(area: Area, origin: Point, towards: Point, point: Point) -> bool:
    """The boundary counts, but the origin of a cone, a line or a cube doesn't."""
    if area.shape == "sphere":
        return dist(origin, point) <= area.feet + HAIR
    return dist(origin, point) > HAIR and contains(outline(area, origin, towards), point)


@lru_cache(maxsize=16)
def outline(area: Area, origin: Point, towards: Point) -> tuple[Point, ...]:
    """The corners, clockwise. A sphere has enough of them to look round."""
    feet = area.feet
    half = (area.width if area.shape == "line" else feet) / 2
    corners: list[Point]
    if area.shape == "sphere":
        angles = (tau * side / CIRCLE_SIDES for side in range(CIRCLE_SIDES))
        corners = [(feet * cos(angle), feet * sin(angle)) for angle in angles]
    elif area.shape == "cone":
        corners = [(0, 0), (feet, -half), (feet, half)]
    else:
        corners = [(0, -half), (feet, -half), (feet, half), (0, half)]
    x, y = origin
    bearing = atan2(towards[1] - y, towards[0] - x)
    dx, dy = cos(bearing), sin(bearing)
    return tuple((x + on * dx - off * dy, y + on * dy + off * dx) for on, off in corners)


def outline_round(centre: Point, side: float, heading: int, feet: int) -> tuple[Point, ...]:
    """The corners, clockwise, of all that is within so many feet of a square."""
    (x, y), half_diagonal, steps = centre, side / sqrt(2), CIRCLE_SIDES // 4
    diagonals = (tau * (heading + eighths) / 8 for eighths in (1, 3, 5, 7))
    return tuple(
        (
            x + half_diagonal * cos(diagonal) + feet * cos(angle),
            y + half_diagonal * sin(diagonal) + feet * sin(angle),
        )
        for diagonal in diagonals
        for angle in (diagonal + tau * (step / steps - 0.5) / 4 for step in range(steps + 1))
    )


def cube_on(square: Square, side: int, user: Box) -> Box:
    """A cube of so many squares a side, round a square. An even one reaches away from its user."""
    x, y = square
    dx, dy = _offset(user, square)
    return x - (side - (dx >= 0)) // 2, y - (side - (dy >= 0)) // 2, side, side


def cube_beside(user: Box, side: int, towards: Square) -> Box:
    """A cube that touches its user, and has its middle as near as it can to the line of aim."""
    dx, dy = _offset(user, towards)
    if not (dx or dy):
        dx = 1
    left, top, across, _ = user
    scale = (across + side) / 2 / max(abs(dx), abs(dy))
    centred = (across - side) / 2
    return (
        floor(left + centred + dx * scale + 0.5),
        floor(top + centred + dy * scale + 0.5),
        side,
        side,
    )


def _offset(box: Box, square: Square) -> Point:
    """From the middle of a box to the middle of a square."""
    x, y, width, height = box
    return square[0] - x - (width - 1) / 2, square[1] - y - (height - 1) / 2


def area_shape(area: Area, origin: Point, towards: Point) -> Shape:
    if area.shape == "sphere":
        return circle_shape(origin, area.feet)
    return polygon_shape(outline(area, origin, towards))
