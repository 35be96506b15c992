import pytest

from tests.rules.skirmish import skirmish

pytestmark = pytest.mark.rule("overload")


def overloaded(game, dice, **more):
    return game.armed().do("overload", "gunner", dice, weapon="ballista", target="theirs", **more)


def test_it_is_one_attack_with_twice_the_dice_at_disadvantage_for_a_charge():
    game = overloaded(skirmish(), "2d20: 19 10; 6d10: 1 2 3 4 5 6; d100: 99")
    assert (game.totals("Attack"), game.hp("theirs"), game["ours"].charges) == ([15], 379, 19)


@pytest.mark.parametrize(
    ("face", "before", "after"),
    [(6, 50, 50), (5, 50, 25), (1, 26, 25), (5, 25, 12), (5, 13, 12), (5, 12, 0)],
)
def test_a_kept_die_of_5_or_less_drops_the_weapon_a_step(face, before, after):
    game = skirmish().set("ours.ballista", "hp", before)
    dice = f"d20: 20 {face}" + " 20" * (before <= 25)
    assert overloaded(game, dice).hp("ours.ballista") == after


def test_a_dropped_die_does_no_harm_and_a_hit_is_no_protection():
    game = (
        skirmish(hull={"ac": 10})
        .do("offensive", "pilot", "d20: 20")
        .do("encourage", "captain", targets=["gunner"])
    )
    assert overloaded(game, "2d20: 1 6; 6d10: 1 1 1 1 1 1; d100: 99").hp("ours.ballista") == 50
    assert overloaded(game, "d20: 5; 6d10: 1 1 1 1 1 1; d100: 99").hp("ours.ballista") == 25
    assert game.hp("theirs") == 388


def test_it_may_be_commanded():
    game = overloaded(skirmish().hire("ballista", "specialized"), "2d20: 7 8", commanded=True)
    assert game.totals("Attack") == [11]
