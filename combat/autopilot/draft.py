"""A turn drafted beforehand: the autopilot plays it in its head, on its own side's view."""

from contextlib import suppress
from time import thread_time
from typing import NamedTuple

from msgspec.structs import replace

from combat.autopilot import turn
from combat.autopilot.trial import UNATTENDED, unattended
from combat.autopilot.turn import Amendments
from combat.autopilot.watch import Step
from combat.rules import engine, turns
from combat.rules.actions.base import Action
from combat.rules.actions.manoeuvres import HelmAction
from combat.rules.actions.spelljammer import Sail
from combat.rules.errors import Refusal
from combat.rules.play import Dice, Play
from combat.rules.questions import Sender, Table
from combat.rules.state import Battle
from combat.rules.view import seen, seen_after

UNKILLABLE = 10_000
MOST_STEPS, MOST_SECONDS = 80, 1  # of a draft, and of the processor's time to make it


class Foreseen(NamedTuple):
    step: Step
    view: Battle  # as it should stand just before


class Line(NamedTuple):
    """One duty, which the GM can untick or change as a whole."""

    duty: str
    foreseen: list[Foreseen]
    ticked: bool = True
    edited: bool = False


class Draft(NamedTuple):
    piece: str  # whose turn it is for
    steps: list[Step]
    lines: list[Line]
    partial: bool = False  # the rest is decided as it is played


def draft(state: Battle, table: Table, piece: str, amendments: Amendments) -> Draft:
    """The rest of a ship's or a creature's turn or, if that has yet to come, all of it."""
    audience = frozenset({state.piece(piece).side})
    view = seen(state, audience)
    if all(place.id != piece for place in view.order):  # the side has no eyes left there
        return Draft(piece, [], [])
    start = _imagined(view, piece)
    sender = turn.sender(start, table)
    foreseen, partial = _foresee(start, audience, sender, amendments)
    lines = [line._replace(edited=line.duty in amendments) for line in _lines(foreseen)]
    if unticked := {duty for duty, action in amendments.items() if action is None}:
        edits = {duty: action for duty, action in amendments.items() if action}
        for number, line in enumerate(_lines(_foresee(start, audience, sender, edits)[0])):
            if line.duty in unticked:
                lines.insert(number, line._replace(ticked=False))
    return Draft(piece, [each.step for each in foreseen], lines, partial)


def _imagined(view: Battle, piece: str) -> Battle:
    """A monster's hit points aren't known, so no step may count on its death."""
    strangers = (c for c in view.creatures.values() if c.veiled and c.hp and not c.grade)
    state = unattended(view).having(*(replace(c, hp=UNKILLABLE) for c in strangers))
    if state.turn == piece:
        return state
    order = [place.id for place in state.order]
    state = replace(state, turn=order[order.index(piece) - 1])
    play = Play(state, "", Sender(), UNATTENDED, _middling)
    turns.advance(play)
    return play.state


def _foresee(
    state: Battle, audience: frozenset[str], sender: Sender, amendments: Amendments
) -> tuple[list[Foreseen], bool]:
    """The steps, and whether it stopped short of the turn's end."""

    def look() -> Battle:
        return seen(state, audience)

    found: list[Foreseen] = []
    deadline = thread_time() + MOST_SECONDS
    for step in turn.steps(look, sender.seats, amendments):
        view, before = look(), state
        with suppress(Refusal):
            state = engine.run(state, "", step.action, sender, UNATTENDED, _luck(step.action)).state
            found.append(Foreseen(step, view))
            seen_after(before, state, audience)  # quicker than the next look would be
        if len(found) == MOST_STEPS or thread_time() > deadline:
            return found, True
    return found, False


def _middling(sides: int) -> int:
    return sides // 2 + 1


def _luck(action: Action) -> Dice:
    """A plan takes it that the helm's rolls come off, and that other dice fall in the middle."""
    if isinstance(action, HelmAction | Sail):
        return lambda sides: sides if sides in (20, 100) else _middling(sides)
    return _middling


def _lines(foreseen: list[Foreseen]) -> list[Line]:
    lines: dict[str, Line] = {}
    for each in foreseen:
        lines.setdefault(each.step.duty, Line(each.step.duty, [])).foreseen.append(each)
    return list(lines.values())
