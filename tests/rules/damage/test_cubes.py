import itertools

import pytest

from combat.rules import targets
from combat.rules.geometry import space
from combat.rules.geometry.grid import squares_of
from tests.rules.damage.test_areas import blast
from tests.rules.game import command
from tests.rules.skirmish import place, skirmish

pytestmark = pytest.mark.rule("areas")

CASTER = 6, 2


def crowded(ship, heading):
    """A marker lies on each square of the main deck but the caster's. None gives cover."""
    game = skirmish().edit(ship, heading=heading).put("captain", "ours", 0, *CASTER)
    game.put("navigator", "ours", 1, 0, 0).put("gunner", "ours", 1, 1, 0)
    for x, y in squares_of((0, 0, 16, 6)):
        if (ship, x, y) != ("ours", *CASTER):
            game.add(f"{x},{y}", "them", (ship, 0, x, y))
    return game


def caught(game, power, ship, x, y):
    """The squares caught, once it is checked that the outline for the board is round just them."""
    use = command("use", "captain", power=power, at=place(ship, 0, x, y))
    found = {t.boxes[0][:2] for t, _ in use.caught(game.state) if "," in t.id}
    design, pose = game[ship].design, targets.pose(game[ship])
    drawn = {space.to_deck(design, pose, corner) for corner in use.template(game.state).outline}
    xs, ys = zip(*found, strict=True)
    assert drawn == set(itertools.product((min(xs), max(xs) + 1), (min(ys), max(ys) + 1)))
    return found


@pytest.mark.parametrize("heading", range(8))
@pytest.mark.parametrize("ship", ["ours", "theirs"])
def test_a_cube_set_on_a_square_catches_its_own_squares_at_any_heading(ship, heading):
    game = crowded(ship, heading)
    for feet, count in ((5, 1), (10, 4), (15, 9), (20, 16)):
        found = caught(game, blast("cube", feet, 500), ship, 10, 3)
        assert len(found) == count
        assert (10, 3) in found


def test_an_even_cube_reaches_away_from_its_caster():
    game, cube = crowded("ours", 0), blast("cube", 10, 60)
    assert caught(game, cube, "ours", 7, 3) == set(squares_of((7, 3, 2, 2)))
    assert caught(game, cube, "ours", 5, 1) == set(squares_of((4, 0, 2, 2)))


@pytest.mark.parametrize("heading", range(8))
@pytest.mark.parametrize(
    ("aim", "corner"),
    [((7, 2), (7, 1)), ((15, 2), (7, 1)), ((5, 2), (3, 1)), ((6, 5), (5, 3)), ((7, 3), (7, 3)),
     ((8, 3), (7, 2)), ((5, 3), (3, 3)), (CASTER, (7, 1))],
)  # fmt: skip
def test_a_cube_from_its_user_touches_them_and_catches_nine(aim, corner, heading):
    found = caught(crowded("ours", heading), blast("cube", 15), "ours", *aim)
    assert found == set(squares_of((*corner, 3, 3)))


def test_a_large_users_cube_starts_at_its_edge():
    game = crowded("ours", 3).sheet("captain", size="large")
    assert caught(game, blast("cube", 10), "ours", 12, 3) == set(squares_of((8, 2, 2, 2)))


def test_a_flyers_cube_is_laid_on_the_deck_that_it_is_aimed_at():
    game = crowded("theirs", 1)
    ship = game["theirs"]
    x, y = space.to_space(ship.design, targets.pose(ship), 8.5, -0.5)
    game.put("captain", round(x), round(y))
    assert caught(game, blast("cube", 15), "theirs", 8, 2) == set(squares_of((7, 0, 3, 3)))
