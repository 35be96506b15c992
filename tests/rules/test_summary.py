"""A side's summary has all that it saw leave the battle, and nothing that it never saw."""

import random

import pytest

from combat.content.sample import sample_battle
from combat.rules.fighting.dying import killed
from combat.rules.summary import summarise
from tests.rules.hidden_facts import PARTY, with_secrets
from tests.rules.skirmish import Skirmish, skirmish

pytestmark = pytest.mark.rule("sight")
US = frozenset({"us"})


def bloodied(**options):
    """Their Captain is dead on the open deck, and their Mechanic out of sight below."""
    game = skirmish(**options)
    game.state = game.state.having(killed(game["their-captain"]), killed(game["their-mechanic"]))
    return game


def listed(game, audience=US):
    summary = summarise(game.state, audience)
    return {ship.name: ship.fate for ship in summary.ships}, [c.id for c in summary.fallen]


def breaks_up(game):
    return game.do("set-fate", target="theirs", fate="breaks up")


def jams_away(game):
    return game.edit("theirs", jamming=9).turn_to("theirs")


@pytest.mark.parametrize(("leaves", "fate"), [(breaks_up, "breaks up"), (jams_away, "jammed away")])
def test_an_enemy_that_has_left_is_listed_with_the_dead_that_were_seen(leaves, fate):
    game = leaves(bloodied())
    assert listed(game) == ({"Ours": "", "Theirs": fate}, ["their-captain"])
    assert listed(game, frozenset({"us", "them"}))[0]["Theirs"] == fate
    assert summarise(game.state, US).ships[1].figures is None


def test_her_numbers_are_given_if_they_were_open():
    game = breaks_up(bloodied(open_numbers=True).set("theirs", "hp", 0))
    theirs = summarise(game.state, US).ships[1]
    assert (theirs.status, theirs.figures.hp, theirs.figures.most_hp) == ("Wrecked", 0, 400)
    assert listed(game)[1] == ["their-captain", "their-mechanic"]  # a wreck hides nobody


@pytest.mark.parametrize("unseen", [{"hidden": True}, {"x": 50_000}])
def test_one_that_left_unseen_is_never_listed(unseen):
    game = bloodied().edit("theirs", **unseen).do("remove", targets=["theirs"])
    assert listed(game.edit("ours", x=49_900)) == ({"Ours": ""}, [])


def test_a_side_that_leaves_keeps_what_it_saw_and_learns_no_more():
    game = bloodied(started=False).do("remove", targets=["ours"])
    before = summarise(game.state, US)
    assert listed(game) == ({"Ours": "", "Theirs": ""}, ["their-captain"])
    assert summarise(breaks_up(game.set("theirs", "hp", 0)).state, US) == before


@pytest.mark.parametrize("seed", range(10))
def test_hidden_facts_never_change_what_is_remembered(seed):
    states = sample_battle(), with_secrets(sample_battle(), random.Random(seed))
    gone = [Skirmish(state).do("remove", targets=[*state.ships][1:]).state for state in states]
    assert summarise(gone[0], PARTY) == summarise(gone[1], PARTY)
