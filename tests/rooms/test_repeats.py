"""One press is one deed, whatever its page sends."""

import asyncio

import pytest

from combat.rooms.realtime import repeats
from tests.cast import make_gm
from tests.rooms.sockets import db, join, live, moment_of
from tests.rooms.tables import start_fight

HURT = {"name": "", "damage": [{"roll": {"bonus": 5}, "type": "fire"}]}


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(repeats, "SAME_PRESS_SECONDS", 0.4)
    monkeypatch.setattr(repeats, "monotonic", lambda: now[0])
    return now


@pytest.mark.parametrize(
    "fields",
    [
        {"op": "next-turn"},
        {"op": "inflict", "targets": ["tamsin"], "power": HURT},
        {"op": "add", "source": "body"},
        {"op": "say", "text": "/roll d20"},
    ],
    ids=lambda fields: fields["op"],
)
@live
async def test_a_double_click_counts_once_and_a_later_press_counts_again(table, clock, fields):
    def stored():
        return table.battle.steps.count() + table.battle.remarks.count()

    gm = await join(table.battle, table.gm)
    await start_fight(gm)
    before = await db(stored)
    for clock[0], deeds in (0, 1), (0.14, 1), (1, 2):
        await gm.do(**fields)
        assert await db(stored) == before + deeds


@live
async def test_a_refused_command_can_be_tried_again_at_once(table, clock):
    gm = await join(table.battle, table.gm)
    for _ in range(2):
        assert (await gm.send("next-turn")).refusal == "Roll initiative first."


@live
async def test_two_gms_who_both_end_a_turn_end_one(table):
    first, second = await join(table.battle, table.gm, await db(make_gm, table.campaign, "Hal"))
    await start_fight(first)
    frames = await asyncio.gather(
        *(gm.send("next-turn", made_in="1 heron") for gm in (first, second))
    )
    assert {frame.refusal for frame in frames} == {None, "That turn has already ended."}
    assert (await moment_of(table.battle)).state.turn == "grudge"


@live
async def test_an_edit_from_the_turn_before_still_counts(table):
    gm = await join(table.battle, table.gm)
    await start_fight(gm)
    await gm.do("next-turn")
    await gm.do("set-number", target="heron", number="fish", value=3, made_in="1 heron")
