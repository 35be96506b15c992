"""One turn that the autopilot plays in a live room, at a pace that the table can follow."""

import asyncio
import hashlib
import logging

from combat.autopilot import turn
from combat.autopilot.draft import Draft
from combat.autopilot.turn import Amendments
from combat.autopilot.watch import Step, Steps
from combat.rooms.commands import Command, turn_name
from combat.rooms.realtime.doorbell import WORKER
from combat.rooms.realtime.room import NotStored, Room
from combat.rooms.roster import Person
from combat.rooms.storage import journal
from combat.rooms.storage.records import Moment
from combat.rules import turns
from combat.rules.actions.base import Action
from combat.rules.actions.gm_turns import NextTurn
from combat.rules.errors import Refusal
from combat.rules.state import Battle
from combat.rules.view import seen

logger = logging.getLogger(__name__)
PAUSE_SECONDS, CREW_PAUSE_SECONDS, RETRY_SECONDS = 0.45, 0.08, 3


def undo_group(name: str) -> str:
    """The same after a restart, and at every worker, so that one undo takes a turn back."""
    return "autopilot-" + hashlib.blake2s(name.encode(), digest_size=8).hexdigest()


def other_workers_step(moment: Moment) -> str:
    """The id of the latest step, if another process's autopilot played it in this turn."""
    latest = moment.latest
    if not latest or latest.step.startswith(WORKER):
        return ""
    return latest.step if latest.group == undo_group(turn_name(moment.state)) else ""


async def show_gms(room: Room) -> None:
    """Redraw their panels, for a change in the autopilot that is no step of the battle."""
    if gallery := room.hall.galleries.get(None):
        gallery.settled = False
        await room.hall.settle()


class Flight:
    def __init__(
        self, room: Room, name: str, by: Person, amendments: Amendments, changed: asyncio.Event
    ) -> None:
        self.room, self.name, self.by, self._changed = room, name, by, changed
        self.piece = name.partition(" ")[2]
        self.amendments = amendments  # those that have yet to be played out
        self.stopped = False
        self.unstored = False  # a step is waiting for the database
        self._start = self._planned_at = room.moment

    async def fly(self, draft: Draft | None) -> None:
        """Follow a draft or, with none, decide as it goes. Then pass on, if no player is to act."""
        current = self.room.moment is self._start
        if self._start.state.turn != self.piece and not self.stopped:
            current = await self._play(NextTurn())
            await self._answered()
        try:
            await self._take_turn(draft if current else None)
        except Exception:  # there may be no GM here to pass the turn on
            logger.exception("The autopilot couldn't finish a turn")
        while self._is_on() and not turns.seated(self.room.moment.state, self.room.roster.table):
            self._planned_at = self.room.moment
            if await self._play(NextTurn()):
                return
            await self._answered()

    def stop(self) -> None:
        self.stopped = True
        self._changed.set()

    async def _take_turn(self, draft: Draft | None) -> None:
        if not self._is_on():
            return
        state = self.room.moment.state
        audience = frozenset({state.piece(self.piece).side})
        crew = turn.sender(state, self.room.roster.table).seats

        def look() -> Battle:
            return seen(self._planned_at.state, audience)

        steps = turn.steps(look, crew, self.amendments)
        if draft:
            steps = turn.following(look, crew, draft.steps, self.amendments, draft.partial)
        while self._is_on() and (step := await self._choose(steps)):
            if await self._play(step.action):
                self.amendments = turn.after(step, self.amendments)
            else:
                steps = turn.steps(look, crew, self.amendments)
            await asyncio.sleep(CREW_PAUSE_SECONDS if step.duty == "crew" else PAUSE_SECONDS)
            await self._answered()

    async def _choose(self, steps: Steps) -> Step | None:
        """In a thread, since a large battle can take long to weigh up."""
        self._planned_at = self.room.moment
        return await asyncio.to_thread(next, steps, None)

    def _is_on(self) -> bool:
        """It gives way to the GM's undo or Stop, and to another worker that has taken it up."""
        moment, start = self.room.moment, self._start
        overruled = moment.rewound > start.rewound or self.stopped or self.room.roster.venue.ended
        overtaken = other_workers_step(moment) not in ("", other_workers_step(start))
        return moment.state.turn == self.piece and not (overruled or overtaken)

    async def _answered(self) -> None:
        while self.room.moment.pending and not self.stopped:
            self._changed.clear()
            await self._changed.wait()

    async def _play(self, action: Action) -> bool:
        """False if someone else got in first, so that the step was chosen from a stale view."""
        version, state = self._planned_at.version, self._planned_at.state
        sender, group = turn.sender(state, self.room.roster.table), undo_group(self.name)
        command_id = WORKER + journal.new_id()
        command = Command(command_id, action, self.by, sender, group, planned_at=version)
        while not self.stopped:
            try:
                await self.room.play(command)
            except NotStored:
                self.unstored = True
                await show_gms(self.room)
                await asyncio.sleep(RETRY_SECONDS)
            except Refusal:
                return self.room.moment.version == version
            else:
                return True
            finally:
                self.unstored = False
        return False
