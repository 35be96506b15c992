"""Whatever is sent gets an acknowledgement or a clear refusal, and the room carries on."""

import logging
import os
import random

import pytest
from msgspec import inspect

from combat.rooms import commands
from combat.rooms.messages import MESSAGES
from combat.rooms.realtime.consumer import COMMANDS
from combat.rooms.scene import Focus
from tests.rooms.made_up import any_value, shape_of
from tests.rooms.sockets import join, live, moment_of, room_of
from tests.rooms.tables import clear_for_action

OPS = sorted({*COMMANDS, *MESSAGES})
DICE_TEXT = (
    "/r",
    "/gr",
    "/w",
    " ",
    " ",
    "d",
    "20",
    "6",
    "1000",
    "+",
    "-",
    "*",
    "/",
    "(",
    ")",
    "kh",
)
DICE_TEXT += "!", "0", "adv", "#", "gm", "%", "9" * 30, "\n", "é"


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "3"))))
@live
async def test_made_up_commands(table, settings, caplog, monkeypatch, seed):
    chance, settings.COMMANDS_A_SECOND = random.Random(seed), 100_000
    monkeypatch.setattr(commands, "roll", lambda sides: chance.randint(1, sides))
    gm, gunner = await join(table.battle, table.gm, table.gunner)
    if seed % 3:
        await clear_for_action(gm)
    for op in chance.sample(OPS * 4, len(OPS) * 4) + ["focus", "say"] * 30:
        shape = inspect.type_info(Focus) if op == "focus" else shape_of(op)
        fields = any_value(shape, chance, junk=chance.choice((0, 0, 0.2)))
        fields = fields if isinstance(fields, dict) else {"made_in": fields}
        if op == "say":
            fields = {"text": "/r " + "".join(chance.choices(DICE_TEXT, k=chance.randrange(7)))}
        page = chance.choice((gm, gm, gunner))
        await page.send(op, **fields)
        await page.socket.send_json_to({"op": "seen", "frame": 10**9})
        crashes = [record for record in caplog.records if record.levelno >= logging.ERROR]
        assert not crashes, (op, fields)
    await gm.do("say", text="Still here")
    assert await moment_of(table.battle) == room_of(table.battle).moment
