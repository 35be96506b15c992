from fractions import Fraction
from itertools import product
from random import Random

import pytest

from combat.rules.building.diagram import Plan, draw
from combat.rules.geometry.cover import Cover, Obstacles, cover_map, deck_cover, obstacles
from combat.rules.geometry.grid import squares_of
from combat.rules.ships.design import Hull

pytestmark = pytest.mark.rule("deck-cover")

CABIN = draw("Cabin", Hull(), Plan("Main", ". .|. F . . .\n. ./. . . W .\n. .|. . M . ."))


def scatter(random):
    def box(most=2):
        side = random.choice((1, 1, most))
        return random.randrange(-1, 10), random.randrange(-1, 7), side, side

    def line():
        x, y, length = random.randrange(10), random.randrange(7), random.choice((-2, 1, 1, 2, 4))
        return random.choice([(x, y, x + length, y), (x, y, x, y + length)])

    def some(make, most):
        return tuple(make() for _ in range(random.randrange(most)))

    far = random.randint(-500, 500), random.randint(-500, 500), 2, 2
    attacker = far if random.random() < 0.2 else box(random.randint(2, 4))
    found = Obstacles(some(line, 6), some(line, 4), some(box, 4), some(box, 6), some(box, 5))
    return attacker, box(), found


def touches(a, b, rectangle):
    start, end = Fraction(0), Fraction(1)
    for axis in (0, 1):
        low, high = sorted(rectangle[axis::2])
        if not (run := b[axis] - a[axis]):
            if not low <= a[axis] <= high:
                return False
            continue
        enters, leaves = sorted(((low - a[axis]) / run, (high - a[axis]) / run))
        start, end = max(start, enters), min(end, leaves)
    return start <= end


def by_the_book(attacker, target, found):
    """The rule's five steps, word for word, in fractions."""

    def spread(box):
        return box[0], box[1], box[0] + box[2], box[1] + box[3]

    def meets(a, b):
        return all(a[i] <= b[i] + b[i + 2] and b[i] <= a[i] + a[i + 2] for i in (0, 1))

    def inside(box, inset):
        left, top, right, bottom = spread(box)
        return list(product((left + inset, right - inset), (top + inset, bottom - inset)))

    def level(a, b):
        return max((most for most, shape in shapes if touches(a, b, shape)), default=0)

    def corner_cover(eye, square):
        lines = [level(eye, end) for end in inside(square, Fraction(1, 16))]
        return max(min(n, (0, 1, 1, 2, 3)[sum(line >= n for line in lines)]) for n in (1, 2, 3))

    def centre(box):
        return box[0] + Fraction(box[2], 2), box[1] + Fraction(box[3], 2)

    low = [box for box in found.low if meets(box, target) or not meets(box, attacker)]
    shapes = [(3, wall) for wall in found.walls] + [(3, spread(box)) for box in found.solid]
    shapes += [(2, slit) for slit in found.slits]
    shapes += [(1, spread(b)) for b in (*low, *found.creatures) if b not in (attacker, target)]
    squares = [(x, y, 1, 1) for x, y in squares_of(target)]
    cover = min(corner_cover(e, s) for e in inside(attacker, Fraction(1, 2**20)) for s in squares)
    glimpsed = any(level(centre(attacker), centre(square)) < 3 for square in squares)
    return 2 if cover == 3 and glimpsed else cover


def test_cover_follows_the_rule_on_any_deck():
    random = Random(1)
    for _ in range(200):
        scene = scatter(random)
        assert deck_cover(*scene).cover == by_the_book(*scene), scene


def test_the_map_agrees_with_single_shots():
    random = Random(2)
    squares = squares_of((-1, -1, 12, 9))
    for _ in range(80):
        attacker, _, found = scatter(random)
        shots = {square: deck_cover(attacker, (*square, 1, 1), found).cover for square in squares}
        assert cover_map(attacker, squares, found) == shots, (attacker, found)


def test_a_door_gives_total_cover_until_it_is_opened():
    attacker, target = (0, 1, 1, 1), (3, 1, 1, 1)
    opened = frozenset({(0, (2, 1, 2, 2))})

    assert deck_cover(attacker, target, obstacles(CABIN, 0)).cover == Cover.TOTAL
    assert deck_cover(attacker, target, obstacles(CABIN, 0, opened)).cover == Cover.NONE


def test_a_station_gives_cover_but_not_to_itself():
    found = obstacles(CABIN, 0)

    assert deck_cover((2, 1, 1, 1), (6, 1, 1, 1), found).cover == Cover.HALF
    assert deck_cover((2, 1, 1, 1), (5, 1, 1, 1), found).cover == Cover.NONE


def test_the_lines_say_what_blocks_them():
    shot = deck_cover((0, 1, 1, 1), (4, 1, 1, 1), Obstacles(creatures=((2, 1, 1, 1),)))

    assert {line[2:] for line in shot.lines} == {
        (x, y, Cover.HALF) for x in (4.0625, 4.9375) for y in (1.0625, 1.9375)
    }


def test_bonuses():
    assert [cover.bonus for cover in Cover] == [0, 2, 5, 0]
