"""Which turn is drafted for the GM, and when the autopilot takes a turn unasked."""

from typing import NamedTuple

from combat.autopilot import standing, wording
from combat.autopilot.alternatives import can_vary
from combat.autopilot.draft import Draft, Line, draft
from combat.autopilot.turn import Amendments
from combat.autopilot.wording import Words
from combat.rooms.roster import Roster
from combat.rooms.storage.records import Moment
from combat.rules import turns
from combat.rules.names import shown_name
from combat.rules.questions import Table
from combat.rules.state import Battle

MOST_UNATTENDED_ROUNDS = 50


class Row(NamedTuple):
    duty: str
    words: Words
    ticked: bool
    edited: bool
    editable: bool


class Plan(NamedTuple):
    draft: Draft
    rows: list[Row]
    name: str  # of the turn: its round, and whose it is
    up_next: bool
    shared: bool  # with players, who end it themselves
    whose: str
    deserted: bool  # all who would act in it are dead


def plan(state: Battle, table: Table, amended: dict[str, Amendments]) -> Plan | None:
    """This turn, if nobody is seated in it or its empty seats have work to do; else the next."""
    order = [place.id for place in state.order]
    if state.turn not in order:
        return None
    now = order.index(state.turn)
    ahead = range(now + 1, now + len(order))
    coming = next((n for n in ahead if turns.company(state, order[n % len(order)])), None)
    for number in (now,) if coming is None else (now, coming):
        piece = order[number % len(order)]
        company = turns.company(state, piece)
        seated = any(creature.id in table.seats for creature in company)
        if seated and number != now:
            return None
        name = f"{state.round + number // len(order)} {piece}"
        found = draft(state, table, piece, amended.get(name, {}))
        if found.lines or not seated:
            rows, whose = list(map(_row, found.lines)), shown_name(state, state.piece(piece))
            return Plan(found, rows, name, number != now, seated, whose, not company)
    return None


def is_automatic_now(moment: Moment, roster: Roster) -> bool:
    """Whether the turn is one for the autopilot to take by itself."""
    state = moment.state
    if not state.turn or moment.pending or moment.rewound or roster.venue.ended:
        return False
    if not state.sides[state.piece(state.turn).side].automatic:
        return False
    if standing.is_decided(state):  # only to pass on from the dead, so that the winners can act
        return not turns.company(state, state.turn) and bool(standing.sides_left(state))
    by_hand = roster.table.seats or not all(side.automatic for side in state.sides.values())
    return bool(by_hand) or state.round <= MOST_UNATTENDED_ROUNDS


def _row(line: Line) -> Row:
    editable = line.duty != "crew" and can_vary(line.foreseen[0].step.action)
    return Row(line.duty, wording.of_line(line), line.ticked, line.edited, editable)
