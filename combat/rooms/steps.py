"""Decides the step that a command comes to."""

from msgspec.structs import replace

from combat.rooms import commands
from combat.rooms.commands import Cancel, Command, Offer, Pause, Reply, Undo, turn_name
from combat.rooms.roster import Person, Roster
from combat.rooms.storage import journal
from combat.rooms.storage.records import Draft, Latest, Moment
from combat.rooms.undo import keep_offers, take_back
from combat.rules import engine
from combat.rules.actions.base import Action, Deed
from combat.rules.actions.gm_numbers import UpdateSheet
from combat.rules.actions.gm_turns import SetOptions
from combat.rules.actions.on_foot import Walk
from combat.rules.errors import Refusal, require
from combat.rules.questions import Answer, Pending
from combat.rules.state import Battle
from combat.rules.terms import MOST_DICE
from combat.rules.view import reveals, seen, seen_after
from combat.stored import Log


def decide(moment: Moment, roster: Roster, command: Command) -> Draft:
    """Raises a Refusal if the command does nothing. Only an undo reads the database."""
    by = command.by
    require(by.role != "spectator", "Spectators only watch. Take a seat to play.")
    require(not roster.venue.written_back, "This battle is over, and written to the campaign.")
    require(not moment.closed, "This battle is over.")
    require(by.gm or not roster.venue.ended, "This battle is over.")
    require(command.planned_at in (None, moment.version), "The battle has moved on.")
    if command.resent:
        _require_same_turn(moment, roster, command, "The turn moved on while you were offline.")
    return keep_offers(moment, _draft(moment, roster, command), roster, by.id)


def _draft(moment: Moment, roster: Roster, command: Command) -> Draft:
    body = command.body
    if isinstance(body, Reply):
        return _reply(moment, roster, command, body)
    if isinstance(body, Cancel):
        return _cancel(moment, command, body)
    if isinstance(body, Undo):
        return take_back(moment, roster, command, body)
    if isinstance(body, Pause):
        return _pause(moment, command, body)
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
    draft = replace(draft, group="", moment=replace(draft.moment, latest=latest, sheets=sheets))
    return keep_offers(moment, draft, roster)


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
            raise Refusal(f"Waiting for {roster.awaited(moment.pending)} to answer.")
        outcome = engine.run(moment.state, command.id, action, sender, roster.table, dice)
    except Refusal as refusal:
        if in_person and isinstance(action, Deed) and not action.force:
            action.check_limits(moment.state)
            raise Offer(str(refusal), "Push through", force=True) from None
        raise
    if outcome.pending or turn_name(outcome.state) != turn_name(moment.state):
        _require_same_turn(moment, roster, command, "That turn has already ended.")
    quiet = not (outcome.rolled or outcome.pending or moment.pending)
    harmless = (
        quiet and not sender.gm and not _reveals(moment.state, outcome.state, roster, command)
    )
    latest = Latest(command.id, command.group or command.id, command.by.id, harmless)
    after = Moment(moment.version + 1, outcome.state, outcome.pending, latest, moment.sheets)
    log = outcome.log
    if outcome.pending:
        after = replace(after, asked_by=latest)
    if moment.pending:
        after, log = _interrupt(moment, after, log, roster, command)
    if moment.rewound and turn_name(outcome.state) == turn_name(moment.state):
        after = replace(after, rewound=moment.rewound)
    if len(outcome.state.creatures) > len(moment.state.creatures):
        joined = outcome.state.creatures.keys() - moment.state.creatures.keys()
        sheets = {key: roster.digests[key] for key in joined & roster.digests.keys()}
        after = replace(after, sheets=moment.sheets | sheets)
    return Draft(
        command.id, latest.group, command.by.name, action, after, log, tuple(dice.faces),
        only_moves=quiet and isinstance(action, Walk),
    )  # fmt: skip


def _interrupt(
    moment: Moment, after: Moment, log: Log, roster: Roster, command: Command
) -> tuple[Moment, Log]:
    """A GM's edit leaves the open question standing, or else cancels it with their consent."""
    pending = moment.pending
    assert pending
    if not after.pending and (
        standing := engine.ask_again(moment.state, after.state, pending, roster.table)
    ):
        return replace(after, pending=standing, asked_by=moment.asked_by), log
    if command.cancels != pending.question.id:
        who = roster.awaited(pending).replace("the GM", "you")
        reason = f"That would cancel the action that is waiting for {who}, and any dice it rolled."
        raise Offer(reason, "Cancel it and go on", cancels=pending.question.id)
    return after, engine.cancelled(moment.state, pending) + log


def _require_same_turn(moment: Moment, roster: Roster, command: Command, reason: str) -> None:
    if command.made_in is not None:
        view = seen(moment.state, roster.audience(command.by, moment.state))
        require(command.made_in == turn_name(view), reason)


def _reply(moment: Moment, roster: Roster, command: Command, reply: Reply) -> Draft:
    pending, dice = _open_question(moment, reply.question), _Dice()
    require(
        command.by.gm or pending.question.who in command.by.seats, "That isn’t yours to answer."
    )
    require(len(reply.faces) <= MOST_DICE * 2, "That is too many dice.")
    answer = Answer(reply.faces, reply.choice)
    outcome = engine.resume(moment.state, pending, answer, roster.table, dice)
    # It carries on from the step that asked, and is undone with it.
    asked_by = moment.asked_by
    group = asked_by.group if asked_by else ""
    after = Moment(moment.version + 1, outcome.state, outcome.pending, asked_by, moment.sheets)
    if outcome.pending:
        after = replace(after, asked_by=asked_by)
    if turn_name(outcome.state) == turn_name(moment.state):
        after = replace(after, rewound=moment.rewound)
    return Draft(command.id, group, command.by.name, reply, after, outcome.log, tuple(dice.faces))


def _cancel(moment: Moment, command: Command, cancel: Cancel) -> Draft:
    pending = _open_question(moment, cancel.question)
    require(may_cancel(moment, pending, command.by), "Only the GM can cancel it now.")
    latest = Latest(command.id, command.id, command.by.id)
    after = replace(moment, version=moment.version + 1, pending=None, asked_by=None, latest=latest)
    log = engine.cancelled(moment.state, pending)
    return Draft(command.id, command.id, command.by.name, cancel, after, log)


def may_cancel(moment: Moment, pending: Pending, person: Person) -> bool:
    """A player can drop their own command until a die is rolled or someone else is asked."""
    theirs = bool(moment.asked_by and moment.asked_by.member == person.id)
    return person.gm or (theirs and not pending.answers and pending.question.who in person.seats)


def _pause(moment: Moment, command: Command, pause: Pause) -> Draft:
    """It changes nothing in the battle, so no undo names it."""
    require(pause.turn == turn_name(moment.state), "That turn has already ended.")
    after = replace(moment, version=moment.version + 1, rewound=moment.version + 1)
    return Draft(command.id, "", command.by.name, pause, after)


def _open_question(moment: Moment, question: str) -> Pending:
    if not moment.pending or moment.pending.question.id != question:
        raise Refusal("That question is no longer open.")
    return moment.pending


def _reveals(before: Battle, after: Battle, roster: Roster, command: Command) -> bool:
    audience = roster.audience(command.by, before)
    return reveals(seen(before, audience), seen_after(before, after, audience))


class _Dice:
    def __init__(self) -> None:
        self.faces: list[int] = []

    def __call__(self, sides: int) -> int:
        self.faces.append(commands.roll(sides))
        return self.faces[-1]
