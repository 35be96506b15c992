"""The one way that a battle changes: a state and a command in; a new state, or a question, out."""

from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from combat.rules import side_effects, turns
from combat.rules.actions import parse
from combat.rules.actions.base import Action, Deed
from combat.rules.errors import Refusal, require
from combat.rules.fighting import concentration
from combat.rules.log import GM_ONLY, Entry, Word
from combat.rules.moving import walking
from combat.rules.play import Dice, Play
from combat.rules.questions import Answer, Pending, Seat, Sender, Table, Unanswered, check_faces
from combat.rules.state import Battle
from combat.rules.view import seen


class Outcome(NamedTuple):
    """With `pending`, the state is as it was and the log so far is in the question."""

    state: Battle
    log: tuple[Entry, ...] = ()
    pending: Pending | None = None
    rolled: bool = False


def run(
    state: Battle, command_id: str, action: Action, sender: Sender, table: Table, dice: Dice
) -> Outcome:
    """Play an action, or raise a Refusal that tells its sender nothing they may not know."""
    require(action.allows(sender), "That isn’t yours to do.")
    require(sender.gm or not action.force, "Only the GM can push an action through.")
    _verify(state, action, sender)
    return _play(Play(state, command_id, sender, table, dice), action)


def resume(state: Battle, pending: Pending, answer: Answer, table: Table, dice: Dice) -> Outcome:
    """Run a stopped command again from the same state, with one more answer."""
    question = pending.question
    if answer.faces:
        check_faces(question.dice, answer.faces)
    require(answer.choice in ("", *question.choices), "That isn’t one of the choices.")
    answers = (*pending.answers, Answer(answer.faces, answer.choice, typed=bool(answer.faces)))
    play = Play(state, pending.command_id, pending.sender, table, dice, answers)
    try:
        return _play(play, parse(pending.action))
    except Refusal as refusal:
        # The answer was good, so the question closes even though the action comes to nothing.
        side = frozenset({state.creature(question.who).side})
        why = Entry((Word(str(refusal)),), sides=side)
        return Outcome(state, (*cancelled(state, pending), why))


def cancelled(state: Battle, pending: Pending) -> tuple[Entry, ...]:
    """The log of a command that will never finish: its rolls so far, for all who saw them."""
    asked = state.creatures.get(pending.question.who)
    shown = frozenset({asked.side}) if asked else GM_ONLY
    log = pending.log
    # It stays hidden, so only whoever was being asked has seen it act.
    if (actor := state.creatures.get(pending.action.get("actor", ""))) and actor.hidden:
        log = tuple(replace(e, sides=shown if e.sides is None else e.sides & shown) for e in log)
    readers = [entry.sides for entry in log]
    readers.append(GM_ONLY if asked and asked.hidden else shown)
    sides = None if None in readers else GM_ONLY.union(*filter(None, readers))
    so_far = (replace(e, verdict="Cancelled", success=False, shot=()) for e in log)
    words = (Word("That was cancelled before it finished, so none of it takes effect."),)
    return (*so_far, Entry(words, sides=sides)) if log else ()


def ask_again(before: Battle, after: Battle, pending: Pending, table: Table) -> Pending | None:
    """A stopped command, carried over to a state that has been edited under it.

    None if the edit makes it illegal, or changes what has been rolled or what that came to.
    """
    if (before.round, before.turn) != (after.round, after.turn):
        return None
    if (who := pending.question.who) in table.seats:  # still asked, whatever they now prefer
        table = replace(table, seats=table.seats | {who: Seat(own_dice=True)})
    replays = []
    try:
        action = parse(pending.action)
        _verify(after, action, pending.sender)
        _rehearse(after, action, pending)
        for state in before, after:
            play = Play(state, pending.command_id, pending.sender, table, _unused, pending.answers)
            again = _play(play, action).pending
            replays.append(again and _course(play, again))
    except Refusal:
        return None
    unchanged = again and again.answers == pending.answers and replays[0] == replays[1]
    return again if unchanged else None


def _verify(state: Battle, action: Action, sender: Sender) -> None:
    if action.force:
        action.check_limits(state)
    else:
        action.verify(known_to(state, action, sender))


def _rehearse(state: Battle, action: Action, pending: Pending) -> None:
    """Play to the end, asking nobody: what comes after the question may be refused too."""
    everyone = replace(pending.sender, seats=frozenset(state.creatures), automatic=True)
    table = Table(keeps_log=False)
    _play(Play(state, pending.command_id, everyone, table, _unused, pending.answers), action)


def _unused(sides: int) -> int:
    """For a replay, whose fresh rolls are thrown away."""
    return sides


def _course(play: Play, pending: Pending) -> object:
    """Who has rolled what, how it went, and who is asked next."""
    rolls = [row.total for entry in pending.log for row in entry.rows if row.dice]
    verdicts = [entry.verdict for entry in pending.log if entry.verdict]
    return play.asked[: len(pending.answers)], rolls, verdicts, pending.question.who


def known_to(state: Battle, action: Action, sender: Sender) -> Battle:
    if sender.gm or not isinstance(action, Deed):
        return state
    return seen(state, frozenset({state.creature(action.actor).side}))


def why_not(view: Battle, action: Action) -> str:
    """The reason that an action would be refused; empty if it is legal."""
    try:
        action.verify(view)
    except Refusal as refusal:
        return str(refusal)
    return ""


def _play(play: Play, action: Action) -> Outcome:
    before = play.state
    try:
        if action.force and isinstance(action, Deed):
            actor = before.creature(action.actor)
            play.log.begin("", "The GM pushes ", actor, f"’s {action.counts_as()} through")
        action.perform(play)
        concentration.mind_helms(play, before)
        walking.mind_holds(play)
        awaited = turns.seated(play.state, play.table)
        if awaited and all(creature.spent.ended for creature in awaited):
            turns.end_turn(play)
        if play.table.keeps_log:
            side_effects.tell(play, before)
    except Unanswered as stop:
        fields, log = msgspec.json.decode(msgspec.json.encode(action)), tuple(play.log.entries)
        answers = tuple(play.answers)
        pending = Pending(play.command_id, fields, play.sender, answers, stop.question, log)
        return Outcome(before, pending=pending, rolled=play.rolled)
    return Outcome(play.state, tuple(play.log.entries), rolled=play.rolled)
