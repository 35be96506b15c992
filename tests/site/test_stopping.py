"""The real server stops when it is told to, whatever it is in the midst of."""

import asyncio
import sqlite3
from contextlib import closing

from tests import remote
from tests.launcher import Server

TOKEN = "a" * 32


async def stop_in_mid_post(server, table):
    headers = {"Cookie": f"{table['cookies']['gm']}; spelljam_csrf={TOKEN}", "X-CSRFToken": TOKEN}
    async with remote.session() as http:
        socket = await remote.knock(http, server, table, "gm")
        with closing(sqlite3.connect(server.folder / "spelljam.sqlite3")) as database:
            database.execute("BEGIN IMMEDIATE")  # which holds up a POST and its repeat
            address = f"{server.url}/campaigns/sample/"
            posts = [asyncio.ensure_future(http.post(address, headers=headers)) for _ in range(2)]
            await asyncio.wait(posts, timeout=1)
            server.process.terminate()
            await asyncio.gather(*posts, return_exceptions=True)
        await socket.close()


def test_it_stops_in_the_midst_of_a_post(tmp_path):
    with Server(tmp_path / "data") as server:
        asyncio.run(stop_in_mid_post(server, *remote.open_tables(server)))
        assert server.process.wait(timeout=60) == 0
