from math import dist, inf, sqrt
from random import Random

import pytest
from pytest import approx  # noqa: PT013

from combat.rules.geometry import polygons
from combat.rules.geometry.decks import layout
from combat.rules.geometry.space import (
    Pose,
    ahead,
    box_shape,
    circle_shape,
    clearance,
    crosses,
    gap,
    hull_shape,
    nearest,
    nearest_five,
    overlaps,
    square_shape,
    to_deck,
    to_space,
)
from combat.rules.ships.design import Deck, Design, Hull

pytestmark = pytest.mark.rule("movement")


def ship(*decks):
    return Design("Ship", Hull(), tuple(Deck("Deck", True, rows) for rows in decks))


BARGE = ship(("........",) * 4)  # 40 × 20 ft
FORK = ship((".....", "..", "..", "....."))
DART = ship(("...", ".....", "..."))


def at(design, x, y, heading=0):
    return hull_shape(design, Pose(x, y, heading))


def random_pose(random):
    return Pose(random.uniform(-30, 30), random.uniform(-30, 30), random.randrange(8))


def test_headings_turn_clockwise_about_the_centre():
    assert to_space(BARGE, Pose(100, 50, 0), 8, 2) == (120, 50)
    assert to_space(BARGE, Pose(100, 50, 2), 8, 2) == (100, 70)
    assert to_space(BARGE, Pose(100, 50, 2), 4, 0) == (110, 50)


@pytest.mark.parametrize("heading", range(8))
def test_a_grid_point_comes_back_exactly(heading):
    pose = Pose(1234.567, -89.1, heading)
    assert to_deck(DART, pose, to_space(DART, pose, 3, 1)) == (3, 1)


def test_gaps_are_between_the_nearest_points():
    assert gap(at(BARGE, 0, 0), at(BARGE, 130, 0, 4)) == 90
    assert gap(at(BARGE, 0, 0), at(BARGE, 70, 60)) == 50
    assert gap(at(BARGE, 0, 0), circle_shape((50, 50), 20)) == 30
    assert gap(at(FORK, 0, 0), square_shape((10, 0), 5)) == 2.5


def test_a_hull_is_all_its_decks():
    stepped = ship(("..",), ("......",))
    assert gap(at(stepped, 0, 0), circle_shape((25, 0), 0)) == 10


def test_gaps_and_nearest_points_agree_with_the_squares_one_by_one():
    def squares(design, pose):
        corners = ((0, 0), (1, 0), (1, 1), (0, 1))
        return [
            [to_space(design, pose, x + i, y + j) for i, j in corners]
            for x, y in layout(design).decks[0].squares
        ]

    random = Random(1)
    for _ in range(25):
        one, other = random_pose(random), random_pose(random)
        a, b = hull_shape(FORK, one), hull_shape(DART, other)
        least = min(
            polygons.distance(p, q) for p in squares(FORK, one) for q in squares(DART, other)
        )
        here, there = nearest(a, b)
        assert overlaps(a, b) == (least < 0)
        assert gap(a, b) == approx(max(least, 0), abs=1e-6) == dist(here, there)
        assert gap(circle_shape(here, 0), a) == gap(circle_shape(there, 0), b) == 0


def test_faces_meet_at_the_middle_of_what_they_share():
    assert nearest(at(BARGE, 0, 0), at(BARGE, 60, 10)) == (approx((20, 5)), approx((40, 5)))
    assert nearest(at(BARGE, 0, 0), at(BARGE, 40, 10)) == (approx((20, 5)), approx((20, 5)))
    assert nearest(at(BARGE, 0, 0), circle_shape((50, 0), 5)) == (approx((20, 0)), approx((45, 0)))


def test_two_prongs_meet_a_face_at_one_of_them():
    (x, y), _ = nearest(at(FORK, 0, 0), at(BARGE, 50, 0))
    assert (x, abs(y)) == approx((12.5, 5))


@pytest.mark.parametrize("heading", range(8))
def test_hulls_in_contact_can_slide_or_part_but_not_press(heading):
    ours = at(BARGE, 7, 3, heading)
    theirs = at(BARGE, *ahead((7, 3), heading + 2, 20), heading)

    assert not overlaps(ours, theirs)
    assert gap(ours, theirs) == 0
    room = [clearance(ours, heading + turn, [theirs]) for turn in range(8)]
    assert room == [inf, 0, 0, 0, inf, inf, inf, inf]


def test_clearance_to_a_body():
    assert clearance(at(BARGE, 0, 0), 0, [circle_shape((100, 0), 30)]) == 50
    assert clearance(at(BARGE, 0, 0), 0, [circle_shape((100, 40), 50)]) == 40
    assert clearance(at(BARGE, 0, 0), 0, [circle_shape((100, 40), 30)]) == inf


def test_clearance_ends_at_first_touch():
    random = Random(2)
    stopped = 0
    for _ in range(400):
        pose, heading = random_pose(random), random.randrange(8)
        body = circle_shape(random_pose(random)[:2], random.uniform(1, 20))
        other = random.choice([body, hull_shape(DART, random_pose(random))])

        def after(feet, pose=pose, heading=heading):
            return at(FORK, *ahead(pose[:2], heading, feet), pose.heading)

        if overlaps(after(0), other):
            continue
        feet = clearance(after(0), heading, [other])
        assert not any(overlaps(after(min(feet, 120) * n / 20), other) for n in range(21))
        if feet < inf:
            stopped += 1
            assert gap(after(feet), other) == 0
            assert overlaps(after(feet + 0.01), other)
    assert stopped > 40


def test_a_box_turns_with_its_ship():
    corner = box_shape(BARGE, Pose(0, 0, 1), (7, 1, 1, 2))
    assert gap(corner, circle_shape((30, 30), 0)) == approx(30 * sqrt(2) - 20)


@pytest.mark.rule("ship-cover")
def test_a_body_blocks_only_lines_that_pass_through_it():
    assert crosses((0, 0), (100, 0), (50, 9), 10)
    assert not crosses((0, 0), (100, 0), (50, 10), 10)
    assert not crosses((0, 0), (100, 0), (115, 0), 10)


def test_halves_round_up():
    assert [nearest_five(feet) for feet in (0, 2.4, 2.5, 7.49999999999, 12.4)] == [0, 0, 5, 10, 10]
