"""One design, edited at two workers."""

import asyncio
import json
from copy import copy
from http.client import HTTPConnection

import aiohttp

from tests.bench.builder import Editor


def lay_blocks(editor, port, y):
    editor = copy(editor)
    editor.connection = HTTPConnection("127.0.0.1", port)
    for x in range(8, 18):
        stroke = json.dumps({"op": "furnish", "mark": "#", "squares": [[x, y]]})
        editor.ask(f"{editor.address}parts?deck=0", {"command": stroke})
    editor.connection.close()


def test_edits_at_both_workers_at_once_are_all_kept_and_announced(worker, second_worker):
    editor = Editor(worker, (30, 8, 1))

    async def revisions_heard():
        address = f"{second_worker.url}{editor.address}socket"
        headers = {"Cookie": "; ".join(editor.cookies.values()), "Origin": second_worker.url}
        async with aiohttp.ClientSession() as http, http.ws_connect(address, headers=headers) as ws:
            await asyncio.gather(
                asyncio.to_thread(lay_blocks, editor, worker.port, 0),
                asyncio.to_thread(lay_blocks, editor, second_worker.port, 7),
            )
            return {int(await ws.receive_str(timeout=30)) for _ in range(20)}

    assert asyncio.run(revisions_heard()) == set(range(2, 22))
    rows = json.loads(editor.ask(f"{editor.address}export"))["design"]["decks"][0]["rows"]
    assert rows[0][8:18] == rows[7][8:18] == "#" * 10
    editor.connection.close()
