"""The GM's drags, in crowds and in old and large battles.

The floor and Spelljam take turns, so noise falls on both.
"""

import asyncio
import statistics

import psutil

from tests import remote
from tests.bench import floor
from tests.bench.tables import QUIET_SECONDS, FloorTable, SpelljamTable

ROUNDS, SAMPLES_A_ROUND = 10, 20


async def interleaved(**jobs):
    """Each job's samples, in milliseconds."""
    samples = {name: [] for name in jobs}
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            for _ in range(SAMPLES_A_ROUND):
                samples[name].append(await job())
                await asyncio.sleep(0.01)
            await asyncio.sleep(QUIET_SECONDS)
    return samples


def p50(samples):
    return round(statistics.median(samples), 2)


def p95(samples):
    return round(statistics.quantiles(samples, n=20)[18], 2)


def megabytes(process):
    return round(process.memory_info().rss / 2**20, 1)


class Bench:
    def __init__(self, http, server, floor_port):
        self.http, self.server, self.port = http, server, floor_port
        self.ours, self.floor = {}, {}

    async def tables(self, size, count=1, ships=2):
        battles = await asyncio.to_thread(remote.open_tables, self.server, count, ships)
        return [await SpelljamTable.open(self.http, self.server, b, size) for b in battles]

    async def floors(self, size, count=1):
        return [await FloorTable.open(self.http, self.port, size) for _ in range(count)]

    async def saturate(self):
        sides = (self.floor, await self.floors(7, 20)), (self.ours, await self.tables(7, 20))
        rates = [[], []]
        for _ in range(5):
            for found, (_, tables) in zip(rates, sides, strict=True):
                await asyncio.sleep(2 * QUIET_SECONDS)
                found.append(await floor.moves_per_second(tables, seconds=2))
        children = psutil.Process().children()
        [floor_process] = [child for child in children if floor.__file__ in child.cmdline()]
        processes = floor_process, psutil.Process(self.server.process.pid)
        for found, (figures, tables), process in zip(rates, sides, processes, strict=True):
            figures["moves_per_s_20_rooms"] = round(statistics.mean(found))
            figures["memory_mb_140_sockets"] = megabytes(process)
            await asyncio.gather(*(table.close() for table in tables))

    async def crowd(self):
        [theirs], [ours] = await self.floors(50), await self.tables(50)
        self.note(await interleaved(floor=theirs.move, ours=ours.move), 50)
        await asyncio.gather(theirs.close(), ours.close())

    async def one_table(self):
        [theirs], (new, old) = await self.floors(7), await self.tables(7, 2)
        [large] = await self.tables(7, ships=20)
        for _ in range(5_000):
            await old.move()
        samples = await interleaved(
            floor=theirs.move, ours=new.move, old=old.move, large=large.move
        )
        self.note(samples, 7)
        self.ours["p50_ms_step_5000"] = p50(samples["old"])
        self.ours["p50_ms_600_tokens"] = p50(samples["large"])
        await asyncio.gather(*(table.close() for table in (theirs, new, old, large)))

    def note(self, samples, size):
        for figures, name in (self.floor, "floor"), (self.ours, "ours"):
            figures[f"p50_ms_{size}_sockets"] = p50(samples[name])
            figures[f"p95_ms_{size}_sockets"] = p95(samples[name])


def measure(server):
    """The server should be fresh, for its memory."""

    async def run(port):
        async with remote.session() as http:
            bench = Bench(http, server, port)
            await bench.saturate()
            await bench.one_table()
            await bench.crowd()
            return bench.ours | {f"floor_{name}": figure for name, figure in bench.floor.items()}

    with floor.running() as port:
        return asyncio.run(run(port))
