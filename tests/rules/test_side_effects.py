"""Each change that a side can see has a line in its log, though no action wrote one."""

import pytest

from combat.rules.log import plain, told
from combat.rules.questions import Seat, Table
from tests.rules.skirmish import skirmish


def lines(game, side):
    entries = (told(entry, frozenset({game[side].side})) for entry in game.log)
    return [plain(entry.text) for entry in entries if entry]


@pytest.mark.rule("durations")
def test_an_effect_that_runs_out_is_logged_once_for_all_who_bore_it():
    game = skirmish().do(
        "add-effect", targets=["gunner", "captain"], effect={"name": "Bless", "rounds": 1}
    )
    said = [line for _ in range(2) for line in lines(game.steady().do("next-turn"), "ours")]
    names = f"{game['captain'].name}, {game['gunner'].name}"
    assert [line for line in said if "Bless" in line] == [f"Bless ends on {names}"]


@pytest.mark.rule("sight")
def test_a_ship_is_seen_to_surge_though_her_mechanic_is_not():
    game = skirmish(table=Table({"their-gunner": Seat()}))
    game.do("show", targets=["mechanic"], show="hidden").do("thrust", "mechanic", "d20: 10")
    assert lines(game, "theirs") == [f"Thrust is on {game['ours'].name}"]


@pytest.mark.rule("sight")
def test_an_unseen_bearer_is_left_out():
    game = skirmish().do("show", targets=["their-gunner"], show="hidden")
    game.do("add-effect", targets=["their-gunner"], effect={"name": "Bless", "rounds": 1})
    said = [line for _ in range(2) for line in lines(game.steady().do("next-turn"), "ours")]
    assert not game["their-gunner"].effects
    assert not [line for line in said if "Bless" in line]


def test_a_boarder_who_is_removed_with_a_ship_is_named():
    game = skirmish().add("boarder", "us", ("theirs", 0, 9, 4)).do("remove", targets=["theirs"])
    assert "The GM removes boarder" in lines(game, "ours")


def test_the_gm_reads_of_what_no_player_can_see():
    game = skirmish().do("show", targets=["their-gunner"], show="hidden")
    game.do("add-effect", targets=["their-gunner"], effect={"name": "Bless", "rounds": 1})
    said = [plain(entry.text) for _ in range(2) for entry in game.steady().do("next-turn").log]
    assert "Bless ends on their-gunner" in said
