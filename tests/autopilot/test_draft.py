import random

import pytest
from msgspec.structs import replace

from combat.autopilot import attacks, turn, wording
from combat.autopilot.alternatives import alternatives
from combat.autopilot.trial import UNATTENDED, unattended
from combat.content.sample import sample_battle
from combat.rules import engine
from combat.rules.actions.manoeuvres import Defensive
from combat.rules.actions.powers import Use
from combat.rules.actions.spelljammer import Sail
from combat.rules.moving import muster
from combat.rules.questions import Seat, Table
from combat.rules.sheets import Area, Power, Save, Sheet
from combat.rules.state import Place
from combat.rules.terms import Damage, Roll
from combat.rules.view import seen
from tests.autopilot.scenes import OURS, actions, crew_of, drafted, duel, hurt, started
from tests.rules.game import Game
from tests.rules.hidden_facts import with_secrets


@pytest.fixture
def pirates():
    return started(sample_battle(), "grudge")


@pytest.mark.parametrize("seed", range(8))
def test_what_a_side_cant_know_never_changes_its_draft(seed):
    state = started(sample_battle(), "heron")
    assert actions(with_secrets(state, random.Random(seed))) == actions(state)


def test_a_players_character_is_never_run():
    state = started(sample_battle(), "heron")
    table = Table({"isolde": Seat(), "brannock": Seat()})
    assert {action.actor for action in actions(state, table=table)} == {"sefa", "quill", "tamsin"}


def test_the_next_turn_is_drafted_as_it_will_begin(pirates):
    assert actions(started(sample_battle(), "heron"), piece="grudge") == actions(pirates)


def test_a_line_gives_its_cost_and_odds():
    state = started(sample_battle(), "grudge")
    plain = Defensive(actor="vesk", charge=True)
    found = drafted(state, amendments={"captain": None, "manoeuvre": plain})
    [line] = [line for line in found.lines if line.duty == "manoeuvre"]
    bonus = state.creatures["vesk"].sheet.check_bonus("int", "space vehicles")
    chance = 1 - ((19 - bonus) / 20) ** 2
    assert wording.of_line(line) == ("Helm", "tries Defensive", f"DC 20 · {chance:.0%} · 1 charge")


def test_without_its_manoeuvre_the_helm_holds_course_so_that_the_guns_can_fire(pirates):
    found = drafted(pirates, amendments={"manoeuvre": None})
    assert [line.duty for line in found.lines if not line.ticked] == ["manoeuvre"]
    slugs = [step.action.slug() for step in found.steps]
    assert "ram" not in slugs
    assert "hold-course" in slugs
    assert {"fire", "overload"} & set(slugs)


def test_an_edited_course_stands_for_the_whole_move():
    state = duel(feet=700)
    north = Sail(actor=actions(state, "sail")[0].actor, heading=6, feet=10)
    assert actions(state, "sail", amendments={"move": north}) == [north]


def test_every_alternative_is_legal_and_by_the_same_hand(pirates):
    for line in drafted(pirates).lines:
        (_, action), view = line.foreseen[0]
        for other in alternatives(view, action):
            assert (other.actor, engine.why_not(view, other)) == (action.actor, "")
            assert wording.of_action(view, other).does


def test_it_plans_again_when_a_step_is_no_longer_legal():
    state = duel(feet=80)
    [shot] = [s for s in drafted(state).steps if s.duty.startswith("fire")]
    now = [hurt(state, OURS, **{shot.action.weapon: 0})]
    sender, table, played = turn.sender(state, Table()), Table(), []

    def look():
        return seen(now[-1], frozenset({"ours"}))

    for step in turn.following(look, crew_of(state), drafted(state).steps, {}):
        outcome = engine.run(now[-1], "", step.action, sender, table, lambda sides: sides // 2)
        now.append(outcome.state)
        played.append(step.duty)
    [other] = [duty for duty in played if duty.startswith("fire")]
    assert other != shot.duty


def test_an_area_names_who_is_caught_and_which_of_them_are_its_own():
    blast = (Damage(Roll(6, 6), "fire"),)
    breath = Power("Breath", "action", save=Save("dex", 13), area=Area("line", 30), damage=blast)
    state = sample_battle()
    crew = [c for c in state.creatures.values() if c.company == "heron" and c.is_hand]
    row = [muster.enlist("drake", Sheet("Drake", powers=(breath,)), "pirates")]
    row += [*map(state.creature, ("isolde", "quill")), *crew[:2], state.creature("grudge1")]
    adrift = (replace(c, place=Place("", 0, 500 + 5 * n, 500)) for n, c in enumerate(row))
    [line] = drafted(started(state.having(*adrift), "drake")).lines
    assert wording.of_line(line).does == "uses Breath on Isolde, Quill and 2 crew; also hits 1 crew"


@pytest.mark.parametrize(("limit", "value"), [("MOST_STEPS", 1), ("MOST_SECONDS", -1)])
def test_a_long_turn_is_drafted_in_part_and_played_on(pirates, monkeypatch, limit, value):
    whole = [step.action for step in drafted(pirates).steps]
    monkeypatch.setattr(f"combat.autopilot.draft.{limit}", value)
    found, game = drafted(pirates), Game(pirates)
    assert (len(found.steps), found.partial) == (1, True)
    played, crew = [], crew_of(pirates)
    for step in turn.following(lambda: game.view("pirates"), crew, found.steps, {}, partial=True):
        sender = turn.sender(game.state, UNATTENDED)
        state = unattended(game.state)
        game.state = engine.run(state, "", step.action, sender, UNATTENDED, lambda n: n).state
        played.append(step.action)
    assert played[:3] == whole[:3]


def test_only_a_few_of_a_sheets_areas_are_laid_out(monkeypatch):
    spells = [
        Power(f"Blast {n}", "action", range=500, area=Area("sphere", 20), damage=(blast,))
        for n in range(1, 61)
        for blast in [Damage(Roll(n, 6), "fire")]
    ]
    state = duel(theirs=Sheet("Mage", fly=30, powers=tuple(spells)), first="beast0")
    laid, caught = set(), Use.caught
    monkeypatch.setattr(Use, "caught", lambda use, view: laid.add(use) or caught(use, view))
    assert [use.power for use in actions(state, "use")] == ["Blast 60"]
    assert len(laid) <= attacks.MOST_AREAS
