import pytest
from msgspec.structs import replace

from combat.content.ships import STOCK
from combat.rules import conditions
from combat.rules.questions import Seat, Table
from tests.rules.skirmish import PERSON, place, skirmish

pytestmark = pytest.mark.rule("initiative")


def order(game):
    return [turn.id for turn in game.state.order]


def test_a_ship_rolls_its_spelljammers_dexterity_and_a_monster_its_own():
    game = (
        skirmish(started=False)
        .sheet("pilot", scores=(10, 20, 10, 10, 10, 10))
        .add("eel", "wild", (0, 90))
    )
    game.set("their-pilot", "hp", 0).do("roll-initiative", dice="d20: 3; d20: 9; d20: 10")
    assert [(t.id, t.initiative) for t in game.state.order] == [
        ("eel", 12),
        ("theirs", 9),
        ("ours", 8),
    ]


def test_ties_go_to_the_higher_bonus_then_to_whoever_joined_first():
    game = skirmish(started=False).add("eel", "wild", (0, 90), replace(PERSON, scores=(16,) * 6))
    game.add("moth", "wild", (0, 200), replace(PERSON, scores=(10,) * 6))
    game.do("roll-initiative", dice="d20: 10; d20: 10; d20: 9; d20: 12")
    game.do("add-ship", dice="d20: 12", design=STOCK["wren"], side="them", to=place(0, 900))
    assert order(game)[:4] == ["eel", "ours", "theirs", "moth"]


def test_the_company_and_its_boarders_act_in_any_order_within_the_ships_turn():
    game = skirmish().put("navigator", "theirs", 0, 9, 4)
    game.do("dash", "gunner").do("dodge", "navigator").walk("gunner", "ours", 0, 10, 1)
    game.refused("isn’t their-gunner’s turn", "dash", "their-gunner")
    game.turn_to("theirs").refused("isn’t navigator’s turn", "dash", "navigator")


def test_the_gm_can_give_any_creature_its_own_place():
    game = (
        skirmish()
        .do("set-initiative", target="gunner", initiative=15)
        .refused("turn", "dash", "gunner")
    )
    assert game.turn_to("gunner").do("end-turn", "gunner").state.turn == "theirs"


def test_the_turn_ends_when_each_able_seated_character_has_ended_theirs():
    seats = dict.fromkeys(("captain", "gunner", "navigator", "their-gunner"), Seat())
    game = skirmish(table=Table(seats)).hire("wheel", "standard").set("navigator", "hp", 0).steady()
    assert (
        game.do("end-turn", "captain").refused("turn is over", "dash", "captain").state.turn
        == "ours"
    )
    assert game.do("end-turn", "gunner").state.turn == "theirs"


def test_before_initiative_everyone_moves_freely_and_nobody_fights():
    game = (
        skirmish(500, started=False)
        .walk("gunner", "ours", 1, 0, 5)
        .do("sail", "pilot", heading=0, feet=300)
    )
    game.walk("their-gunner", "theirs", 1, 0, 5).refused(
        "initiative", "use", "captain", power="Bow", targets=["theirs"]
    )
    game.do("roll-initiative", dice="d20: 20; d20: 1").do("sail", "pilot", heading=0, feet=40)
    assert (game.feet("ours", "theirs"), conditions.movement_left(game["gunner"])) == (160, 30)


def test_a_sheets_own_bonus_adds_to_its_dexterity():
    game = skirmish(started=False).sheet("pilot", scores=(10, 14, 10, 10, 10, 10), initiative=5)
    game.set("their-pilot", "hp", 0).do("roll-initiative", dice="d20: 3; d20: 9")
    assert [(t.id, t.initiative) for t in game.state.order] == [("ours", 10), ("theirs", 9)]
