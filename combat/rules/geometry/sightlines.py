"""The corner method of `deck-cover` for one shot, in integers so that nothing leaks."""

from enum import IntEnum
from typing import NamedTuple

from combat.rules.geometry.grid import squares_of, touching
from combat.rules.ships.design import Box, Edge

UNIT = 1 << 20  # hairs to a square
INSET = UNIT // 16
HALF_UNIT = UNIT // 2


class Cover(IntEnum):
    NONE = 0
    HALF = 1
    THREE_QUARTERS = 2
    TOTAL = 3

    @property
    def bonus(self) -> int:
        return (0, 2, 5, 0)[self]

    @property
    def label(self) -> str:
        return ("no cover", "half cover", "three-quarters cover", "total cover")[self]


NONE, HALF, THREE_QUARTERS, TOTAL = Cover

Line = tuple[float, float, float, float, Cover]  # from, to (in squares), and what blocks it
Blocker = tuple[int, int, int, int, Cover]  # left, top, right, bottom (in hairs), and its level


class Obstacles(NamedTuple):
    """Walls and slits lie on grid lines, and may be any length."""

    walls: tuple[Edge, ...] = ()
    slits: tuple[Edge, ...] = ()
    solid: tuple[Box, ...] = ()
    low: tuple[Box, ...] = ()
    creatures: tuple[Box, ...] = ()


class Sightline(NamedTuple):
    cover: Cover
    lines: tuple[Line, ...]


def deck_cover(attacker: Box, target: Box, obstacles: Obstacles) -> Sightline:
    """The target's cover, and the four lines from the attacker's best corner."""
    between = _between(attacker, target, obstacles)
    squares = squares_of(target)
    best = None
    for x, y in corners(attacker, 1):
        for square in squares:
            ends = corners((*square, 1, 1), INSET)
            blocked = [_blocked(x, y, end_x, end_y, between) for end_x, end_y in ends]
            clearest, second, _, worst = sorted(blocked)
            cover = (
                TOTAL if clearest == TOTAL else max(min(second, THREE_QUARTERS), min(worst, HALF))
            )
            rank = cover, sum(blocked)
            if best is None or rank < best[0]:
                best = rank, x, y, ends, blocked
        if best and best[0][0] == NONE:
            break
    assert best, "a target has at least one square"
    (cover, _), x, y, ends, blocked = best
    if cover == TOTAL and any(
        _blocked(*middle(attacker), *middle((*square, 1, 1)), between) < TOTAL for square in squares
    ):
        cover = THREE_QUARTERS
    lines = [
        (x / UNIT, y / UNIT, end_x / UNIT, end_y / UNIT, level)
        for (end_x, end_y), level in zip(ends, blocked, strict=True)
    ]
    return Sightline(cover, tuple(lines))


def corners(box: Box, inset: int) -> tuple[tuple[int, int], ...]:
    left, top = box[0] * UNIT + inset, box[1] * UNIT + inset
    right, bottom = (box[0] + box[2]) * UNIT - inset, (box[1] + box[3]) * UNIT - inset
    return (left, top), (right, top), (right, bottom), (left, bottom)


def middle(box: Box) -> tuple[int, int]:
    return (2 * box[0] + box[2]) * HALF_UNIT, (2 * box[1] + box[3]) * HALF_UNIT


def blockers(obstacles: Obstacles) -> list[Blocker]:
    """Every obstacle as a closed rectangle, the strongest first."""

    def lines(edges: tuple[Edge, ...], level: Cover) -> list[Blocker]:
        return [
            (min(x, u) * UNIT, min(y, v) * UNIT, max(x, u) * UNIT, max(y, v) * UNIT, level)
            for x, y, u, v in edges
        ]

    def boxes(found: tuple[Box, ...], level: Cover) -> list[Blocker]:
        return [(x * UNIT, y * UNIT, (x + w) * UNIT, (y + h) * UNIT, level) for x, y, w, h in found]

    walls, slits, solid, low, creatures = obstacles
    return [
        *lines(walls, TOTAL),
        *boxes(solid, TOTAL),
        *lines(slits, THREE_QUARTERS),
        *boxes(low + creatures, HALF),
    ]


def _between(attacker: Box, target: Box, obstacles: Obstacles) -> list[Blocker]:
    """The obstacles that count, less those too far to one side to matter."""
    (ax, ay, aw, ah), (tx, ty, tw, th) = attacker, target
    left, top, right, bottom = (
        min(ax, tx),
        min(ay, ty),
        max(ax + aw, tx + tw),
        max(ay + ah, ty + th),
    )

    def lines(edges: tuple[Edge, ...]) -> tuple[Edge, ...]:
        return tuple([
            (x, y, u, v)
            for x, y, u, v in edges
            if (x < right or u < right) and (x > left or u > left)
            and (y < bottom or v < bottom) and (y > top or v > top)
        ])  # fmt: skip

    def boxes(found: tuple[Box, ...]) -> list[Box]:
        return [
            (x, y, w, h) for x, y, w, h in found if left - w < x < right and top - h < y < bottom
        ]

    low = [
        box
        for box in boxes(obstacles.low)
        if box not in (attacker, target) and (touching(box, target) or not touching(box, attacker))
    ]
    creatures = [box for box in boxes(obstacles.creatures) if box not in (attacker, target)]
    walls, slits, solid = lines(obstacles.walls), lines(obstacles.slits), boxes(obstacles.solid)
    near = blockers(Obstacles(walls, slits, tuple(solid), tuple(low), tuple(creatures)))

    # Every line lies in the band that the two boxes span, measured across the shot.
    dx, dy = 2 * (tx - ax) + tw - aw, 2 * (ty - ay) + th - ah
    band = [x * dy - y * dx for x, y in corners(attacker, 0) + corners(target, 0)]
    least, most = min(band), max(band)
    near_x, far_x = (0, 2) if dy > 0 else (2, 0)
    near_y, far_y = (3, 1) if dx > 0 else (1, 3)
    return [
        b
        for b in near
        if b[near_x] * dy - b[near_y] * dx <= most and b[far_x] * dy - b[far_y] * dx >= least
    ]


def _blocked(x: int, y: int, end_x: int, end_y: int, between: list[Blocker]) -> Cover:
    """The strongest obstacle that a line touches."""
    if end_x < x:
        x, y, end_x, end_y = end_x, end_y, x, y
    dx, dy = end_x - x, end_y - y
    low_y, high_y = (y, end_y) if dy > 0 else (end_y, y)
    line = x * dy - y * dx
    for left, top, right, bottom, level in between:
        if left <= end_x and right >= x and top <= high_y and bottom >= low_y:
            first, last = (left, right) if dy > 0 else (right, left)
            if first * dy - bottom * dx <= line <= last * dy - top * dx:
                return level
    return NONE
