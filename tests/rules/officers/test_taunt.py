import pytest

from tests.rules.skirmish import skirmish

pytestmark = pytest.mark.rule("taunt")

WIN = "d20: 11; d20: 10"


def test_a_taunted_ship_has_disadvantage_on_one_attack_from_it_whenever_that_comes():
    game = skirmish().do("taunt", "captain", WIN, target="theirs")
    assert (game.totals("Check"), game.totals("Resists"), game["ours"].charges) == ([16], [15], 19)
    game.turn_to("theirs").turn_to("theirs").steady()
    assert game.shot("ours").edge == -1
    game.do("use", "their-captain", "2d20: 2 2", power="Bow", targets=["ours"])
    assert game.shot("ours").edge == 0


@pytest.mark.parametrize("dice", ["d20: 10; d20: 10", "d20: 9; d20: 10"])
def test_a_tie_or_a_loss_does_nothing(dice):
    assert skirmish().do("taunt", "captain", dice, target="theirs").effects("theirs") == set()


def test_taunting_the_captain_taunts_the_ship():
    game = skirmish().do("taunt", "captain", WIN, target="their-captain")
    assert (game.effects("theirs"), game.effects("their-captain")) == ({"Taunted"}, set())


def test_anyone_else_resists_and_suffers_alone():
    game = skirmish().do("taunt", "captain", WIN, target="their-navigator")
    assert game.totals("Resists") == [12]
    game.turn_to("theirs")
    assert (game.attack("their-navigator", "Bow", "ours").edge, game.shot("ours").edge) == (-1, 0)


@pytest.mark.parametrize("skill", ["deception", "intimidation", "performance"])
def test_it_takes_charisma_and_any_of_three_skills(skill):
    game = skirmish().sheet("captain", scores=(8, 8, 8, 8, 8, 18), skills=(skill,))
    assert game.rolls("taunt", "captain", target="theirs").bonus == 7


def test_it_reaches_500_ft():
    game = skirmish().add("eel", "wild", (-547, 0))
    game.refused("505 ft", "taunt", "captain", target="eel")
    game.put("eel", -542, 0).do("taunt", "captain", WIN, target="eel")


def test_it_reaches_the_user_of_a_stone_at_2000_ft():
    skirmish(2000).do("taunt", "captain", WIN, target="theirs")
    skirmish(2005).refused("beyond 2,000", "taunt", "captain", target="theirs")
    no_stone = skirmish(505).set("theirs.wheel", "hp", 0)
    no_stone.refused("beyond 500", "taunt", "captain", target="theirs")
