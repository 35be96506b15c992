"""A room's autopilot: it keeps a draft ready for the GM, and flies the turns that fall to it."""

import asyncio
import logging
from contextlib import suppress

from combat.autopilot.draft import Draft
from combat.autopilot.turn import Amendments
from combat.rooms.autopilot import plans
from combat.rooms.autopilot.flight import Flight, other_workers_step, show_gms
from combat.rooms.autopilot.plans import Plan
from combat.rooms.commands import Command, Reply, turn_name
from combat.rooms.realtime.room import Room, watcher
from combat.rooms.roster import SERVER, Person
from combat.rooms.storage import journal
from combat.rules.errors import Refusal

logger = logging.getLogger(__name__)
LULL_SECONDS = 0.15  # drafting waits for one, so that it never holds up a command
GRACE_SECONDS = 2  # for a GM who is only reloading the page
SILENT_SECONDS = 3  # without a step, after which another worker is taken to have stopped


class Cockpit:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.plan: Plan | None = None
        self.flight: Flight | None = None
        self.amended: dict[str, Amendments] = {}  # by the name of the plan
        self._seen: tuple[int, object] | None = None
        self._drafted: object = None  # what the plan was made from
        self._thinking = False
        self._flown = -1  # the version at which the last flight ended
        self._silent = -1  # a version at which another worker's flight was waited for in vain
        self._stirred, self._changed = asyncio.Event(), asyncio.Event()
        self._drafting = asyncio.Lock()

    @property
    def is_idle(self) -> bool:
        return not (self._thinking or self.flight or self._stirred.is_set())

    @property
    def running(self) -> str:
        """The name of the turn that is being played, at this worker or another."""
        if self.flight:
            return self.flight.name
        moment = self.room.moment
        lapsed = moment.version in (self._silent, moment.rewound)
        return turn_name(moment.state) if other_workers_step(moment) and not lapsed else ""

    def notice(self) -> None:
        now = self.room.moment.version, self.room.roster
        self._changed.set()
        if question := self._for_an_absent_gm():
            self.room.start(self._answer(question))
        if now != self._seen:
            self._seen = now
            self._stirred.set()
            if other_workers_step(self.room.moment) and not self.room.moment.pending:
                self.room.start(self._await_other_worker(self.room.moment.version))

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
        """One draft at a time, and none while the last still stands."""
        async with self._drafting:
            basis = self.room.moment.state, self.room.roster.table, self.amended
            if basis != self._drafted:
                try:
                    self.plan = await asyncio.to_thread(plans.plan, *basis)
                except Exception:  # automatic turns must still be taken
                    logger.exception("A turn couldn't be drafted")
                    self.plan = None
                self._drafted = basis
        await show_gms(self.room)

    def take_off(self, name: str, by: Person, draft: Draft | None = None) -> None:
        self.flight = Flight(self.room, name, by, self.amended.get(name, {}), self._changed)
        self.room.start(self._fly(self.flight, draft))

    async def _lull(self) -> None:
        await self._stirred.wait()
        self._thinking = True
        while self._stirred.is_set():
            self._stirred.clear()
            await asyncio.sleep(LULL_SECONDS)

    def _take_over(self) -> None:
        moment = self.room.moment
        fresh = moment.version != self._flown and not self.running
        if fresh and plans.is_automatic_now(moment, self.room.roster):
            self.take_off(turn_name(moment.state), SERVER)

    async def _await_other_worker(self, version: int) -> None:
        await asyncio.sleep(SILENT_SECONDS)
        await self.room.catch_up(whole_table=False)
        if self.room.moment.version == version:
            self._silent = version
            self._stirred.set()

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

    async def _fly(self, flight: Flight, draft: Draft | None) -> None:
        try:
            await show_gms(self.room)
            await flight.fly(draft)
        finally:
            moment = self.room.moment
            lingers = turn_name(moment.state) == flight.name and not other_workers_step(moment)
            self._flown = moment.version if lingers else -1
            if flight.amendments:
                self.amended = {flight.name: flight.amendments}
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
