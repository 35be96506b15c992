"""The rooms that are open in this process, and how server code reaches a battle."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from contextvars import Context
from dataclasses import dataclass
from typing import Any

from asgiref.sync import async_to_sync
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import IntegrityError, transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from combat.campaigns import signals
from combat.campaigns.models import Member
from combat.rooms import messages, steps
from combat.rooms.commands import Command
from combat.rooms.models import Battle
from combat.rooms.realtime import doorbell
from combat.rooms.realtime.peer import RECONNECT
from combat.rooms.realtime.room import MOST_TRIES, NOT_STORED, Room
from combat.rooms.roster import SERVER
from combat.rooms.storage import journal, news
from combat.rooms.storage.database import Database
from combat.rooms.storage.records import Moment
from combat.rules.actions.base import Action
from combat.rules.errors import Refusal

logger = logging.getLogger(__name__)
HEARTBEAT_SECONDS = 5


@dataclass
class Tenancy:
    opening: asyncio.Task[Room]
    database: Database
    guests: int = 0


OPEN: dict[int, Tenancy] = {}


@asynccontextmanager
async def entered(battle_id: int) -> AsyncIterator[Room]:
    """A battle's room. It leaves memory with its last guest."""
    if battle_id not in OPEN:
        database = next(iter(OPEN.values())).database if OPEN else Database()
        OPEN[battle_id] = Tenancy(asyncio.create_task(_open(battle_id, database)), database)
    tenancy = OPEN[battle_id]
    tenancy.guests += 1
    try:
        yield await asyncio.shield(tenancy.opening)
    finally:
        tenancy.guests -= 1
        if not tenancy.guests:
            await _close(OPEN.pop(battle_id))


def push(battle: Battle, action: Action, member: Member | None = None) -> Moment:
    """Play an action from a view or a command, as a member or as the server. It may be refused."""
    command_id = journal.new_id()
    for _ in range(MOST_TRIES):
        moment, roster, packer, _ = news.opening(battle.pk)
        by = roster.people[member.pk] if member else SERVER
        draft = steps.decide(moment, roster, Command(command_id, action, by))
        with suppress(IntegrityError), transaction.atomic():
            journal.append([journal.row(battle.pk, packer, draft)])
            announce(battle.pk)
            return draft.moment
    raise Refusal(NOT_STORED)


def announce(battle_id: int) -> None:
    """Have its rooms, at each worker, catch up with the database once this transaction commits."""

    def ring() -> None:
        if tenancy := OPEN.get(battle_id):
            # In this thread's context, the room would take its database thread to be busy.
            tenancy.opening.get_loop().call_soon_threadsafe(_wake, tenancy, context=Context())
        if settings.REDIS_URL:
            async_to_sync(doorbell.ring)(battle_id, {"type": "table"})

    transaction.on_commit(ring, robust=True)


@receiver(signals.table_changed)
def _table_changed(campaign_id: int, **_: Any) -> None:
    if OPEN or settings.REDIS_URL:
        for battle_id in Battle.objects.filter(campaign=campaign_id).values_list("pk", flat=True):
            announce(battle_id)


@receiver([post_save, post_delete], sender=Battle)
def _battle_changed(instance: Battle, created: bool = False, **_: Any) -> None:
    announce(instance.pk)
    if created:  # for those who are still in an ended room
        signals.announce(instance.campaign_id)


def _wake(tenancy: Tenancy) -> None:
    """One that is still opening looks again as its first socket joins."""
    if tenancy.guests and tenancy.opening.done() and not tenancy.opening.exception():
        tenancy.opening.result().wake()


async def _open(battle_id: int, database: Database) -> Room:
    room = Room(await database.ask(news.opening, battle_id), database)
    room.start(_beat(room))
    if settings.REDIS_URL:
        room.start(doorbell.listen(battle_id, lambda note: _hear(room, note)))
    return room


async def _close(tenancy: Tenancy) -> None:
    last = not OPEN
    try:
        with suppress(Refusal):
            await (await tenancy.opening).close()
    finally:
        if last:
            tenancy.database.stop()


async def _beat(room: Room) -> None:
    """The database is the truth, so this makes good whatever the doorbell has lost."""
    while True:
        await asyncio.sleep(HEARTBEAT_SECONDS)
        room.wake()
        room.ring({"type": "online", "ids": room.presence.here})
        await room.presence.show()
        await room.hall.beat()
        room.start(_check_sessions(room))


async def _check_sessions(room: Room) -> None:
    """A page whose browser has signed out must come in again, if it still can."""
    peers = tuple(room.hall.peers)
    sessions = Session.objects.filter(pk__in={peer.visit.session for peer in peers})
    standing: set[str] = await room.database.ask(set, sessions.values_list("pk", flat=True))
    for peer in peers:
        if peer.visit.session not in standing:
            await room.hall.dismiss(peer, RECONNECT)


async def _hear(room: Room, note: doorbell.Note) -> None:
    try:
        if note["type"] == "online":
            room.presence.hear(note["worker"], note["ids"])
            await room.presence.show()
        elif note["type"] == "relay":
            await messages.pass_on(room, note)
        elif note["type"] == "subscribed":
            room.wake()
            room.ring({"type": "roll call"})
        elif note["type"] == "roll call":
            room.ring({"type": "online", "ids": room.presence.here})
        else:
            room.wake(whole_table=note["type"] == "table")
    except Exception:
        logger.exception("Another worker's note couldn't be followed")
