"""Signed-in sockets to a real server, for tests and the benchmark."""

import asyncio
import json
import secrets

import aiohttp

SET_UP = """
from tests.rooms import tables
print(json.dumps([tables.for_remote_play({ships}) for _ in range({count})]))
"""


def open_tables(server, count=1, ships=2):
    """Sample battles. Each is its `battle`, `campaign`, and `cookies` by seat, the GM's first."""
    return json.loads(server.run(SET_UP.format(count=count, ships=ships)))


def session():
    connector = aiohttp.TCPConnector(limit=0)
    return aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.DummyCookieJar())


async def knock(http, server, table, seat):
    headers = {"Cookie": table["cookies"][seat], "Origin": server.url}
    return await http.ws_connect(f"{server.url}/battles/{table['battle']}/socket", headers=headers)


class Remote:
    """Reads all the while, as a page does."""

    @classmethod
    async def join(cls, http, server, table, seat):
        remote = cls()
        remote.socket, remote.html, remote.waiting = await knock(http, server, table, seat), "", {}
        remote.reader = asyncio.create_task(remote.read())
        await remote.do("hello")
        return remote

    async def read(self):
        async for message in self.socket:
            if message.type != aiohttp.WSMsgType.TEXT:
                break
            line, _, html = message.data.partition("\n")
            header, self.html = json.loads(line), self.html + html
            for waiter in self.waiting.pop(header.get("ack"), ()):
                waiter.set_result(header)
            if header["n"] % 100 == 0:
                await self.socket.send_json({"op": "seen", "frame": header["n"]})

    async def send(self, op, **fields):
        """Its acknowledgement. Raises ConnectionError if the socket closes first."""
        fields, reply = {"op": op, "cid": secrets.token_hex(8), **fields}, asyncio.Future()
        self.waiting.setdefault(fields["cid"], []).append(reply)
        await self.socket.send_json(fields)
        await asyncio.wait([reply, self.reader], timeout=30, return_when=asyncio.FIRST_COMPLETED)
        if not reply.done():
            raise ConnectionError("No reply")
        return reply.result()

    async def do(self, op, **fields):
        header = await self.send(op, **fields)
        assert "refusal" not in header, header
        return header

    async def sees(self, text, seconds=30):
        async with asyncio.timeout(seconds):
            while text not in self.html:
                await asyncio.sleep(0.02)
