"""The autopilot weighs what a move would provoke."""

import random

import pytest
from msgspec.structs import replace

from combat.autopilot import wording
from combat.autopilot.matchup import matchup
from combat.content.sample import sample_battle
from combat.content.ships import STOCK
from combat.rules import engine
from combat.rules.geometry.decks import layout
from combat.rules.moving import muster
from combat.rules.questions import Answer, Sender, Table
from combat.rules.sheets import Power, Sheet
from combat.rules.state import Place
from combat.rules.terms import Damage, Roll
from tests.autopilot.scenes import actions, changed, drafted, started

pytestmark = pytest.mark.rule("fifth-edition")
CLAW = Power("Claw", to_hit=4, reach=5, damage=(Damage(Roll(1, 8), "slashing"),))


def beside(state, key, *others):
    for other in others:
        place = muster.place_near(state, state.creatures[other], state.creatures[key].place)
        state = changed(state, other, place=place)
    return state


def morrow_amidships():
    """Grudge's Captain has left his Wheel empty."""
    state = sample_battle()
    place = muster.place_near(state, state.creatures["morrow"], Place("grudge", 0, 9, 1))
    return changed(state, "morrow", place=place, temperament="aggressive")


def by(state, actor):
    return [action for action in actions(state) if action.actor == actor]


def opportunity_attacks(state):
    """How many the drafted turn really draws."""
    count = 0
    for action in actions(state):
        if not engine.why_not(state, action):
            sender = Sender(seats=frozenset({action.actor}))
            outcome = engine.run(state, "", action, sender, Table(), lambda sides: 1)
            while outcome.pending:
                outcome = engine.resume(state, outcome.pending, Answer(), Table(), lambda _: 1)
            state, count = outcome.state, count + str(outcome.log).count("opportunity attack")
    return count


def test_an_officer_in_melee_stays_and_fights_though_his_post_is_empty():
    free = started(morrow_amidships(), "grudge")
    assert by(free, "morrow")[0].slug() == "walk"
    pinned = started(beside(morrow_amidships(), "morrow", "isolde", "brannock", "quill"), "grudge")
    assert {action.slug() for action in by(pinned, "morrow")} == {"use"}
    assert opportunity_attacks(pinned) == 0


def chased(hp, temperament):
    """A flyer in open space, within reach of three that hunt it."""
    state = matchup(STOCK["wren"], Sheet("Moth", hp=hp, fly=60, powers=(CLAW,)), feet=200)
    moth = replace(state.creatures["beast0"], temperament=temperament)
    hunters = [
        replace(
            muster.enlist(f"hunter{n}", Sheet("Hunter", fly=30, powers=(CLAW,)), "ours"),
            place=replace(moth.place, x=moth.place.x - 5, y=moth.place.y + n),
        )
        for n in range(3)
    ]
    return started(state.having(moth, *hunters), "beast0")


def test_a_frail_monster_disengages_before_it_flees():
    state = chased(20, "fleeing")
    assert [action.slug() for action in actions(state)] == ["disengage", "walk"]
    assert opportunity_attacks(state) == 0
    [line] = drafted(state).lines
    assert wording.of_line(line) == ("Moth", "disengages and moves", "60 ft")


def test_a_tough_monster_takes_the_blows_and_its_draft_counts_them():
    state = chased(400, "fleeing")
    assert [action.slug() for action in actions(state)] == ["dash", "walk"]
    assert opportunity_attacks(state) == 3
    [line] = drafted(state).lines
    assert wording.of_line(line).figures == "120 ft · 3 opportunity attacks"


@pytest.mark.parametrize("seed", range(6))
def test_crew_never_run_past_a_boarder(seed):
    """One blow could fell them."""
    state = sample_battle()
    squares = sorted(layout(STOCK["grudge"]).decks[0].squares)
    for key, square in zip(
        ("isolde", "brannock", "quill"), random.Random(seed).sample(squares, 3), strict=True
    ):
        place = muster.place_near(state, state.creatures[key], Place("grudge", 0, *square))
        state = changed(state, key, place=place)
    state = started(changed(state, "grudge", temperament="cautious", y=-900), "grudge")
    assert actions(state, "walk")
    assert opportunity_attacks(state) == 0
