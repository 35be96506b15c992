"""The campaign options. Literal ram damage is tested with the ram."""

import pytest

from tests.rules.game import Game
from tests.rules.skirmish import skirmish

pytestmark = pytest.mark.rule("options")


def test_the_helm_can_have_one_manoeuvre_free_and_a_contest_as_its_action():
    game = skirmish(50, free_manoeuvre=True).do("barrel-roll", "pilot", "d20: 20; d20: 1")
    game.refused("helm must", "use", "gunner", power="Bow", targets=["theirs"]).do(
        "offensive", "pilot", "d20: 15"
    )
    assert game.effects("ours") == {"Barrel Roll", "Offensive manoeuvre"}
    game.refused("has manoeuvred", "defensive", "pilot").refused(
        "action is spent", "dogfight", "pilot", target="theirs"
    )


def test_a_free_manoeuvre_leaves_the_action_for_anything():
    assert (
        skirmish(free_manoeuvre=True)
        .do("offensive", "pilot", "d20: 15")
        .do("longstrider", "pilot")
        .speed()
        == 50
    )


def test_normal_operation_can_go_unrolled():
    game = skirmish(unrolled_course=True).refused(
        "helm must", "use", "gunner", power="Bow", targets=["theirs"]
    )
    game.do("hold-course", "pilot").do("use", "gunner", "d20: 2", power="Bow", targets=["theirs"])
    assert game.do("next-turn").do("next-turn").state.round == 2


@pytest.mark.parametrize("open_numbers", [False, True])
def test_enemy_numbers_can_be_open(open_numbers):
    game = skirmish(open_numbers=open_numbers).set("theirs", "hp", 333).set("their-gunner", "hp", 7)
    view = Game(game.view("us"))
    assert (view.hp("theirs") == 333, view.hp("their-gunner") == 7) == (open_numbers, open_numbers)
    assert game.preview("fire", "gunner", weapon="ballista", target="theirs").sure == open_numbers
    assert "their-pilot" not in view.state.creatures


@pytest.mark.parametrize(
    ("alternating", "costs", "apart"), [(False, [5, 10, 15], 15), (True, [5, 15, 20], 20)]
)
def test_diagonals_can_alternate_across_separate_moves(alternating, costs, apart):
    game = skirmish(alternating_diagonals=alternating)
    assert [
        game.walk("captain", "ours", 0, 5 - n, n)["captain"].spent.feet for n in (1, 2, 3)
    ] == costs
    assert game.put("gunner", "ours", 0, 5, 0).feet("captain", "gunner") == apart


def test_a_change_of_options_takes_effect_in_mid_battle():
    assert (
        skirmish().do("set-options", options={"unrolled_course": True}).do("next-turn").state.turn
        == "theirs"
    )
