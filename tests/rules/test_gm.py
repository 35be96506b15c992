"""The GM is never blocked, and nobody else can do what the GM does."""

import pytest
from msgspec.structs import replace

from combat.rules import engine, log
from combat.rules.errors import Refusal
from combat.rules.modifiers import Modifier
from combat.rules.questions import Sender
from combat.rules.terms import Roll
from tests.rules.game import FixedDice, command
from tests.rules.skirmish import CASTER, PERSON, place, skirmish


def named(game, name):
    return next(
        piece
        for piece in (*game.state.ships.values(), *game.state.creatures.values())
        if piece.name == name
    )


def test_a_player_runs_only_their_own_seats_and_pushes_nothing_through():
    game, player = skirmish(), Sender(seats=frozenset({"gunner"}))
    for action in (
        command("dash", "captain"),
        command("dash", "gunner", force=True),
        command("next-turn"),
        command("remove", targets=["theirs"]),
    ):
        with pytest.raises(Refusal, match=r"isn’t yours|Only the GM"):
            engine.run(game.state, "c", action, player, game.table, FixedDice(""))


def test_a_refused_action_can_be_pushed_through():
    game = skirmish(600).do(
        "fire",
        "their-gunner",
        "2d20: 15 15; 3d10: 1 1 1; d100: 99",
        weapon="ballista",
        target="ours",
        force=True,
    )
    assert (game.hp("ours"), "pushes" in log.plain(game.log[0].text)) == (397, True)


def test_advantage_and_cover_are_overruled_for_one_roll():
    game = skirmish(20).do("overrule", target="gunner", advantage=2, cover=1)
    assert game.shoot("their-captain", "3d20: 1 11 2; 3d10: 1 1 1").verdict == "Hit"
    assert game.shoot("their-captain", "d20: 11").verdict == "Miss"


def test_creatures_are_added_side_by_side_with_turns_of_their_own():
    game = skirmish().do(
        "add-creature",
        dice="d20: 1; d20: 2",
        sheet=PERSON,
        side="Eels",
        to=place("ours", 0, 9, 3),
        count=2,
    )
    first, second = named(game, "Someone 1"), named(game, "Someone 2")
    assert game.feet(first.id, second.id) == 5
    assert [turn.id for turn in game.state.order] == ["ours", "theirs", second.id, first.id]


def test_ships_moved_together_keep_station_and_carry_those_selected_aboard():
    game = skirmish().do("put", targets=["ours", "theirs", "gunner"], to=place(180, 0))
    assert (game["ours"].x, game["ours"].y, game["theirs"].x) == (180, 0, 360)
    assert game["gunner"].place == place("ours", 0, 11, 1)


def test_a_ship_is_never_put_on_top_of_another():
    game = skirmish().put("ours", 180, 0)
    assert (game["ours"].x, abs(game["ours"].y)) == (180, 30)


def test_a_ship_changes_side_with_its_company_and_a_turncoat_joins_the_other_crew():
    game = skirmish().do("change-side", targets=["their-gunner"], side="us")
    game.do("dash", "their-gunner").do("change-side", targets=["theirs"], side="wild")
    assert [game[key].side for key in ("theirs", "their-captain", "their-gunner")] == [
        "wild",
        "wild",
        "us",
    ]


def test_a_removed_ship_takes_those_aboard_and_leaves_its_boarders_a_turn():
    game = (
        skirmish()
        .put("their-gunner", "ours", 0, 9, 3)
        .put("captain", "theirs", 0, 9, 3)
        .do("remove", targets=["theirs"])
    )
    assert {"captain", "their-pilot"}.isdisjoint(game.state.creatures)
    game.turn_to("their-gunner").do("dash", "their-gunner")


def test_any_effect_is_added_for_some_rounds_or_ended():
    game = (
        skirmish()
        .afflict("gunner", "blinded", rounds=2)
        .afflict("ours", modifiers=[Modifier("speed", amount=Roll(bonus=5))])
    )
    assert (game.speed(), game.end_effect("ours", "Afflicted").speed()) == (
        45,
        40,
    )
    assert [game.turn_to("ours").effects("gunner") for _ in range(2)] == [{"Afflicted"}, set()]


def test_the_dead_can_be_brought_back_and_a_mended_core_can_explode_again():
    game = skirmish().inflict("gunner", 99).set("gunner", "hp", 5).do("dash", "gunner")
    game.set("theirs", "charges", 0).set("theirs.core", "hp", 0).set("theirs.core", "hp", 50).set(
        "theirs", "charges", 1
    )
    assert game.play("set-number", target="theirs.core", number="hp", value=0).hp("theirs") == 399


def test_a_changed_sheet_keeps_wounds_and_spent_slots():
    game = skirmish().inflict("mechanic", 10).do("heroism", "mechanic")
    game.do("update-sheet", target="mechanic", sheet=replace(CASTER, hp=50, slots=(4, 3, 3)))
    assert (game.hp("mechanic"), game["mechanic"].slots) == (40, (3, 3, 3))


def test_a_body_overlaps_no_hull_and_can_be_moved_and_removed():
    game = (
        skirmish()
        .refused("would overlap Ours", "add-body", to=place(50, 0), radius=15)
        .do("add-body", to=place(90, 0))
    )
    [rock] = game.state.bodies
    game.armed().refused("in the way", "fire", "gunner", weapon="ballista", target="theirs")
    assert game.put(rock, 90, 100).shot().edge == 0
    assert game.do("remove", targets=[rock]).state.bodies == {}


@pytest.mark.parametrize("station", ["theirs.wheel", "theirs.ballista"])
def test_a_stations_ac_and_most_hp_can_be_typed_over_in_secret(station):
    game = skirmish(gap=20)
    before = game.view("us")
    game.set(station, "ac", 9).set(station, "most hp", 20)
    assert (game.hp(station), game.shows(station), game.view("us")) == (20, "Sound", before)
    game.shoot(station, "d20: 9; 3d10: 3 3 4")  # 14, against AC 9 and three-quarters cover
    assert (game.hp(station), game.shows(station)) == (10, "Damaged")
