"""Pieces that share a name are told apart, but only from those that the reader can see."""

import pytest

from combat.rules import log
from combat.rules.contacts import target_choices
from combat.rules.names import shown_name
from combat.rules.sheets import Save
from tests.rules.skirmish import skirmish

US, THEM = frozenset({"us"}), frozenset({"them"})


@pytest.fixture
def game():
    return skirmish().edit("gunner", name="Hand").edit("their-gunner", name="Hand")


def line(game, audience):
    return log.plain(log.told(game.log[0], audience).text)


def test_the_log_and_the_list_of_targets_say_whose(game):
    game.steady().play("use", "gunner", power="Bow", targets=["their-gunner"])
    for audience in (None, US, THEM, US | THEM):
        assert line(game, audience) == "Ours’ Hand’s Bow at Theirs’ Hand"
    assert target_choices(game.view("us"), game["captain"])["their-gunner"] == "Theirs’ Hand"


def test_a_save_says_whose(game):
    game.inflict("their-gunner", 1, dice="d20: 1", save=Save("dex", 10))
    labels = [row.label for row in log.told(game.log[0], US).rows]
    assert "Theirs’ Hand’s Dexterity save" in labels


@pytest.mark.rule("sight")
@pytest.mark.parametrize("unseen", ["hidden", "below"])
def test_a_namesake_that_a_side_cannot_see_changes_nothing_for_it(game, unseen):
    if unseen == "hidden":
        game.edit("their-gunner", hidden=True)
    else:
        game.put("their-gunner", "theirs", 1, 0, 0)
    game.do("drop-prone", "gunner")
    assert line(game, None) == line(game, THEM) == "Ours’ Hand drops prone"
    assert line(game, US) == line(game, US | THEM) == "Hand drops prone"
    assert shown_name(game.view("us"), game["gunner"]) == "Hand"
    game.inflict("gunner", 1, dice="d20: 1", save=Save("dex", 10))
    assert "Ours" not in str(log.told(game.log[0], US))


def test_shipmates_are_numbered_and_a_hidden_one_leaves_no_gap(game):
    game.edit("their-gunner", name="Other").edit("captain", name="Other", hidden=True)
    game.edit("navigator", name="Hand")
    assert [shown_name(game.state, game[key]) for key in ("navigator", "gunner")] == [
        "Hand (1)",
        "Hand (2)",
    ]
    game.edit("captain", name="Hand")
    assert shown_name(game.state, game["gunner"]) == "Hand (3)"
    assert shown_name(game.view("them"), game["gunner"]) == "Hand (2)"


def test_ships_of_one_name_and_their_parts_go_by_their_sides(game):
    game.edit("ours", name="Wren").edit("theirs", name="Wren")
    choices = target_choices(game.state, game["captain"])
    assert [choices[key] for key in ("theirs", "theirs.ballista", "their-gunner")] == [
        "them’s Wren’s hull",
        "them’s Wren’s Port ballista",
        "them’s Hand",
    ]
