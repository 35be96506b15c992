"""Faults that players report in other tabletops. Those that need a browser are in tests/browser."""

import asyncio

from tests.cast import client_of
from tests.rooms.sockets import Page, db, join, live, moment_of, room_of
from tests.rooms.tables import clear_for_action, on_heron, start_fight


def fetch(table, member, address=""):
    return client_of(member).get(table.battle.get_absolute_url() + address).text


async def state_of(table):
    return (await moment_of(table.battle)).state


@live
async def test_drift(table):
    gm, gunner = await join(table.battle, table.gm, table.gunner)
    stamp = (await db(fetch, table, table.gunner)).partition('data-stamp="')[2][:16]
    await gunner.leave()
    await gm.do("put", targets=["heron"], to={"ship": "", "deck": 0, "x": 300, "y": 300})
    await gm.do("set-number", target="heron", number="hp", value=123)
    gunner = await Page.knock(table.battle, table.gunner)
    await gunner.do("hello", stamp=stamp)
    assert any(frame.header.get("refresh") for frame in await gunner.frames())
    refreshed = await db(fetch, table, table.gunner, "refresh")
    assert "The GM moves <b>Heron</b>" in refreshed
    assert "HP to 123" in refreshed


@live
async def test_races(table):
    gm, gunner = await join(table.battle, table.gm, table.gunner)

    async def move(page, x, lag):
        await asyncio.sleep(lag)
        await page.do("walk", actor="tamsin", to=on_heron(x, 0))

    for first, second, lag in (10, 11, 0), (12, 13, 0.2):
        await asyncio.gather(move(gm, first, 0), move(gunner, second, lag))
        stored = await state_of(table)
        assert stored.creatures["tamsin"].place.x in (first, second)
        for gallery in room_of(table.battle).hall.galleries.values():
            assert gallery.scene.view.creatures["tamsin"] == stored.creatures["tamsin"]
    assert stored.creatures["tamsin"].place.x == 13


@live
async def test_stale_commands(table):
    gm, gunner = await join(table.battle, table.gm, table.gunner)
    await gm.do("remove", targets=["tamsin"])
    assert (await gunner.send("walk", actor="tamsin", to=on_heron(10, 0))).refusal
    assert "tamsin" not in (await state_of(table)).creatures


@live
async def test_relayed_refusals(table):
    gm, gunner, pilot = await join(table.battle, table.gm, table.gunner, table.pilot)
    before = await moment_of(table.battle)
    frame = await gunner.send("walk", actor="sefa", to=on_heron(10, 0))
    assert (frame.refusal, frame.html) == ("That isn’t yours to do.", "")
    assert await gm.frames() == await pilot.frames() == []
    assert await moment_of(table.battle) == before


@live
async def test_lost_history(table, faces):
    gm, gunner = await join(table.battle, table.gm, table.gunner)
    await clear_for_action(gm)
    await gunner.do("say", text="Here goes")
    await gunner.do("fire", actor="tamsin", weapon="w1", target="grudge")
    await gunner.do("say", text="/roll 2d12 + 100")
    for page in gm, gunner:
        await page.leave()
    page = await db(fetch, table, table.gunner)
    log = page[page.index('id="log"') :]
    order = [log.index(words) for words in ("Round 1", "Here goes", "Bow ballista", ">112<")]
    assert order == sorted(order)


@live
async def test_gm_away(table, faces):
    gm, gunner, pilot = await join(table.battle, table.gm, table.gunner, table.pilot)
    await start_fight(gm)
    await gm.leave()
    before = await state_of(table)
    faces += [20]
    await pilot.do("hold-course", actor="sefa")
    await pilot.do("sail", actor="sefa", heading=0, feet=20)
    faces += [19]
    await gunner.do("fire", actor="tamsin", weapon="w1", target="grudge")
    after = await state_of(table)
    assert after.ships["heron"].x == before.ships["heron"].x + 20
    assert after.ships["grudge"].parts["hull"].hp < before.ships["grudge"].parts["hull"].hp
