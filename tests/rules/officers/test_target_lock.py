import pytest

from tests.rules.skirmish import skirmish

pytestmark = pytest.mark.rule("target-lock")


def locked(game, target="theirs"):
    return game.do("target-lock", "navigator", "d20: 11; d20: 10", target=target)


@pytest.mark.parametrize(("feet", "edge"), [(360, 0), (365, -1), (1440, -1)])
def test_normal_and_long_range_triple_for_no_charge(feet, edge):
    game = locked(skirmish(feet - 10))
    assert (game.shot().edge, game["ours"].charges) == (edge, 20)


def test_no_further():
    locked(skirmish(1435)).armed().refused(
        "beyond its 1,440", "fire", "gunner", weapon="ballista", target="theirs"
    )


def test_minimum_range_stays():
    game = locked(skirmish(100)).hire("mangonel", "standard")
    assert game.shot(weapon="mangonel").edge == 0  # at 170 ft, inside three times 60


def test_it_covers_all_aboard():
    assert locked(skirmish(200)).shot("their-captain").edge == 0


def test_the_next_shot_is_tripled_and_uses_it_up_whatever_it_is_at():
    game = locked(skirmish(200).add("eel", "wild", (20, 200)))
    game.steady().do("use", "captain", "d20: 2", power="Bow", targets=["theirs"])
    assert game.shot().edge == 0
    assert game.shoot("eel", "d20: 2").shot().edge == -1


def test_unused_it_ends_at_the_next_turn():
    assert locked(skirmish(200)).turn_to("ours").shot().edge == -1


def test_it_needs_a_win_against_a_target_in_sight():
    game = (
        skirmish()
        .add("eel", "wild", (0, 3000))
        .refused("isn.t there", "target-lock", "navigator", target="eel")
    )
    assert (
        game.do("target-lock", "navigator", "d20: 10; d20: 10", target="theirs").effects("ours")
        == set()
    )
