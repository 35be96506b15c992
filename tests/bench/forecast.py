"""How long the `forecast` command takes over 200 sample battles, from start to finish."""

import asyncio
import subprocess
import time

from tests.bench import floor
from tests.launcher import SPELLJAM

FLOOR_MOVES = 15_000


def measure(server):
    start = time.perf_counter()
    command = [*SPELLJAM, "forecast", "--runs", "200", "--seed", "1"]
    subprocess.run(command, env=server.environment, check=True, capture_output=True)
    seconds = time.perf_counter() - start
    with floor.running() as port:
        rate = asyncio.run(floor.measure(port))["moves_per_s_20_rooms"]
    return {
        "forecast_s_200_battles": round(seconds, 1),
        "floor_s_15000_moves": round(FLOOR_MOVES / rate, 1),
    }
