"""One battle, live in one process: it decides each command, stores the step, and then shows it."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from django.conf import settings
from django.db import Error as DatabaseFault
from django.db import IntegrityError

from combat.rooms import steps
from combat.rooms.commands import Command, Undo
from combat.rooms.realtime import doorbell
from combat.rooms.realtime.gallery import Replies
from combat.rooms.realtime.hall import Hall
from combat.rooms.realtime.peer import SHUT_OUT
from combat.rooms.realtime.presence import Presence
from combat.rooms.realtime.repeats import Repeats
from combat.rooms.realtime.throttle import Throttle
from combat.rooms.roster import Roster
from combat.rooms.storage import journal, news
from combat.rooms.storage.database import Database
from combat.rooms.storage.lines import Line
from combat.rooms.storage.records import Draft, Moment
from combat.rules.errors import Refusal

logger = logging.getLogger(__name__)
MOST_TRIES = 20
NOT_STORED = "That couldn’t be stored, so nothing has changed. Try again in a moment."

Watcher = TypeVar("Watcher", bound=Callable[["Room"], object])
WATCHERS: list[Callable[["Room"], object]] = []


class NotStored(Refusal):
    """The database failed, so the same command may succeed later."""


def watcher(watch: Watcher) -> Watcher:
    """Adds a function to call as a room opens, and after each change. It may `start` a task."""
    WATCHERS.append(watch)
    return watch


class Room:
    def __init__(self, opening: news.Opening, database: Database) -> None:
        self.id = opening.roster.venue.battle_id
        self.hall = Hall(opening.moment, opening.roster)
        self.presence, self.throttle = Presence(self.hall), Throttle()
        self.repeats, self.lock = Repeats(), asyncio.Lock()
        self.database, self._packer, self._remark = database, opening.packer, opening.remark
        self._tasks: set[asyncio.Task[Any]] = set()
        self._woken: bool | None = None  # while a look is due: whether at the whole table

    @property
    def moment(self) -> Moment:
        return self.hall.moment

    @property
    def roster(self) -> Roster:
        return self.hall.roster

    async def play(self, command: Command, replies: Replies | None = None) -> None:
        """Returns once the command is stored and shown, now or before. Otherwise it is refused."""
        async with self.lock:
            try:
                for _ in range(MOST_TRIES):
                    if await self._try(command, replies):
                        return await self._follow_campaign()
            except DatabaseFault:
                logger.exception("A step couldn't be stored")
                self.wake()  # in case it was, after all
            raise NotStored(NOT_STORED)

    async def catch_up(self, whole_table: bool = True) -> None:
        """Show whatever a page, or another worker, has stored."""
        async with self.lock:
            await self._catch_up(whole_table)
            await self._follow_campaign()

    def wake(self, whole_table: bool = True) -> None:
        """Catch up soon. Many calls come to one look."""
        if self._woken is None:
            self.start(self._look())
        self._woken = whole_table or bool(self._woken)

    def ring(self, note: doorbell.Note) -> None:
        if settings.REDIS_URL:
            self.start(doorbell.ring(self.id, note))

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run something beside the room, until it is done or the room closes."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await self.hall.empty(SHUT_OUT)
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _try(self, command: Command, replies: Replies | None) -> bool:
        """False if the room turns out to have been behind the database."""
        version = self.moment.version
        try:
            await self._store(await self._decide(command), replies)
        except (Refusal, IntegrityError) as error:
            stored, head = await self.database.ask(_standing, self.id, command.id)
            if head != version:
                await self._catch_up(whole_table=True)
            elif not stored and isinstance(error, Refusal):
                raise
            return stored
        return True

    async def _decide(self, command: Command) -> Draft:
        if command.by.id:  # their seats may have changed while they waited their turn
            if command.by.id not in self.roster.people:
                raise Refusal("You are no longer at this table.")
            command = command._replace(by=self.roster.people[command.by.id])
        if isinstance(command.body, Undo):
            return await self.database.ask(steps.decide, self.moment, self.roster, command)
        return steps.decide(self.moment, self.roster, command)

    async def _store(self, draft: Draft, replies: Replies | None = None) -> None:
        stored = self.database.store(journal.row(self.id, self._packer, draft))
        self.hall.foresee(draft.moment)
        await stored
        self._packer.written()
        self.ring({"type": "step"})
        if draft.undoes:
            return await self._catch_up(whole_table=False)
        place = draft.moment.version, 0
        lines = [Line(place, draft.command_id, draft.log, undoable=bool(draft.group))]
        await self.hall.show(
            draft.moment, self.roster, lines if draft.log else (), (), replies, draft.only_moves
        )
        return None

    async def _catch_up(self, whole_table: bool) -> None:
        found = await self.database.ask(
            news.since, self.moment, self.roster, self._remark, whole_table
        )
        if not found:
            await self.hall.empty(SHUT_OUT)
        elif found.lines or found.moment is not self.moment or found.roster is not self.roster:
            self._remark = max([self._remark, *(line.place[1] for line in found.lines)])
            await self.hall.show(*found)
            await self.presence.show()

    async def _follow_campaign(self) -> None:
        try:
            while draft := steps.from_campaign(self.moment, self.roster):
                await self._store(draft)
        except IntegrityError:
            pass  # another worker got there first, and will ring
        except (Refusal, DatabaseFault):
            logger.exception("A campaign's changes couldn't be brought into its battle")
        for watch in WATCHERS:
            watch(self)

    async def _look(self) -> None:
        async with self.lock:
            whole_table, self._woken = bool(self._woken), None
            await self._catch_up(whole_table)
            await self._follow_campaign()

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            logger.error("A room's task failed", exc_info=task.exception())


def _standing(battle_id: int, command_id: str) -> tuple[bool, int]:
    return journal.holds(battle_id, command_id), journal.head(battle_id)
