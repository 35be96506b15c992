"""`make bench`. Name parts to run only those: play, moves, chromium, pages, builder, forecast.

The last line is one JSON object: the floor's keys for Spelljam, `room_page_kb`, and the rest.
"""

import json
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from tests.launcher import Server

PARTS = "play", "moves", "chromium", "pages", "builder", "forecast"
MOVE = "p50_ms_7_sockets"
# What is measured, its figure, the figure that it is divided by, and the least or most allowed.
TARGETS = (
    ("CPU for a player's move (ms)", "play_move_cpu_ms", "floor_play_move_cpu_ms", "<=", 1.6),
    ("A whole shot (ms)", "play_shot_p50_ms", "floor_play_move_p50_ms", "<=", 2.5),
    ("CPU for a step, 20 tables (ms)", "play_step_cpu_ms", "floor_play_move_cpu_ms", "<=", 3),
    ("Moves a second, with panels", "play_moves_per_s", "floor_play_moves_per_s", ">=", 0.9),
    ("Drags a second, 20 rooms", "moves_per_s_20_rooms", "floor_moves_per_s_20_rooms", ">=", 0.9),
    ("A drag, 7 sockets (ms)", MOVE, f"floor_{MOVE}", "<=", 1.4),
    ("A drag, 50 sockets (ms)", "p50_ms_50_sockets", "floor_p50_ms_50_sockets", "<=", 1.15),
    ("A cold room page (KB)", "room_page_kb", None, "<=", 125),
    ("Memory, 140 sockets (MB)", "memory_mb_140_sockets", "floor_memory_mb_140_sockets", "<=", 1.5),
    ("A drag at step 5,000 (ms)", "p50_ms_step_5000", MOVE, "<=", 1.2),
    ("A drag among 600 tokens (ms)", "p50_ms_600_tokens", MOVE, "<=", 3),
    ("A builder's edit (ms)", "edit_p50_ms_50x20x3", f"floor_{MOVE}", "<=", 10),
    ("A cover map (ms)", "cover_map_p50_ms_50x20x3", f"floor_{MOVE}", "<=", 15),
    ("200 forecast battles (s)", "forecast_s_200_battles", "floor_s_15000_moves", "<=", 1),
)


def run(part):
    """Each part has a fresh server."""
    with tempfile.TemporaryDirectory() as folder:
        with Server(Path(folder) / "data", SPELLJAM_COMMANDS_A_SECOND="100000") as server:
            server.restart()  # only the first start migrates
            figures = import_module(f"tests.bench.{part}").measure(server)
        assert "Traceback" not in server.output, server.output
    print(f"\n{part.capitalize()}")
    for name, figure in figures.items():
        print(f"  {name:<58}{figure}", flush=True)
    return figures


def judge(figures):
    print(f"\n{'':<32}{'Spelljam':>9}{'Against':>9}{'Ratio':>8}  Target")
    for label, name, base, sign, target in TARGETS:
        if name in figures and (not base or base in figures):
            value = figures[name] / figures.get(base, 1)
            verdict = "met" if (value >= target if sign == ">=" else value <= target) else "MISSED"
            against = f"{figures[base]:>9}{value:>8.2f}" if base else " " * 17
            print(f"{label:<32}{figures[name]:>9}{against}  {sign} {target:<6}{verdict}")


def main(parts):
    found = {part: run(part) for part in parts}
    found.pop("pages", None)
    figures = {name: figure for part in found.values() for name, figure in part.items()}
    judge(figures)
    print(json.dumps(figures))


main(sys.argv[1:] or [part for part in PARTS if Path(__file__).with_name(f"{part}.py").exists()])
