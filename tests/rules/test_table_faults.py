"""Faults that players report in other tabletops, as far as they are the engine's to prevent."""

import copy

import pytest
from msgspec.structs import replace

from combat.rules.sheets import Defence
from combat.rules.ships import posts
from tests.rules.skirmish import CUTTER, PERSON, SWORD, hurts, place, skirmish


def test_riders_keep_their_squares_through_eighty_turns_and_a_move():
    game = skirmish().put("their-gunner", "ours", 0, 9, 3)
    before = {key: creature.place for key, creature in game.state.creatures.items()}
    for turn in range(1, 81):
        game.do("sail", "pilot", heading=turn % 8)
    game.do("sail", "pilot", heading=0, feet=40)
    assert {key: creature.place for key, creature in game.state.creatures.items()} == before
    assert (game["ours"].x, game["ours"].y) == (40, 0)


@pytest.mark.parametrize(
    ("removed", "turn"), [("eel", "theirs"), ("theirs", "eel"), ("ours", "theirs")]
)
def test_turn_order_survives_a_removal(removed, turn):
    game = skirmish().add("eel", "wild", (0, 90)).turn_to("theirs").do("remove", targets=[removed])
    assert (game.state.turn, game.state.round) == (turn, 1)


def test_turn_events_do_not_fire_again_in_mid_turn():
    game = (
        skirmish()
        .hire("ballista", "standard")
        .turn_to("ours")
        .do("offensive", "pilot", "d20: 20")
        .do("jam", "pilot")
    )
    before = game["ours"], game["pilot"]
    game.do("add-creature", dice="d20: 20", sheet=PERSON, side="wild", to=place("ours", 0, 9, 3))
    game.do("set-initiative", target="ours", initiative=3).do(
        "set-initiative", target="theirs", initiative=30
    )
    assert (game.state.turn, game.state.round, game["ours"], game["pilot"]) == ("ours", 2, *before)


def test_temporary_hp_go_first():
    gunner = (
        skirmish()
        .set("gunner", "hp", 6)
        .set("gunner", "temporary", 7)
        .inflict("gunner", 4)["gunner"]
    )
    assert (gunner.hp, gunner.temporary) == (6, 3)


@pytest.mark.parametrize(("face", "linked"), [(13, True), (12, False)])
def test_concentration_counts_damage_to_temporary_hp(face, linked):
    game = skirmish().set("pilot", "temporary", 30).inflict("pilot", 30, dice=f"d20: {face}")
    assert (game.hp("pilot"), game["ours"].linked) == (40, linked)


@pytest.mark.parametrize(("source", "taken"), [({}, 5), ({"magical": True}, 10), ({"slot": 1}, 10)])
def test_qualified_resistance_stops_a_plain_sword_and_not_a_spell(source, taken):
    wraith = replace(PERSON, defences=(Defence("resistance", "slashing", nonmagical=True),))
    game = skirmish().add("wraith", "them", ("ours", 1, 6, 2), wraith)
    blade = replace(SWORD, damage=hurts(0, 6, "slashing", 10), **source)
    assert (
        40 - game.do("use", "mechanic", "d20: 15", power=blade, targets=["wraith"]).hp("wraith")
        == taken
    )


def test_a_copy_shares_no_crew_damage_or_effect():
    game = (
        skirmish()
        .hire("ballista", "standard")
        .inflict("ours", 50)
        .inflict("ballista1", 5)
        .do("offensive", "pilot", "d20: 20")
    )
    old = set(game.state.creatures)
    game.do("duplicate", dice="d20: 1", targets=["ours"], to=place(0, 300))
    twin = list(game.state.ships.values())[-1]
    [hand] = [c for c in game.state.aboard(twin) if c.name == "ballista1"]
    assert (game.hp(twin.id), twin.effects, hand.hp) == (400, (), 11)
    assert old.isdisjoint(c.id for c in game.state.aboard(twin))
    game.inflict(twin.id, 7).inflict(hand.id, 11)
    assert (game.hp("ours"), game.hp("ballista1")) == (350, 6)


def test_a_nameless_crew_fires_with_its_bonus():
    crewed = replace(
        CUTTER,
        stations=tuple(replace(s, crew=("specialized",) * s.fitting.crew) for s in CUTTER.stations),
    )
    game = skirmish().do(
        "add-ship", dice="d20: 1", design=crewed, side="them", to=place(0, 100), heading=0
    )
    raider = list(game.state.ships.values())[-1]
    gunner = posts.officer(game.turn_to(raider.id).steady().state, raider, "gunner")
    assert (
        game.rolls("fire", gunner.id, weapon="ballista", target="ours", commanded=True).bonus == 4
    )


def test_nothing_leaks_by_the_absence_of_a_hidden_creature():
    clear = skirmish().add("thug", "them", ("ours", 0, 5, 3))
    haunted = copy.copy(clear).add("ghost", "them", ("ours", 0, 5, 2), hidden=True)
    for op, inputs in (
        ("walk", {"to": place("ours", 0, 5, 2)}),
        ("use", {"power": "Bow", "targets": ["thug"]}),
    ):
        assert haunted.preview(op, "captain", **inputs) == clear.preview(op, "captain", **inputs)
    assert haunted.ac_met("captain", "Bow", "thug") == 14
    assert haunted.walk("captain", "ours", 0, 5, 2)["captain"].spent.feet == 10
