"""A room's autopilot: it keeps a draft ready for the GM, and flies the turns that fall to it."""

import asyncio
from contextlib import suppress

from combat.autopilot.turn import Amendments
from combat.autopilot.watch import Step
from combat.rooms.autopilot import plans
from combat.rooms.autopilot.flight import Flight
from combat.rooms.autopilot.plans import Plan
from combat.rooms.commands import Command, Reply, turn_name
from combat.rooms.realtime.room import Room, watcher
from combat.rooms.roster import SERVER, Person
from combat.rooms.storage import journal
from combat.rules.errors import Refusal

LULL_SECONDS = 0.15  # drafting waits for one, so that it never holds up a command
GRACE_SECONDS = 2  # for a GM who is only reloading the page


class Cockpit:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.plan: Plan | None = None
        self.ready = False  # whether there has been a first draft
        self.flight: Flight | None = None
        self.amended: dict[str, Amendments] = {}  # by the name of the plan
        self.held = ""  # the plan that the GM has stopped, which doesn't start again by itself
        self._seen: tuple[int, object] | None = None
        self._thinking = False
        self._flown = -1  # the version at which the last flight ended
        self._stirred, self._changed = asyncio.Event(), asyncio.Event()

    @property
    def is_idle(self) -> bool:
        return not (self._thinking or self.flight or self._stirred.is_set())

    def notice(self) -> None:
        now = self.room.moment.version, self.room.roster
        self._changed.set()
        if question := self._for_an_absent_gm():
            self.room.start(self._answer(question))
        if now != self._seen:
            self._seen = now
            self._stirred.set()

    async def attend(self) -> None:
        try:
            while True:
                await self._lull()
                if not self.flight:
                    await self.redraft()
                    self._take_over()
                self._thinking = False
        finally:
            if COCKPITS.get(self.room.id) is self:
                del COCKPITS[self.room.id]

    async def redraft(self) -> None:
        state, table = self.room.moment.state, self.room.roster.table
        self.plan = await asyncio.to_thread(plans.plan, state, table, self.amended)
        self.ready = True
        await self.show()

    async def show(self) -> None:
        if gallery := self.room.hall.galleries.get(None):
            gallery.settled = False
            await self.room.hall.settle()

    def take_off(self, piece: str, by: Person, drafted: list[Step] | None, name: str) -> None:
        self.held, self.flight = "", Flight(self.room, piece, by, self._changed)
        self.room.start(self._fly(self.flight, drafted, self.amended.get(name, {})))

    def stop(self) -> None:
        if self.flight:
            self.held, self.flight.stopped = self._turn_name(), True
            self._changed.set()

    async def _lull(self) -> None:
        await self._stirred.wait()
        self._thinking = True
        while self._stirred.is_set():
            self._stirred.clear()
            await asyncio.sleep(LULL_SECONDS)

    def _take_over(self) -> None:
        moment, name = self.room.moment, self._turn_name()
        fresh = moment.version != self._flown and name != self.held and not self.flight
        if fresh and plans.is_automatic_now(moment, self.room.roster):
            self.take_off(moment.state.turn, SERVER, None, name)

    def _for_an_absent_gm(self) -> str:
        """The open question, if the autopilot raised it and there is nobody here to answer."""
        pending, seats = self.room.moment.pending, self.room.roster.table.seats
        if not pending or not pending.sender.automatic or pending.question.who in seats:
            return ""
        return "" if any(p.gm for p in self.room.presence.online) else pending.question.id

    async def _answer(self, question: str) -> None:
        await asyncio.sleep(GRACE_SECONDS)
        if self._for_an_absent_gm() == question:
            with suppress(Refusal):
                await self.room.play(Command(journal.new_id(), Reply(question)))

    def _turn_name(self) -> str:
        return turn_name(self.room.moment.state)

    async def _fly(self, flight: Flight, drafted: list[Step] | None, edits: Amendments) -> None:
        try:
            await self.show()
            await flight.fly(drafted, edits)
        finally:
            lingers = self.room.moment.state.turn == flight.piece
            self._flown = self.room.moment.version if lingers else -1
            self.flight = None
            self._stirred.set()


COCKPITS: dict[int, Cockpit] = {}  # by battle, for the rooms that are open here


@watcher
def cockpit_of(room: Room) -> Cockpit:
    if room.id not in COCKPITS or COCKPITS[room.id].room is not room:
        COCKPITS[room.id] = Cockpit(room)
        room.start(COCKPITS[room.id].attend())
    COCKPITS[room.id].notice()
    return COCKPITS[room.id]
