"""A page's end of a room's socket, in this process. Use it in a `@live` test."""

import asyncio
import functools
import json
from contextlib import AsyncExitStack
from contextvars import ContextVar
from typing import NamedTuple

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels.testing import WebsocketCommunicator

from combat.rooms.realtime.live import OPEN
from combat.rooms.storage import journal
from spelljam_site.asgi import application
from tests.cast import headers_of

_exits = ContextVar("exits")


class Frame(NamedTuple):
    header: dict
    html: str

    @classmethod
    def read(cls, text):
        header, _, html = text.partition("\n")
        return cls(json.loads(header), html)

    @property
    def refusal(self):
        return self.header.get("refusal")


def live(test):
    """Runs an async test against a real database, and closes its sockets afterwards."""

    async def with_exits(**fixtures):
        async with AsyncExitStack() as exits:
            _exits.set(exits)
            await test(**fixtures)

    @pytest.mark.django_db(transaction=True)
    @functools.wraps(test)
    def run(**fixtures):
        async_to_sync(with_exits)(**fixtures)

    return run


async def db(work, *arguments, **named):
    """Do something with the database, from a `@live` test."""
    return await sync_to_async(work)(*arguments, **named)


async def moment_of(battle):
    return await db(journal.load, battle.pk)


def room_of(battle):
    return OPEN[battle.pk].opening.result()


async def join(battle, *members, guise=""):
    """An open page for each member, with nothing left to read."""
    pages = []
    for member in members:
        pages.append(page := await Page.knock(battle, member, guise))
        assert page.accepted
        await page.do("hello")
    for page in pages:
        await page.news()
    return pages if len(pages) > 1 else pages[0]


class Page:
    @classmethod
    async def knock(cls, battle, member, guise=""):
        page, path = cls(), f"/battles/{battle.pk}/socket?as={guise}"
        page.battle, page.unread, page.closed = battle, [], None
        page.socket = WebsocketCommunicator(application, path, await db(headers_of, member))
        page.accepted, _ = await page.socket.connect(timeout=10)
        _exits.get().push_async_callback(page.leave)
        return page

    async def leave(self):
        if not self.socket.future.done():
            await self.socket.disconnect(timeout=10)

    async def send(self, op, **fields):
        """The frame that acknowledges it. Frames before that stay unread."""
        fields = {"op": op, "cid": journal.new_id(), **fields}
        await self.socket.send_to(json.dumps(fields))
        return await self.reply(fields["cid"])

    async def do(self, op, **fields):
        frame = await self.send(op, **fields)
        assert not frame.refusal, frame.refusal
        return frame

    async def reply(self, command_id):
        while (frame := await self._next()) is None or frame.header.get("ack") != command_id:
            assert self.closed is None, f"Closed with {self.closed}"
            self.unread += [frame] if frame else []
        return frame

    async def frames(self):
        """All that has come since the last look, once the room has caught up and settled."""
        if self.battle.pk in OPEN:
            await room_of(self.battle).catch_up()
            await room_of(self.battle).hall.settle()
        return await self.arrived()

    async def arrived(self):
        await asyncio.sleep(0)
        while not self.socket.output_queue.empty():
            self.unread += filter(None, [await self._next()])
        frames, self.unread = self.unread, []
        return frames

    async def news(self):
        return "".join(frame.html for frame in await self.frames())

    async def _next(self):
        event = await self.socket.receive_output(timeout=10)
        if event["type"] == "websocket.close":
            self.closed = event.get("code", 1000)
            return None
        frame = Frame.read(event["text"])
        return None if frame.header.get("beat") else frame
