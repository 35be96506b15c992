import pytest
from msgspec.structs import replace

from combat.rules import conditions
from combat.rules.questions import Seat, Table
from combat.rules.sheets import Power
from combat.rules.state import Spent
from combat.rules.terms import Roll
from tests.rules.skirmish import SWORD, place, skirmish

pytestmark = pytest.mark.rule("fifth-edition")

AWAY = ("ours", 0, 3, 0)


def duel(**more):
    return skirmish(**more).steady().add("thug", "them", ("ours", 0, 6, 1))


def test_a_turn_has_movement_an_action_and_a_bonus_action():
    quick = Power("Quick", "bonus action", temporary_hp=Roll(bonus=1))
    game = (
        skirmish()
        .do("use", "navigator", power=quick)
        .refused("bonus action is spent", "use", "navigator", power=quick)
    )
    game.refused("35 ft", "walk", "navigator", to=place("ours", 0, 12, 5)).do("dash", "navigator")
    assert conditions.movement_left(game.walk("navigator", "ours", 0, 12, 5)["navigator"]) == 25
    game.refused("action is spent", "dodge", "navigator").turn_to("ours").do(
        "use", "navigator", power=quick
    ).do("dodge", "navigator")


def test_dodging_lasts_until_the_next_turn():
    game = duel().do("dodge", "captain").turn_to("theirs")
    assert (game.attack("thug", "Sword", "captain").edge, game.save("captain", "dex").edge) == (
        -1,
        1,
    )
    assert game.turn_to("ours").effects("captain") == set()


@pytest.mark.parametrize("condition", ["grappled", "incapacitated"])
def test_a_dodge_is_lost_by_one_who_cannot_move_or_act(condition):
    game = duel().do("dodge", "captain").afflict("captain", condition).turn_to("theirs")
    assert game.attack("thug", "Sword", "captain").edge == 0


def test_help_aids_one_check_or_an_attack_on_an_enemy_beside_the_helper():
    game = duel().do("help", "navigator", target="captain").do("help", "captain", target="gunner")
    assert game.attack("gunner", "Bow", "thug").edge == 1
    game.edit("captain", spent=Spent())
    assert (
        game.attack("captain", "Sword", "thug").edge,
        game.rolls("taunt", "captain", target="theirs").edge,
    ) == (0, 1)


def test_leaving_reach_provokes_once_until_the_enemys_next_turn():
    game = duel().walk("captain", "ours", 0, 5, 1).walk("captain", *AWAY, dice="d20: 15; d8: 3")
    assert game.hp("captain") == 37
    game.walk("captain", "ours", 0, 5, 1).walk("captain", "ours", 0, 4, 1)
    game.turn_to("ours").walk("captain", "ours", 0, 5, 1).walk("captain", *AWAY, dice="d20: 2")


def test_one_who_is_cut_down_falls_where_they_stood():
    game = duel().set("captain", "hp", 1).walk("captain", *AWAY, dice="d20: 15; d8: 3")
    assert (game["captain"].place.spot, game.hp("captain")) == ((0, 5, 0), 0)


@pytest.mark.parametrize(
    "how",
    [
        lambda game: game.do("disengage", "captain"),
        lambda game: game.afflict("captain", "invisible"),
        lambda game: game.afflict("thug", "blinded"),
        lambda game: game.afflict("thug", "incapacitated"),
    ],
)
def test_nothing_is_provoked_on_disengage_or_unseen(how):
    assert how(duel()).walk("captain", *AWAY)["captain"].place == place(*AWAY)


def test_nor_by_a_teleport():
    game = skirmish().add("eel", "wild", (-12, 19)).do("misty-step", "pilot", heading=6)
    assert not game["eel"].spent.reaction


def test_a_player_is_asked_and_a_longer_reach_is_left_later():
    game = duel(table=Table({"thug": Seat()})).sheet("thug", powers=(replace(SWORD, reach=10),))
    game.walk("captain", "ours", 0, 4, 0).walk("captain", *AWAY, answers=["no"])
    assert not game["thug"].spent.reaction
