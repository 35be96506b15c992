"""One client for the floor and for Spelljam: a room's sockets, and how long a message takes."""

import asyncio
import itertools
import json
import time

from tests import remote
from tests.bench.floor import AUDIENCES

QUIET_SECONDS = 0.25  # longer than the panels take to settle
_ids, _hits = itertools.count(1), itertools.cycle(range(12, 20))


def on_heron(x, y):
    return {"ship": "heron", "deck": 0, "x": x, "y": y}


class Table:
    """Times a message from its sender's write until the last socket has the frame that shows it."""

    def __init__(self, sockets):
        self.sockets, self.waiting = sockets, {}
        self.heard = 0  # when the latest frame with anything to show came
        self.readers = [asyncio.create_task(self.read(socket)) for socket in sockets]

    async def read(self, socket):
        frames = 0
        async for message in socket:
            frames += 1
            if message.data.find('"refusal"', 0, 100) > 0:
                self.done.set_exception(AssertionError(message.data))
            elif socket in self.waiting:
                self.tick_off(socket, message.data)
            if "<hx-partial" in message.data:
                self.heard = time.perf_counter()
            if not frames % 100:
                await self.report(socket, frames)

    async def report(self, socket, frames):
        pass

    def tick_off(self, socket, text):
        self.waiting[socket] = [sign for sign in self.waiting[socket] if sign not in text]
        if not self.waiting[socket]:
            del self.waiting[socket]
            if not self.waiting:
                self.done.set_result(time.perf_counter())

    def timed(self, sender, text, sign, hearers=None):
        return self.timed_by(sender, text, dict.fromkeys(hearers or self.sockets, (sign,)))

    async def timed_by(self, sender, text, signs):
        """Until each socket has been sent each of its signs."""
        self.waiting, self.done = signs, asyncio.Future()
        start = time.perf_counter()
        await sender.send_str(text)
        return (await asyncio.wait_for(self.done, 30) - start) * 1000

    async def close(self):
        await asyncio.gather(*(socket.close() for socket in self.sockets))


class FloorTable(Table):
    @classmethod
    async def open(cls, http, port, size):
        number = next(_ids)
        urls = (f"ws://127.0.0.1:{port}/{number}/{AUDIENCES[i % 3]}" for i in range(size))
        return cls([await http.ws_connect(url) for url in urls])

    def move(self):
        return self.timed(self.sockets[1], '{"id": 7, "x": 12}', 'id="t7"')


class SpelljamTable(Table):
    """The GM, five officers and an opponent, and round again: three audiences, as at the floor."""

    @classmethod
    async def open(cls, http, server, battle, size):
        seats = itertools.islice(itertools.cycle(battle["cookies"]), size)
        table = cls([await remote.knock(http, server, battle, seat) for seat in seats])
        table.gm, table.gunner = table.sockets[:2]
        squares = (json.dumps(on_heron(x, 0)) for x in (11, 10))
        table.squares = itertools.cycle(list(squares))
        for socket in table.sockets:
            await table.do(socket, "hello")
        await table.do(table.gm, "put", targets=["tamsin"], to=on_heron(10, 0))
        return table

    async def report(self, socket, frames):
        await socket.send_json({"op": "seen", "frame": frames})

    async def do(self, socket, op, **fields):
        command_id = f"c{next(_ids)}"
        text = json.dumps({"op": op, "cid": command_id, **fields})
        await self.timed(socket, text, f'"ack":"{command_id}"', [socket])

    def move(self):
        """The GM drags the Gunner one square, through the ordinary path check."""
        text = f'{{"op":"walk","cid":"c{next(_ids)}","actor":"tamsin","to":{next(self.squares)}}}'
        return self.timed(self.gm, text, 'hx-target="#token-tamsin"')

    async def clear_for_action(self):
        await self.do(self.gm, "put", targets=["tamsin"], to=on_heron(22, 2))
        await self.do(self.gm, "set-initiative", target="heron", initiative=30)
        await self.do(self.gm, "roll-initiative")
        await self.do(self.gm, "hold-course", actor="sefa", faces=[20])
        await self.do(self.gunner, "focus", action="fire", target="grudge")

    def message(self, fields):
        return json.dumps({"cid": f"c{next(_ids)}", **fields})

    async def fire(self):
        """A hit, so that damage and the hull table follow. Gives its command's id."""
        command_id = f"c{next(_ids)}"
        fields = {"op": "fire", "cid": command_id, "actor": "tamsin", "weapon": "w1"}
        text = json.dumps(fields | {"target": "grudge", "faces": [next(_hits)]})
        await self.timed(self.gunner, text, f'id="line-{command_id}"')
        return command_id

    async def take_back(self, command_id):
        await self.timed(self.gm, self.message({"op": "undo", "step": command_id}), "is-undone")
