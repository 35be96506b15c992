"""In the largest battles, work grows with what is touched, and not with its square."""

import random

import pytest
from msgspec.structs import replace

from combat.rules import dice_text, targets
from combat.rules.errors import Refusal
from combat.rules.lookouts import Lookouts
from combat.rules.moving import rails, sailing
from combat.rules.state import Body
from combat.rules.terms import SIZES
from tests.rules.damage.test_areas import blast
from tests.rules.game import command
from tests.rules.largest import at_most, fleet, largest
from tests.rules.skirmish import PERSON, place, skirmish


def with_rocks(game, x, y, apart, radius):
    rocks = (Body(f"b{n}", "Rock", x + n * apart, y, radius) for n in range(200))
    game.state = replace(game.state, bodies={rock.id: rock for rock in rocks})
    return game


@pytest.mark.rule("sight")
def test_two_swarms_just_out_of_each_others_sight():
    game = with_rocks(skirmish(), 0, 30_000, 50, 10)
    for n in range(580):
        game.add(f"m{n}", ("us", "them")[n % 2], (9000 + n % 25 * 10 + n % 2 * 2900, n // 25 * 10))
    with at_most(100_000):
        assert "m1" not in game.view("us").creatures


@pytest.mark.rule("sight")
@pytest.mark.parametrize("seed", range(5))
def test_lookouts_reach_what_measuring_from_each_would(seed):
    rng, game = random.Random(seed), skirmish(started=False).edit("ours", heading=seed)
    for n in range(60):
        where = rng.randint(-200, 200), rng.randint(-200, 200)
        game.add(f"m{n}", "wild", where, replace(PERSON, size=rng.choice(SIZES)))
    eyes = [game["ours"], game["m0"], game["m1"]]
    for thing in (game["theirs"], *(game[f"m{n}"] for n in range(2, 60))):
        feet = min(targets.between(game.state, eye, thing) for eye in eyes)
        assert Lookouts(game.state, eyes, feet).reach(thing)
        assert not Lookouts(game.state, eyes, feet - 5).reach(thing)


@pytest.mark.rule("areas")
def test_a_sphere_of_1000_ft_over_twenty_armed_ships_among_rocks():
    game = with_rocks(fleet(20, 29, largest(200)), 400, 0, 50, 10)
    use = command("use", "hero", power=blast("sphere", 1000, 1000), at=place("s1", 0, 50, 30))
    use.caught(replace(game.state))  # lays out the ships
    with at_most(500_000):
        assert len(use.caught(game.state)) > 900
    with at_most(20_000):
        use.caught(game.state)


@pytest.mark.rule("movement")
def test_a_free_place_is_found_from_the_heart_of_a_field_of_huge_rocks():
    game = with_rocks(fleet(20), 0, 100_000, 1000, 50_000)
    sailing.fits(game.state, game["s0"])
    with at_most(150_000):
        moved = sailing.nudged(game.state, replace(game["s0"], x=100_000, y=100_000))
    assert sailing.fits(game.state, moved)


@pytest.mark.rule("boarding")
def test_crossings_are_not_sought_from_every_square_to_every_other():
    game = fleet().edit("s1", x=5, y=300)
    rails.rim(game["s0"].design, targets.pose(game["s0"]))
    with at_most(40_000):
        found = rails.crossings(game.state, game["s0"], game["s1"])
    assert {theirs for ours, theirs, _ in found if ours == (0, 50, 59)} == {
        (0, x, 0) for x in range(47, 52)
    }


@pytest.mark.parametrize(
    "text",
    ["200d1000ro<=999kh100", "(" * 59 + "d6" + ")" * 59, "(" * 1900, "9" * 1900, "-" * 1900 + "1",
     "d6!", "100d6 + 101d6", "(100d100)d100", "d6" + "*100000" * 50, "d6" + "kh" * 900],
    ids=lambda text: text[:20],
)  # fmt: skip
def test_any_chat_roll_is_rolled_or_refused_at_once(text):
    with at_most(5_000):
        try:
            assert len(dice_text.read(f"/roll {text}").roll(lambda sides: 1).dice) <= 400
        except Refusal:
            assert not text.startswith(("200d", "(" * 59 + "d"))
