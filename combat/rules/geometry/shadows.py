"""The corner method of `deck-cover` for a whole deck at once.

From each of the attacker's corners, sweep outwards a row at a time, keeping the shadows of the
obstacles passed so far as ranges of slopes. A row's shadow is one integer, with a bit for each
sixteenth of a square, so that all its squares' lines are counted together.
"""

from collections.abc import Iterable

from combat.rules.geometry.grid import squares_round, touching
from combat.rules.geometry.sightlines import (
    HALF,
    HALF_UNIT,
    INSET,
    THREE_QUARTERS,
    TOTAL,
    UNIT,
    Blocker,
    Cover,
    Obstacles,
    blockers,
    corners,
    deck_cover,
    middle,
)
from combat.rules.ships.design import Box, Square

# Slopes are scaled by 2¹⁰⁰ and rounded outwards, which is too fine to change any comparison.
SCALE = 100
ENDLESS = 1 << 2 * SCALE
COVERS = tuple(Cover)

Slopes = tuple[int, int]
Shade = tuple[int, int, int]  # the points of one line that are behind half, slit or total obstacles


def cover_map(
    attacker: Box, squares: Iterable[Square], obstacles: Obstacles
) -> dict[Square, Cover]:
    """What `deck_cover` gives for a creature on each of these squares."""
    wanted = list(squares)
    if not wanted:
        return {}
    own = {box for box in obstacles.low if touching(box, attacker)}
    standing = blockers(
        obstacles._replace(
            low=tuple(box for box in obstacles.low if box not in own),
            creatures=tuple(box for box in obstacles.creatures if box != attacker),
        )
    )
    first, last = min(wanted)[0], max(wanted)[0]
    rows = _rows(attacker, {y for _, y in wanted}, standing, range(first * 16, last * 16 + 16))
    found = {(x, y): COVERS[rows[y] >> (x - first) * 16 & 3] for x, y in wanted}
    # The attacker's own crate still shelters whoever is next to it.
    for square in found.keys() & {square for box in own for square in squares_round(box)}:
        found[square] = deck_cover(attacker, (*square, 1, 1), obstacles).cover
    return found


def _rows(attacker: Box, rows: set[int], standing: list[Blocker], span: range) -> dict[int, int]:
    """For each row, an integer that holds each square's cover in its own 16 bits."""
    lines = [y * UNIT + inset for y in rows for inset in (INSET, UNIT - INSET)]
    views = [_shade(eye, lines, standing, span) for eye in corners(attacker, 1)]
    totals = [blocker for blocker in standing if blocker[4] == TOTAL]
    centres = _shade(middle(attacker), [y * UNIT + HALF_UNIT for y in rows], totals, span)
    each_square = (1 << len(span)) // 0xFFFF
    found = {}
    for y in rows:
        half = most = each_square
        total = centres[y * UNIT + HALF_UNIT][2] >> 8 & each_square
        for view in views:
            tops, bottoms = view[y * UNIT + INSET], view[(y + 1) * UNIT - INSET]
            either, both = tops[0] | bottoms[0], tops[2] & bottoms[2]
            half &= either >> 1 | either >> 15
            total &= both >> 1 & both >> 15
            a, b, c, d = tops[1] >> 1, tops[1] >> 15, bottoms[1] >> 1, bottoms[1] >> 15
            most &= a & b & (c | d) | c & d & (a | b)
        found[y] = half + most + total
    return found


def _shade(
    eye: tuple[int, int], lines: list[int], standing: list[Blocker], span: range
) -> dict[int, Shade]:
    """The shadows on each level line, below the eye and above it."""
    x, y = eye
    below = [(t - y, b - y, le - x, r - x, level) for le, t, r, b, level in standing if b >= y]
    above = [(y - b, y - t, le - x, r - x, level) for le, t, r, b, level in standing if t <= y]
    # A line level with the eye runs along the middle of a row, and meets the same a hair lower.
    down = _sweep(x, {max(line - y, 1): line for line in lines if line >= y}, below, span)
    return down | _sweep(x, {y - line: line for line in lines if line < y}, above, span)


def _sweep(x: int, lines: dict[int, int], ahead: list[Blocker], span: range) -> dict[int, Shade]:
    """`lines` are keyed by depth, and `ahead` holds near, far, left and right from the eye."""
    ahead.sort(reverse=True)
    passed: dict[Cover, list[Slopes]] = {HALF: [], THREE_QUARTERS: [], TOTAL: []}
    astride: list[Blocker] = []
    start, size = x - span.start * INSET, len(span)
    found = {}
    for depth in sorted(lines):
        while ahead and ahead[-1][0] <= depth:
            astride.append(ahead.pop())
        shade = [0, 0, 0, 0]
        grown = set()
        for near, far, left, right, level in astride:
            if far <= depth:
                passed[level].append(_slopes(near, far, left, right))
                grown.add(level)
                continue
            shadow = _points([_slopes(near, depth, left, right)], depth, start, size)
            square = (start + left) // INSET
            if level == HALF and far - near == right - left == UNIT and 0 <= square < size:
                shadow &= ~(0xFFFF << square)  # on its own square, it is the target
            shade[level] |= shadow
        if grown:
            astride = [blocker for blocker in astride if blocker[1] > depth]
            passed |= {level: _merged(passed[level]) for level in grown}
        for level, shadows in passed.items():
            shade[level] |= _points(shadows, depth, start, size)
        _, half, slit, total = shade
        found[lines[depth]] = half | slit | total, slit | total, total
    return found


def _points(shadows: list[Slopes], depth: int, start: int, size: int) -> int:
    """The bits that shadows cover on a line of `size` points, where the eye is `start` along."""
    bits = 0
    for least, most in shadows:
        first = -((-start + (-least * depth >> SCALE)) // INSET)
        end = (start + (most * depth >> SCALE)) // INSET + 1
        if end > 0 and first < size:
            bits |= (1 << (end if end < size else size)) - (1 << (first if first > 0 else 0))
    return bits


def _slopes(near: int, far: int, left: int, right: int) -> Slopes:
    """The least and greatest slope of a line from the eye that touches a rectangle."""
    least_at, most_at = far if left > 0 else near, far if right < 0 else near
    return (
        (left << SCALE) // least_at if least_at > 0 else ENDLESS if left > 0 else -ENDLESS,
        -((-right << SCALE) // most_at) if most_at > 0 else -ENDLESS if right < 0 else ENDLESS,
    )


def _merged(shadows: list[Slopes]) -> list[Slopes]:
    shadows.sort()
    merged = shadows[:1]
    for least, most in shadows:
        if least > merged[-1][1]:
            merged.append((least, most))
        elif most > merged[-1][1]:
            merged[-1] = merged[-1][0], most
    return merged
