"""Against a real process. KILLS=50 gives the full count of kills."""

import asyncio
import itertools
import json
import os
import random
from contextlib import suppress

import pytest

from tests import remote
from tests.remote import Remote
from tests.rooms.tables import clear_for_action

AUDIT = """
from combat.rooms.storage import journal
found = {}
for battle in Battle.objects.filter(pk__in=%s):
    steps = list(battle.steps.all())
    assert [step.version for step in steps] == list(range(1, len(steps) + 1))
    for step in filter(lambda step: step.snapshot, steps[1:]):
        heron = journal._unpack(battle.pk, step.snapshot).state.ships["heron"]
        number = {"ac": heron.design.hull.ac, "fish": heron.fish}[step.command["number"]]
        assert number == step.command["value"] and step.log
    found[battle.pk] = [step.command_id for step in steps[1:]]
print(json.dumps(found))
"""


def heron(worker, table, expression):
    load = f"from combat.rooms.storage import journal; heron = journal.load({table['battle']})"
    return json.loads(worker.run(f"{load}.state.ships['heron']; print(json.dumps({expression}))"))


def test_each_acknowledged_command_is_there_once_after_kills_under_load(worker):
    tables, moments = remote.open_tables(worker, 6), random.Random(8)
    acknowledged = {table["battle"]: 0 for table in tables}

    async def play(gm, battle):
        """The first is a resend of whatever was in flight. A new AC also stores a new design."""
        with suppress(ConnectionError):
            for value in itertools.count(acknowledged[battle] + 1):
                number = "fish" if value % 3 else "ac"
                await gm.do(
                    "set-number", cid=f"c{value}", target="heron", number=number, value=value
                )
                acknowledged[battle] = value

    async def until_killed():
        async with remote.session() as http:
            gms = [await Remote.join(http, worker, table, "gm") for table in tables]
            load = asyncio.gather(*map(play, gms, acknowledged))
            await asyncio.sleep(moments.uniform(0.3, 0.8))
            worker.kill()
            await load

    for _ in range(int(os.environ.get("KILLS", "3"))):
        asyncio.run(until_killed())
        worker.start()
    stored = json.loads(worker.run(AUDIT % list(acknowledged)))
    for battle, count in acknowledged.items():
        ids = [f"c{value}" for value in range(1, count + 2)]
        assert count
        assert stored[str(battle)] in (ids, ids[:-1])  # the last may be stored, unacknowledged


@pytest.mark.parametrize("other", ["worker", "second_worker"])
def test_the_last_charge_is_spent_once(request, worker, other):
    [table], workers = remote.open_tables(worker), (worker, request.getfixturevalue(other))
    spends = [
        ("mechanic", {"op": "thrust", "actor": "brannock"}),
        ("captain", {"op": "taunt", "actor": "isolde", "target": "grudge"}),
        ("gunner", {"op": "overload", "actor": "tamsin", "weapon": "w1", "target": "grudge"}),
        ("mechanic", {"op": "fortify", "actor": "brannock", "part": "hull"}),
    ]
    spends += [("gm", fields) for _, fields in spends[:3]]

    async def race():
        async with remote.session() as http:

            async def everyone():
                seated = zip(itertools.cycle(workers), spends)
                return [await Remote.join(http, at, table, seat) for at, (seat, _) in seated]

            async def click(clients, times):
                clicks = [*enumerate(zip(clients, spends, strict=True))] * times
                sent = (client.send(cid=f"c{n}", **fields) for n, (client, (_, fields)) in clicks)
                return {
                    reply["ack"] for reply in await asyncio.gather(*sent) if "refusal" not in reply
                }

            clients = await everyone()
            await clear_for_action(clients[-1])
            await clients[-1].do("set-number", target="heron", number="charges", value=1)
            winners = await click(clients, times=2)
            for client in clients:
                await client.socket.close()
            assert await click(await everyone(), times=1) == winners
            return winners

    assert len(asyncio.run(race())) == 1
    assert heron(worker, table, "[heron.charges, heron.charges_spent]") == [0, 1]


def test_a_write_that_the_database_rejects_is_refused_and_seen_by_nobody(worker):
    [table] = remote.open_tables(worker)
    rename = """
from django.db import connection
connection.cursor().execute("ALTER TABLE rooms_copy RENAME COLUMN %s TO %s")
"""

    async def play():
        async with remote.session() as http:
            gm, gunner = [await Remote.join(http, worker, table, s) for s in ("gm", "gunner")]
            worker.run(rename % ("data", "broken"))
            try:
                reply = await gm.send("set-number", target="heron", number="ac", value=31)
            finally:
                worker.run(rename % ("broken", "data"))
            assert "couldn’t be stored" in reply["refusal"]
            await gm.do("set-number", target="heron", number="fish", value=32)
            await gunner.sees("Fish to 32")
            assert "AC to 31" not in gunner.html + gm.html

    asyncio.run(play())
    assert heron(worker, table, "[heron.design.hull.ac, heron.fish]") == [15, 32]


def test_a_client_that_stops_reading_is_dropped_while_the_rest_play_on(worker):
    [table] = remote.open_tables(worker)

    async def play():
        async with remote.session() as http:
            gm, deaf = [await Remote.join(http, worker, table, s) for s in ("gm", "gunner")]
            await gm.sees("2 at the table")
            deaf.reader.cancel()
            gm.html = ""
            for number in range(1_010):
                await gm.do("set-number", target="heron", number="fish", value=number)
            await gm.sees("1 at the table")

    asyncio.run(play())
