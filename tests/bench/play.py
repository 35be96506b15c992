"""Real play, at a person's pace, with all of the server's CPU time counted."""

import asyncio
import html
import json
import re
import statistics
import time

import psutil

from tests import remote
from tests.bench import floor
from tests.bench.moves import p50
from tests.bench.tables import FloorTable, SpelljamTable

PACE_SECONDS = 0.3
MOVES, SHOTS, TABLES, ROUNDS_SECONDS = 100, 30, 20, 30
MAIN_BUTTON = re.compile(r'<button class="action (\S+)" id="act" data-drafted="([^"]*)"')
QUESTION = re.compile(r'is-asked" id="question-(\w+)"')
STEPS = """
times = Step.objects.values_list("created", flat=True)
print(sum({start} <= time.timestamp() <= {end} for time in times))
"""


class PlayedTable(SpelljamTable):
    """Its players move in a fight, and wait for their console as well as the token."""

    async def start_fight(self):
        await self.do(self.gm, "set-number", target="tamsin", number="speed", value=100_000)
        await self.do(self.gm, "set-initiative", target="heron", initiative=30)
        await self.do(self.gm, "roll-initiative")
        await self.do(self.gunner, "focus", action="dash")  # that page shows the feet left
        return self

    def move(self):
        fields = {"op": "walk", "actor": "tamsin", "to": json.loads(next(self.squares))}
        signs = dict.fromkeys(self.sockets, ('hx-target="#token-tamsin"',))
        signs[self.gunner] += ('hx-target="#console',)
        return self.timed_by(self.gunner, self.message(fields), signs)

    async def whole_shot(self):
        """Until the last frame that it causes. It is undone off the clock."""
        start = time.perf_counter()
        command_id = await self.fire()
        await asyncio.sleep(PACE_SECONDS)
        milliseconds = (self.heard - start) * 1000
        await self.take_back(command_id)
        await asyncio.sleep(PACE_SECONDS)
        return milliseconds


class Officer(remote.Remote):
    """Presses the main button, and lets the server roll."""

    def next_press(self):
        """What the page offers now."""
        for button, command in MAIN_BUTTON.findall(self.html)[-1:]:
            self.command = json.loads(html.unescape(command)) if button == "primary" else None
        asked, self.html = QUESTION.findall(self.html), ""
        return {"op": "answer", "question": asked[-1]} if asked else getattr(self, "command", None)


async def play_rounds(http, server, battle, ready):
    """The party's officers take turns to act, and the autopilot plays the pirates."""
    gm, *officers = [await Officer.join(http, server, battle, seat) for seat in battle["cookies"]]
    await gm.do("set-automatic", side="pirates", automatic=True)
    await gm.do("roll-initiative")
    await ready.wait()
    await asyncio.sleep(battle["battle"] % TABLES / TABLES * PACE_SECONDS)
    while True:
        presses = [(officer, press) for officer in officers if (press := officer.next_press())]
        gm.html = ""
        for officer, press in presses[:1]:
            await officer.send(**press)
        await asyncio.sleep(PACE_SECONDS)


def cpu_ms(process):
    return 1000 * sum(process.cpu_times()[:2])


async def cpu_for_each_move(table, process):
    before, latencies = cpu_ms(process), []
    for _ in range(MOVES):
        latencies.append(await table.move())
        await asyncio.sleep(PACE_SECONDS)
    return round((cpu_ms(process) - before) / MOVES, 2), p50(latencies)


class Bench:
    def __init__(self, http, server, floor_port):
        self.http, self.server, self.port, self.figures = http, server, floor_port, {}
        self.ours = psutil.Process(server.process.pid)
        [self.floor] = [c for c in psutil.Process().children() if floor.__file__ in c.cmdline()]

    async def battles(self, count):
        return await asyncio.to_thread(remote.open_tables, self.server, count)

    async def tables(self, count):
        return [
            await PlayedTable.open(self.http, self.server, b, 7) for b in await self.battles(count)
        ]

    async def moves(self):
        """The floor moves halfway between Spelljam's moves, so noise falls on both."""
        [ours], theirs = await self.tables(1), await FloorTable.open(self.http, self.port, 7)
        await ours.start_fight()
        await asyncio.sleep(2 * PACE_SECONDS)
        playing = asyncio.create_task(cpu_for_each_move(ours, self.ours))
        await asyncio.sleep(PACE_SECONDS / 2)
        found = {"floor_": await cpu_for_each_move(theirs, self.floor), "": await playing}
        for side, (cpu, latency) in found.items():
            self.figures |= {f"{side}play_move_cpu_ms": cpu, f"{side}play_move_p50_ms": latency}
        await asyncio.gather(ours.close(), theirs.close())

    async def shots(self):
        [table] = await self.tables(1)
        await table.clear_for_action()
        await asyncio.sleep(2 * PACE_SECONDS)
        self.figures["play_shot_p50_ms"] = p50([await table.whole_shot() for _ in range(SHOTS)])
        await table.close()

    async def saturate(self):
        sides = {
            "floor_": [await FloorTable.open(self.http, self.port, 7) for _ in range(TABLES)],
            "": [await table.start_fight() for table in await self.tables(TABLES)],
        }
        rates = {side: [] for side in sides}
        for _ in range(3):
            for side, tables in sides.items():
                await asyncio.sleep(2 * PACE_SECONDS)
                rates[side].append(await floor.moves_per_second(tables, seconds=2))
        for side, tables in sides.items():
            self.figures[f"{side}play_moves_per_s"] = round(statistics.mean(rates[side]))
            await asyncio.gather(*(table.close() for table in tables))

    async def rounds(self):
        ready = asyncio.Barrier(TABLES + 1)
        async with asyncio.TaskGroup() as group:
            games = [
                group.create_task(play_rounds(self.http, self.server, battle, ready))
                for battle in await self.battles(TABLES)
            ]
            await ready.wait()
            start, before = time.time(), cpu_ms(self.ours)
            await asyncio.sleep(ROUNDS_SECONDS)
            end, spent = time.time(), cpu_ms(self.ours) - before
            for game in games:
                game.cancel()
        steps = int(await asyncio.to_thread(self.server.run, STEPS.format(start=start, end=end)))
        self.figures |= {"play_steps": steps, "play_step_cpu_ms": round(spent / steps, 2)}


def measure(server):
    async def run(port):
        async with remote.session() as http:
            bench = Bench(http, server, port)
            for part in bench.moves, bench.shots, bench.saturate, bench.rounds:
                await part()
            return bench.figures

    with floor.running() as port:
        return asyncio.run(run(port))
