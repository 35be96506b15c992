"""Whatever a table does, each page renders, equals a fresh load, and tells all that it shows."""

import logging
import os
import random

import pytest

from combat.rooms import commands
from combat.rooms.autopilot import cockpit
from combat.rooms.realtime import repeats
from tests.rooms.random_table import RandomTable
from tests.rooms.sockets import live

GAMES, STEPS = int(os.environ.get("SPELLJAM_GAMES", "4")), 40


@pytest.fixture
def game(seed, settings, monkeypatch):
    dice = random.Random(seed)
    settings.COMMANDS_A_SECOND = 100_000
    monkeypatch.setattr(commands, "roll", lambda sides: dice.randint(1, sides))
    monkeypatch.setattr(cockpit, "LULL_SECONDS", 0)
    # Only a repeat comes straight after its first press.
    game = RandomTable(seed)
    monkeypatch.setattr(repeats, "SAME_PRESS_SECONDS", 0.4)
    monkeypatch.setattr(repeats, "monotonic", lambda: len(game.story))
    yield game
    print(*game.story[-3:], sep="\n")


@pytest.mark.rule("sight")
@pytest.mark.parametrize("seed", range(GAMES))
@live
async def test_a_random_evening(gm, game, seed, caplog):
    await game.play(gm, STEPS)
    if game.faults:
        pytest.fail("\n".join(dict.fromkeys(game.faults)), pytrace=False)
    assert game.played.total() > game.played["refused"] * 2
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
