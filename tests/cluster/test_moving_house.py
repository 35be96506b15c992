"""docs/hosting.md's way from SQLite to PostgreSQL."""

import asyncio
import subprocess

import pytest

from tests import remote
from tests.launcher import SPELLJAM, Server
from tests.remote import Remote
from tests.rooms.tables import clear_for_action


def test_a_battle_goes_on_after_the_move(tmp_path, environment):
    if "DATABASE_URL" not in environment:
        pytest.skip("PostgreSQL needs `make test-cluster`.")
    old, new = Server(tmp_path / "data"), Server(tmp_path / "data", **environment)

    def spelljam(server, command):
        subprocess.run(
            [*SPELLJAM, *command.split()], env=server.environment, cwd=tmp_path, check=True
        )

    async def play(server, scene):
        async with remote.session() as http:
            await scene(await Remote.join(http, server, table, "gm"))

    async def before(gm):
        await clear_for_action(gm)
        await gm.do("say", text="Before")
        await gm.do("fire", cid="shot", actor="tamsin", weapon="w1", target="grudge")

    async def after(gm):
        await gm.do("say", text="After")
        await gm.do("undo", step="shot")
        await gm.sees('id="line-shot" class="is-undone"')

    with old:
        [table] = remote.open_tables(old)
        asyncio.run(play(old, before))
    spelljam(old, "dumpdata --natural-foreign -e contenttypes -e auth.permission -o spelljam.json")
    spelljam(new, "migrate")
    spelljam(new, "loaddata spelljam.json")
    with new:
        asyncio.run(play(new, after))
