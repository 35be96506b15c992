"""What a side may not know changes nothing that it is shown or told."""

import random

import msgspec
import pytest
from msgspec.structs import replace

from combat.content.sample import sample_battle
from combat.rules import log
from combat.rules.state import Body
from combat.rules.view import reveals, seen
from tests.rules.game import Game
from tests.rules.hidden_facts import PARTY, SECRETS, a_stowaway, with_secrets

pytestmark = pytest.mark.rule("sight")


@pytest.fixture
def game():
    return Game(sample_battle()).do("roll-initiative", dice="d20: 20; d20: 1")


def told(game, audience=PARTY):
    entries = (log.told(entry, audience) for entry in game.log)
    return msgspec.json.encode([entry for entry in entries if entry]).decode()


@pytest.mark.parametrize("secret", SECRETS)
def test_a_hidden_fact_leaves_the_view_as_it_was(game, secret):
    changed = secret(game.state, random.Random(1))
    assert changed != game.state
    assert seen(changed, PARTY) == seen(game.state, PARTY)


@pytest.mark.parametrize("seed", range(25))
def test_any_mix_of_hidden_facts_leaves_the_view_as_it_was(game, seed):
    assert seen(with_secrets(game.state, random.Random(seed)), PARTY) == seen(game.state, PARTY)


def test_the_log_of_a_shot_omits_unscanned_numbers_and_the_victims_die(game):
    game.do("hold-course", "sefa", "d20: 20")
    game.do("set-number", target="grudge", number="ac", value=13)
    hull, aboard = game.hp("grudge"), len(game.state.aboard(game["grudge"]))
    dice = f"d20: 19; 3d10: 1 1 2; d100: 25; d{aboard}: {aboard}"
    game.do("fire", "tamsin", dice, weapon="w1", target="grudge")
    for secret in ("AC 13", f"{hull} → {hull - 4}", f"d{aboard}"):
        assert secret in told(game, None)
        assert secret not in told(game)
    assert "takes 4" in told(game)


def test_a_hidden_monster_leaves_no_gap_in_the_order(game):
    game.state = a_stowaway(game.state, random.Random(0))
    game.do("set-initiative", target="stowaway", initiative=10)
    game.do("next-turn", dice="d20: 20")
    assert game.state.turn == "stowaway"
    assert "Crew" not in told(game)
    view = game.view("party")
    assert ([turn.id for turn in view.order], view.turn) == (["heron", "grudge"], "heron")


@pytest.mark.parametrize(
    ("op", "inputs"),
    [
        ("set-number", {"target": "grudge", "number": "charges", "value": 3}),
        ("set-number", {"target": "morrow", "number": "hp", "value": 9}),
        ("set-temperament", {"target": "grudge", "temperament": "cautious"}),
        ("put", {"targets": ["stowaway"], "to": {"ship": "heron", "deck": 0, "x": 9, "y": 2}}),
        ("add-effect", {"targets": ["stowaway"], "effect": {"name": "Angry"}}),
        ("remove", {"targets": ["stowaway"], "force": True}),
        ("add-body", {"to": {"ship": "", "deck": 0, "x": 0, "y": 500}, "hidden": True}),
    ],
)
def test_a_step_that_changes_only_hidden_facts_tells_the_party_nothing(game, op, inputs):
    game.state = a_stowaway(game.state, random.Random(0))
    before = game.view("party")
    game.do(op, **inputs)
    assert (game.view("party"), told(game)) == (before, "[]")


def test_sailing_into_something_hidden_finds_it_rather_than_being_refused(game):
    bow = game.view("party").ships["heron"].x + 65
    game.state = replace(game.state, bodies={"rock": Body("rock", "Rock", bow + 30, 0, 20, True)})
    before = game.view("party")
    game.do("sail", "sefa", heading=0, feet=30)
    assert game["heron"].x == pytest.approx(10)
    assert reveals(before, game.view("party"))


def test_those_who_watch_two_sides_know_only_what_both_do(game):
    view = seen(game.state, frozenset({"party", "pirates"}))
    assert all(piece.veiled for piece in (*view.ships.values(), *view.creatures.values()))
    assert {"sefa", "vesk"}.isdisjoint(view.creatures)
    assert not seen(game.state, frozenset()).ships
