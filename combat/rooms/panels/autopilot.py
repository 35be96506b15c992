"""The drafted turn in the GM's console, and what the GM can do with it."""

import asyncio
from contextlib import suppress
from typing import get_args

import msgspec

from combat.autopilot import standing, wording
from combat.autopilot.alternatives import alternatives
from combat.autopilot.draft import Line
from combat.rooms import screen
from combat.rooms.autopilot import plans
from combat.rooms.autopilot.cockpit import COCKPITS, Cockpit, cockpit_of
from combat.rooms.autopilot.plans import Plan
from combat.rooms.commands import Pause, turn_name
from combat.rooms.messages import Call, message, preview
from combat.rooms.scene import Scene, Viewer
from combat.rooms.screen import shared
from combat.rules.actions import parse
from combat.rules.actions.base import Action, Deed, Heading
from combat.rules.actions.spelljammer import Sail
from combat.rules.errors import Refusal, require
from combat.rules.moving.sailing import COMPASS
from combat.rules.names import shown_name
from combat.rules.questions import Seat, Table
from combat.rules.ships import helm
from combat.rules.state import Piece, Temperament
from combat.rules.terms import Prose, Record

TEMPLATE = "room/autopilot.jinja"
TEMPERAMENTS = get_args(Temperament)
MOVED_ON = "The turn has moved on. Look at the draft again."


class OfPlan(Record, frozen=True):
    plan: Prose = ""


class OfLine(OfPlan, frozen=True):
    duty: Prose = ""


class Amend(OfLine, frozen=True):
    """Untick a line, or give it another step or course. With none of these, it is as drafted."""

    skip: bool = False
    step: Prose = ""  # an action, as JSON
    heading: Heading | None = None
    feet: int = 0


@shared("autopilot")
def drafted_turn(scene: Scene) -> str:
    view, cockpit = scene.view, COCKPITS.get(scene.venue.battle_id)
    if scene.venue.ended:
        return ""
    if not scene.gm:
        struck = any(map(standing.has_struck, view.ships.values()))
        return screen.macros(TEMPLATE).verdict() if struck and standing.is_decided(view) else ""
    plan = _plan_to_show(scene, cockpit)
    piece = plan and (view.ships.get(plan.draft.piece) or view.creatures.get(plan.draft.piece))
    return screen.macros(TEMPLATE).panel(  # type: ignore[no-any-return]
        scene,
        plan if piece else None,
        piece,
        TEMPERAMENTS,
        running=cockpit.running if cockpit else "",
        unstored=bool(cockpit and cockpit.flight and cockpit.flight.unstored),
        held=bool(cockpit and cockpit.room.moment.rewound),
        decided=bool(view.round) and standing.is_decided(view),
    )


def _plan_to_show(scene: Scene, cockpit: Cockpit | None) -> Plan | None:
    """A page that is loading can wait for a draft. The event loop can't, so it is sent later."""
    if _on_event_loop():
        return cockpit.plan if cockpit else None
    if cockpit and (cockpit.flight or cockpit.is_idle) and cockpit.plan:
        return cockpit.plan
    table = Table(dict.fromkeys(scene.players, Seat()))
    return plans.plan(scene.view, table, cockpit.amended if cockpit else {})


def _on_event_loop() -> bool:
    try:
        return bool(asyncio.get_running_loop())
    except RuntimeError:
        return False


@message("run-turn", OfPlan, "gm", stored=True)
async def run_turn(call: Call, asked: OfPlan) -> None:
    """Running the turn that is being run changes nothing."""
    cockpit = cockpit_of(call.room)
    await call.room.catch_up(whole_table=False)  # another worker may have begun it
    plan = None if cockpit.running else await _current(cockpit, asked)
    if cockpit.running or not plan:
        return require(cockpit.running == asked.plan, MOVED_ON)
    if asking := call.scene.asking:
        raise Refusal(f"Waiting for {asking.awaited} to answer.")
    return cockpit.take_off(plan.name, call.peer.member, plan.draft)


@message("stop-turn", OfPlan, "gm", stored=True)
async def stop_turn(call: Call, asked: OfPlan) -> None:
    """It is stored, so that it reaches every worker and outlasts a reload."""
    flight = cockpit_of(call.room).flight
    if not flight or flight.name != asked.plan:
        return await call.play(Pause(asked.plan))
    flight.stop()
    with suppress(Refusal):  # the turn has yet to begin, or the database is down
        await call.play(Pause(asked.plan))
    return None


@message("amend-step", Amend, "gm")
async def amend_step(call: Call, amend: Amend) -> None:
    cockpit = cockpit_of(call.room)
    plan = await _current(cockpit, amend)
    line, amendments = _line(plan, amend.duty), dict(cockpit.amended.get(plan.name, {}))
    amendments.pop(amend.duty, None)
    if amend.skip:
        amendments[amend.duty] = None
    elif action := _replacement(line, amend):
        action.verify(line.foreseen[0].view)
        amendments[amend.duty] = action
    cockpit.amended = {plan.name: amendments}
    await cockpit.redraft()


@message("edit-step", OfLine, "gm")
async def edit_step(call: Call, asked: OfLine) -> str:
    plan = await _current(cockpit_of(call.room), asked)
    line, macros = _line(plan, asked.duty), screen.macros(TEMPLATE)
    (_, action), view = line.foreseen[0]
    if isinstance(action, Sail):
        left = helm.movement_left(view, action.ship(view))
        html = macros.course(plan, line, action, left, COMPASS)
    else:
        deeds = alternatives(view, action) if isinstance(action, Deed) else []
        options = [(msgspec.json.encode(d).decode(), wording.of_action(view, d)) for d in deeds]
        html = macros.choices(plan, line, options)
    return screen.swap("dialog-content", html, "innerHTML")


@preview("autopilot-settings", OfPlan, "gm")
def settings(scene: Scene, _: Viewer, __: OfPlan) -> str:
    view = scene.view
    loners = (c for c in view.creatures.values() if not (c.company or c.dead or c.character))
    pieces: list[Piece] = [*view.ships.values(), *loners]
    named = [(piece, shown_name(view, piece)) for piece in pieces]
    html = screen.macros(TEMPLATE).settings(scene, named, TEMPERAMENTS)
    return screen.swap("dialog-content", html, "innerHTML")


async def _current(cockpit: Cockpit, asked: OfPlan) -> Plan:
    """The plan as the battle now stands, if it is still for the turn that the GM was shown."""
    require(not cockpit.running, "The autopilot is running that turn. Stop it first.")
    began = turn_name(cockpit.room.moment.state)
    await cockpit.redraft()
    moved = began != turn_name(cockpit.room.moment.state)
    if moved or not cockpit.plan or cockpit.plan.name != asked.plan:
        raise Refusal(MOVED_ON)
    return cockpit.plan


def _line(plan: Plan, duty: str) -> Line:
    for line in plan.draft.lines:
        if line.duty == duty:
            return line
    raise Refusal("That step is no longer in the draft.")


def _replacement(line: Line, amend: Amend) -> Action | None:
    drafted = line.foreseen[0].step.action
    if isinstance(drafted, Sail) and amend.heading is not None:
        return Sail(actor=drafted.actor, heading=amend.heading, feet=amend.feet)
    if not amend.step:
        return None
    try:
        action = parse(msgspec.json.decode(amend.step, type=dict))
    except msgspec.DecodeError:
        raise Refusal("That step can’t be read.") from None
    theirs = (
        isinstance(action, Deed) and isinstance(drafted, Deed) and action.actor == drafted.actor
    )
    require(theirs and not action.force, "That step is someone else’s.")
    return action
