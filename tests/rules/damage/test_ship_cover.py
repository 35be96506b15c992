import pytest

from combat.rules.sheets import Power, Save
from tests.rules.skirmish import hurts, place, skirmish

pytestmark = pytest.mark.rule("ship-cover")


@pytest.mark.parametrize(
    ("hp", "above", "below"), [(200, 0, 5), (101, 0, 5), (100, 0, 2), (1, 0, 2), (0, 0, 0)]
)
def test_cover_falls_away_with_the_hull(hp, above, below):
    game = skirmish().set("theirs", "hp", hp).put("their-navigator", "theirs", 0, 15, 4)
    met = [
        game.ac_met("captain", "Bow", key) for key in ("theirs", "their-navigator", "their-pilot")
    ]
    assert met == [15, 14 + above, 14 + below]


def test_above_half_the_deck_has_three_quarters_and_below_cannot_be_targeted():
    game = skirmish().set("theirs", "hp", 201).steady()
    met = [
        game.ac_met("captain", "Bow", key) for key in ("theirs", "their-navigator", "theirs.fins")
    ]
    assert met == [15, 19, 20]
    game.refused("isn.t there", "use", "captain", power="Bow", targets=["their-pilot"])
    game.refused("no such station", "use", "captain", power="Bow", targets=["theirs.core"])


def test_the_rail_is_no_cover_from_melee():
    game = skirmish().add("eel", "wild", (-12, 20))
    assert game.turn_to("eel").ac_met("eel", "Sword", "navigator") == 14


def test_aboard_only_deck_cover_applies():
    game = skirmish().add("thug", "them", ("ours", 0, 5, 3))
    assert game.ac_met("captain", "Bow", "thug") == 14
    assert game.add("cook", "us", ("ours", 0, 5, 2)).ac_met("captain", "Bow", "thug") == 16
    assert game.afflict("cook", "prone").ac_met("captain", "Bow", "thug") == 14


def test_the_better_of_hull_and_deck_cover_applies():
    game = skirmish().put("captain", "ours", 0, 15, 1).add("hand", "them", ("theirs", 0, 9, 4))
    game.add("shield", "them", ("theirs", 0, 10, 4))
    assert game.ac_met("captain", "Bow", "hand") == 19
    assert game.set("theirs", "hp", 200).ac_met("captain", "Bow", "hand") == 16


@pytest.mark.parametrize(("ability", "bonus"), [("dex", 7), ("con", 2)])
def test_it_adds_to_dexterity_saves_against_ranged_effects(ability, bonus):
    flame = Power("Flame", "action", save=Save(ability, 15), range=300, damage=hurts(1, 8, "fire"))
    assert skirmish().attack("captain", flame, "their-captain").bonus == bonus


def test_decks_have_total_cover_from_each_other():
    game = skirmish().add("thug", "them", ("ours", 1, 5, 0))
    game.refused("another deck", "use", "captain", power="Bow", targets=["thug"])


def test_a_creature_below_shoots_out_only_once_the_hull_is_damaged():
    game = (
        skirmish()
        .steady()
        .refused("no gun port", "use", "mechanic", power="Bow", targets=["theirs"])
    )
    assert game.set("ours", "hp", 200).ac_met("mechanic", "Bow", "theirs") == 15


def test_a_body_blocks_a_shot_and_another_ship_does_not():
    game = skirmish().add("eel", "wild", (260, 0)).steady()
    assert game.ac_met("captain", "Bow", "eel") == 14
    game.do("add-body", to=place(90, 0), radius=30)
    game.refused("Asteroid is in the way", "use", "captain", power="Bow", targets=["eel"])
