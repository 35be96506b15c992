"""How long the `forecast` command takes over 200 sample battles, and what it costs a room."""

import asyncio
import subprocess
import time

from tests import remote
from tests.bench import floor
from tests.bench.moves import p50
from tests.bench.tables import SpelljamTable
from tests.launcher import SPELLJAM

FLOOR_MOVES = 15_000


async def move_ms(server, table, command=None):
    """A live room's p50 for a move, while that command runs beside it."""
    beside = command and subprocess.Popen(
        command, env=server.environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    async with remote.session() as http:
        room = await SpelljamTable.open(http, server, table, 7)
        await asyncio.sleep(2)  # for its processes to start
        samples = await floor.latencies(room)
        await room.close()
    if beside:
        beside.wait()
    return p50(samples)


def measure(server):
    start = time.perf_counter()
    command = [*SPELLJAM, "forecast", "--runs", "200", "--seed", "1"]
    subprocess.run(command, env=server.environment, check=True, capture_output=True)
    seconds = time.perf_counter() - start
    with floor.running() as port:
        rate = asyncio.run(floor.measure(port))["moves_per_s_20_rooms"]
    quiet, busy = remote.open_tables(server, 2)
    return {
        "p50_ms_before_forecast": asyncio.run(move_ms(server, quiet)),
        "p50_ms_during_forecast": asyncio.run(move_ms(server, busy, command)),
        "forecast_s_200_battles": round(seconds, 1),
        "floor_s_15000_moves": round(FLOOR_MOVES / rate, 1),
    }
