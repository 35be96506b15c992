"""A side with nothing left, or nothing in sight, still has a turn to pass."""

import pytest
from msgspec.structs import replace

from combat.autopilot import turn
from combat.content.creatures import CREATURES
from combat.rules.moving import muster
from combat.rules.state import Place
from combat.rules.view import seen
from tests.autopilot.scenes import actions, changed, crew_of, started, with_monster

MONSTERS = frozenset({"monsters"})


@pytest.mark.parametrize("first", ["beast", "heron"])
def test_nothing_is_drafted_for_a_sides_last_monster_once_it_is_dead(first):
    state = changed(started(with_monster(), first), "beast", hp=0, dead=True)
    assert actions(state, piece="beast") == []


def test_a_monster_that_dies_in_mid_turn_plans_no_more():
    state = started(with_monster(), "beast")
    crew, [first, *_] = crew_of(state), turn.steps(lambda: seen(state, MONSTERS), crew_of(state))
    dead = changed(state, "beast", hp=0, dead=True)
    assert list(turn.following(lambda: seen(dead, MONSTERS), crew, [first], {})) == []


def test_a_band_whose_leader_lies_dead_out_of_sight_takes_nobody_elses_turn():
    state = started(with_monster(), "beast")
    eel = muster.enlist("eel", CREATURES["void-eel"], "monsters", "beast")
    state = state.having(replace(eel, place=Place("", 0, 90_000, 0)))
    state = changed(state, "beast", hp=0, dead=True)
    assert actions(state) == []
    assert list(turn.steps(lambda: seen(state, MONSTERS), crew_of(state))) == []


@pytest.mark.parametrize("key", ["beast", "grudge"])
@pytest.mark.parametrize("hidden", [False, True])
def test_with_no_enemy_in_sight_nobody_moves_or_attacks(key, hidden):
    state = changed(with_monster(), "beast", place=Place("", 0, -(10**6), 0))
    state = changed(changed(state, "grudge", x=10**6), key, hidden=hidden)
    assert not actions(started(state, key), "walk", "sail", "use", "fire")
