"""The drafted turn in the GM's console, and what the GM can do with it."""

from typing import get_args

import msgspec

from combat.autopilot import standing, wording
from combat.autopilot.alternatives import alternatives
from combat.autopilot.draft import Line
from combat.rooms import screen
from combat.rooms.autopilot import plans
from combat.rooms.autopilot.cockpit import COCKPITS, Cockpit, cockpit_of
from combat.rooms.autopilot.plans import Plan
from combat.rooms.commands import turn_name
from combat.rooms.messages import Call, message, preview
from combat.rooms.scene import Scene, Viewer
from combat.rooms.screen import shared
from combat.rules.actions import parse
from combat.rules.actions.base import Action, Deed, Heading
from combat.rules.actions.spelljammer import Sail
from combat.rules.errors import Refusal, require
from combat.rules.moving.sailing import COMPASS
from combat.rules.questions import Seat, Table
from combat.rules.ships import helm
from combat.rules.state import Temperament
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
    if cockpit and cockpit.ready:
        plan = cockpit.plan
    else:
        plan = plans.plan(view, Table(dict.fromkeys(scene.players, Seat())), {})
    piece = plan and (view.ships.get(plan.draft.piece) or view.creatures.get(plan.draft.piece))
    return screen.macros(TEMPLATE).panel(  # type: ignore[no-any-return]
        scene,
        plan if piece else None,
        piece,
        TEMPERAMENTS,
        flying=bool(cockpit and cockpit.flight),
        held=bool(
            cockpit and (cockpit.room.moment.rewound or (plan and cockpit.held == plan.name))
        ),
        decided=bool(view.round) and standing.is_decided(view),
    )


@message("run-turn", OfPlan, "gm", stored=True)
async def run_turn(call: Call, asked: OfPlan) -> None:
    cockpit = cockpit_of(call.room)
    plan = await _current(cockpit, asked)
    require(not cockpit.flight, "The autopilot is already running a turn.")
    if asking := call.scene.asking:
        raise Refusal(f"Waiting for {asking.awaited} to answer.")
    cockpit.take_off(plan.draft.piece, call.peer.member, plan.draft.steps, plan.name)


@message("stop-turn", OfPlan, "gm")
async def stop_turn(call: Call, _: OfPlan) -> None:
    cockpit_of(call.room).stop()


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
    html = screen.macros(TEMPLATE).settings(scene, [*view.ships.values(), *loners], TEMPERAMENTS)
    return screen.swap("dialog-content", html, "innerHTML")


async def _current(cockpit: Cockpit, asked: OfPlan) -> Plan:
    """The plan as the battle now stands, if it is still for the turn that the GM was shown."""
    began = turn_name(cockpit.room.moment.state)
    if not cockpit.flight:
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
