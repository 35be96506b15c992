import pytest

from combat.rules.sheets import Defence
from tests.rules.skirmish import skirmish

pytestmark = pytest.mark.rule("core-explosion")


def clear_of_the_core(**more):
    """Three charges, and everyone but the Mechanic more than 20 ft away."""
    game = skirmish(**more).set("ours", "charges", 3).set("ours", "reserve", 30)
    return (
        game.put("captain", "ours", 0, 3, 0)
        .put("navigator", "ours", 0, 3, 5)
        .put("gunner", "ours", 0, 15, 0)
    )


@pytest.mark.parametrize(("face", "left"), [(13, 36), (12, 31)])
def test_it_deals_a_d4_a_charge_once_to_the_hull_and_to_those_near(face, left):
    game = clear_of_the_core(hull={"threshold": 15}).inflict(
        "ours.core", 50, dice=f"3d4: 2 3 4; d20: {face}"
    )
    assert (game.hp("ours"), game.hp("mechanic")) == (391, left)
    assert (game["ours"].charges, game["ours"].reserve) == (0, 30)
    assert game.set("ours", "charges", 3).inflict("ours.core", 50).hp("ours") == 391


def test_it_reaches_20_ft_through_decks_as_force_with_no_cover():
    game = clear_of_the_core().put("captain", "ours", 0, 4, 1).put("mechanic", "ours", 1, 3, 0)
    game.sheet("captain", defences=(Defence("vulnerability", "force"),))
    game.inflict("ours.core", 50, dice="3d4: 1 1 1; d20: 12")
    assert (game.hp("captain"), game.hp("mechanic")) == (34, 40)


def test_afterwards_the_stations_malfunction_and_slots_still_pay():
    game = skirmish().set("ours", "charges", 0).inflict("ours.core", 50)
    assert (game.hp("ours"), game.shows("ours.helm")) == (400, "Malfunctioning")
    game.do("thrust", "mechanic", "2d20: 5 5", pay="mechanic:3")
    assert (game.speed(), game["ours"].charges, game.hp("mechanic")) == (70, 0, 40)


def test_splinters_can_set_it_off():
    game = clear_of_the_core().set("ours", "hp", 200).set("ours.core", "hp", 1).turn_to("theirs")
    assert (
        game.shoot("ours", "d20: 15; 3d10: 2 2 2; d100: 1; 3d4: 1 1 1; d20: 20").hp("ours") == 191
    )
