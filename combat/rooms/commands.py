"""Decides what a command does to a battle: an action, an answer, a cancel or an undo."""

import secrets
from typing import NamedTuple

from msgspec.structs import replace

from combat.rooms.roster import SERVER, Person, Roster
from combat.rooms.storage import journal
from combat.rooms.storage.records import Draft, Latest, Moment
from combat.rules import engine
from combat.rules.actions.base import Action, Deed
from combat.rules.actions.gm_numbers import UpdateSheet
from combat.rules.actions.gm_turns import SetOptions
from combat.rules.actions.on_foot import Walk
from combat.rules.errors import Refusal, require
from combat.rules.questions import Answer, Pending, Sender
from combat.rules.state import Battle
from combat.rules.terms import MOST_DICE, Name, Record
from combat.rules.view import reveals, seen, seen_after


class Reply(Record, frozen=True, tag_field="op", tag="answer"):
    """With neither faces nor a choice, the server rolls or takes the default."""

    question: Name
    faces: tuple[int, ...] = ()
    choice: str = ""


class Cancel(Record, frozen=True, tag_field="op", tag="cancel"):
    question: Name


class Undo(Record, frozen=True, tag_field="op", tag="undo"):
    step: Name
    through: Name = ""  # the latest step, once its sender has agreed to lose the later ones


class Command(NamedTuple):
    id: str
    body: Action | Reply | Cancel | Undo
    by: Person = SERVER
    sender: Sender | None = None  # if not that person's own, as for the autopilot
    group: str = ""  # commands that share one are undone together
    resent_in: str | None = None  # the turn in which it was first sent, if this is a resend
    planned_at: int | None = None  # the only version at which it may be played


class Offer(Refusal):
    """A refusal that its sender can overrule, by sending the command again with these fields."""

    def __init__(self, reason: str, label: str, **fields: object) -> None:
        super().__init__(reason)
        self.label, self.fields = label, fields


def roll(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def turn_name(view: Battle) -> str:
    return f"{view.round} {view.turn}"


def decide(moment: Moment, roster: Roster, command: Command) -> Draft:
    """Raises a Refusal if the command does nothing. Only an undo reads the database."""
    body, by = command.body, command.by
    require(by.role != "spectator", "Spectators only watch. Take a seat to play.")
    require(not roster.venue.written_back, "This battle is over, and written to the campaign.")
    require(not moment.closed, "This battle is over.")
    require(by.gm or not roster.venue.ended, "This battle is over.")
    require(command.planned_at in (None, moment.version), "The battle has moved on.")
    if command.resent_in is not None:
        now = turn_name(seen(moment.state, roster.audience(by, moment.state)))
        require(command.resent_in == now, "The turn moved on while you were offline.")
    if isinstance(body, Reply):
        return _reply(moment, roster, command, body)
    if isinstance(body, Cancel):
        return _cancel(moment, command, body)
    if isinstance(body, Undo):
        return _undo(moment, roster, command, body)
    return _act(moment, roster, command, body)


def from_campaign(moment: Moment, roster: Roster) -> Draft | None:
    """The next step that brings the campaign's options and sheets in. No undo names it."""
    if moment.pending or moment.closed or roster.venue.ended or roster.venue.written_back:
        return None
    state, sheets = moment.state, moment.sheets
    if state.options != roster.options:
        action: Action = SetOptions(options=roster.options)
    elif sheets != roster.digests and (key := _changed_sheet(moment, roster)):
        action = UpdateSheet(target=key, sheet=roster.sheets[key])
        sheets = sheets | {key: roster.digests[key]}
    else:
        return None
    draft = _act(moment, roster, Command(journal.new_id(), action), action)
    latest = moment.latest and replace(moment.latest, harmless=False)
    return replace(draft, group="", moment=replace(draft.moment, latest=latest, sheets=sheets))


def _changed_sheet(moment: Moment, roster: Roster) -> str:
    """What a GM types over a sheet in the room stands until the campaign's own changes again."""
    for key, digest in roster.digests.items():
        creature = moment.state.creatures.get(key)
        if creature and moment.sheets.get(key) != digest and creature.sheet != roster.sheets[key]:
            return key
    return ""


def _act(moment: Moment, roster: Roster, command: Command, action: Action) -> Draft:
    sender, dice = command.sender or command.by.sender, _Dice()
    in_person = sender.gm and not sender.automatic
    try:
        if moment.pending and not (in_person and (action.force or not isinstance(action, Deed))):
            raise Refusal(f"Waiting for {awaited(moment.pending, roster)} to answer.")
        outcome = engine.run(moment.state, command.id, action, sender, roster.table, dice)
    except Refusal as refusal:
        if in_person and isinstance(action, Deed) and not action.force:
            raise Offer(str(refusal), "Push through", force=True) from None
        raise
    quiet = not (outcome.rolled or outcome.pending or moment.pending)
    harmless = (
        quiet and not sender.gm and not _reveals(moment.state, outcome.state, roster, command)
    )
    latest = Latest(command.id, command.group or command.id, command.by.id, harmless)
    after = Moment(moment.version + 1, outcome.state, outcome.pending, latest, moment.sheets)
    if moment.rewound and turn_name(outcome.state) == turn_name(moment.state):
        after = replace(after, rewound=moment.rewound)
    if len(outcome.state.creatures) > len(moment.state.creatures):
        joined = outcome.state.creatures.keys() - moment.state.creatures.keys()
        sheets = {key: roster.digests[key] for key in joined & roster.digests.keys()}
        after = replace(after, sheets=moment.sheets | sheets)
    return Draft(
        command.id, latest.group, command.by.name, action, after, outcome.log, tuple(dice.faces),
        only_moves=quiet and isinstance(action, Walk),
    )  # fmt: skip


def _reply(moment: Moment, roster: Roster, command: Command, reply: Reply) -> Draft:
    pending, dice = _open_question(moment, reply.question), _Dice()
    require(
        command.by.gm or pending.question.who in command.by.seats, "That isn’t yours to answer."
    )
    require(len(reply.faces) <= MOST_DICE * 2, "That is too many dice.")
    answer = Answer(reply.faces, reply.choice)
    outcome = engine.resume(moment.state, pending, answer, roster.table, dice)
    after = replace(moment, state=outcome.state, pending=outcome.pending)
    if turn_name(outcome.state) != turn_name(moment.state):
        after = replace(after, rewound=0)
    return replace(_sequel(after, command), log=outcome.log, dice=tuple(dice.faces))


def _cancel(moment: Moment, command: Command, cancel: Cancel) -> Draft:
    pending = _open_question(moment, cancel.question)
    require(may_cancel(moment, pending, command.by), "Only the GM can cancel it now.")
    return _sequel(replace(moment, pending=None), command)


def may_cancel(moment: Moment, pending: Pending, person: Person) -> bool:
    """A player can drop their own command until a die is rolled or someone else is asked."""
    theirs = bool(moment.latest and moment.latest.member == person.id)
    return person.gm or (theirs and not pending.answers and pending.question.who in person.seats)


def may_undo(moment: Moment, person: Person) -> bool:
    """Whether they can take back the latest step."""
    latest = moment.latest
    return bool(latest and (person.gm or (latest.harmless and latest.member == person.id)))


def awaited(pending: Pending, roster: Roster) -> str:
    player = roster.players.get(pending.question.who)
    return player.name if player else "the GM"


def _undo(moment: Moment, roster: Roster, command: Command, undo: Undo) -> Draft:
    latest = moment.latest.step if moment.latest else ""
    require(
        command.by.gm or (may_undo(moment, command.by) and undo.step == latest),
        "You can undo only the latest step, if it is yours and rolled and revealed nothing.",
    )
    first, before, later = journal.rewind(roster.venue.battle_id, undo.step, moment.version)
    if later and undo.through != latest:
        steps = "1 later step" if later == 1 else f"{later} later steps"
        raise Offer(f"That also undoes {steps}.", "Undo them all", through=latest)
    earlier = before.latest and replace(before.latest, harmless=False)
    after = replace(before, version=moment.version + 1, pending=None, latest=earlier)
    after = replace(after, rewound=after.version if command.by.gm else moment.rewound)
    return Draft(command.id, "", command.by.name, undo, after, undoes=first)


def _open_question(moment: Moment, question: str) -> Pending:
    if not moment.pending or moment.pending.question.id != question:
        raise Refusal("That question is no longer open.")
    return moment.pending


def _sequel(moment: Moment, command: Command) -> Draft:
    """A step that carries on from the one that asked a question, and is undone with it."""
    group = moment.latest.group if moment.latest else ""
    after = replace(moment, version=moment.version + 1)
    return Draft(command.id, group, command.by.name, command.body, after)


def _reveals(before: Battle, after: Battle, roster: Roster, command: Command) -> bool:
    audience = roster.audience(command.by, before)
    return reveals(seen(before, audience), seen_after(before, after, audience))


class _Dice:
    def __init__(self) -> None:
        self.faces: list[int] = []

    def __call__(self, sides: int) -> int:
        self.faces.append(roll(sides))
        return self.faces[-1]
