from django.utils import timezone

from combat.rooms.commands import Command
from combat.rules.actions import parse
from tests.rooms.sockets import db, join, live, moment_of, room_of
from tests.rooms.tables import clear_for_action, on_heron

SHOT = {"actor": "tamsin", "weapon": "w1", "target": "grudge"}


async def state_of(table):
    return (await moment_of(table.battle)).state


@live
async def test_an_undo_restores_the_state_as_a_new_version_and_strikes_the_line(table, faces):
    gm, gunner = await join(table.battle, table.gm, table.gunner)
    await clear_for_action(gm)
    before = await moment_of(table.battle)
    await gunner.do("fire", cid="shot", **SHOT)
    await gm.do("undo", step="shot")
    after = await moment_of(table.battle)
    assert (after.state, after.version) == (before.state, before.version + 2)
    assert 'id="line-shot" class="is-undone"' in await gunner.news()
    assert "already been undone" in (await gm.send("undo", step="shot")).refusal


@live
async def test_an_undo_warns_of_later_steps_and_again_if_more_come(table):
    gm, start = await join(table.battle, table.gm), await state_of(table)
    for value in 1, 2, 3:
        await gm.do("set-number", cid=f"c{value}", target="heron", number="fish", value=value)
    warning = await gm.send("undo", step="c1")
    assert warning.refusal == "That also undoes 2 later steps."
    await gm.do("roll-initiative")
    warning = await gm.send("undo", step="c1", **warning.header["offer"]["fields"])
    assert warning.refusal == "That also undoes 3 later steps."
    await gm.do("undo", step="c1", **warning.header["offer"]["fields"])
    assert await state_of(table) == start


@live
async def test_the_gm_can_go_back_one_step_after_another(table):
    gm = await join(table.battle, table.gm)
    for value in 1, 2, 3:
        await gm.do("set-number", cid=f"c{value}", target="heron", number="fish", value=value)
    await gm.do("undo", step="c3")
    assert 'data-undo="c2" aria-label="Undo the last step"' in await gm.news()
    await gm.do("undo", step="c2")
    assert (await state_of(table)).ships["heron"].fish == 1


@live
async def test_a_player_undoes_only_their_own_latest_step_that_rolled_nothing(table, faces):
    gm, gunner, pilot = await join(table.battle, table.gm, table.gunner, table.pilot)
    for x in 10, 11:
        await gunner.do("walk", cid=f"to{x}", actor="tamsin", to=on_heron(x, 0))
    assert 'data-undo="to11"' in await gunner.news()
    assert "data-undo" not in await pilot.news()
    assert (await pilot.send("undo", step="to11")).refusal
    assert (await gunner.send("undo", step="to10", through="to11")).refusal
    await gunner.do("undo", step="to11")
    assert (await state_of(table)).creatures["tamsin"].place.x == 10
    assert (await gunner.send("undo", step="to10")).refusal
    await clear_for_action(gm)
    await gunner.do("fire", cid="shot", **SHOT)
    assert (await gunner.send("undo", step="shot")).refusal


@live
async def test_a_player_cannot_undo_a_step_that_showed_them_something(table):
    gm, gunner = await join(table.battle, table.gm, table.gunner)
    await gm.do("put", targets=["tamsin"], to={"ship": "grudge", "deck": 0, "x": 8, "y": 2})
    below = (await state_of(table)).creatures["odd"].place
    to = {"ship": "grudge", "deck": below.deck, "x": below.x, "y": below.y + 1}
    await gunner.do("walk", cid="peek", actor="tamsin", to=to)
    assert (await gunner.send("undo", step="peek")).refusal


@live
async def test_one_undo_takes_back_a_whole_group(table):
    gm, start = await join(table.battle, table.gm), await state_of(table)
    for number in "fish", "charges", "reserve":
        action = parse({"op": "set-number", "target": "heron", "number": number, "value": 1})
        await room_of(table.battle).play(Command(number, action, group="turn"))
    await gm.do("undo", step="charges")
    assert await state_of(table) == start


@live
async def test_undoing_a_hidden_step_sends_players_nothing(table):
    gm, gunner = await join(table.battle, table.gm, table.gunner)
    await gm.do("set-number", cid="secret", target="grudge", number="charges", value=1)
    await gm.do("undo", step="secret")
    assert await gunner.frames() == []


@live
async def test_the_gm_can_undo_until_the_battle_is_written_back(table):
    gm, gunner = await join(table.battle, table.gm, table.gunner)
    for value in 1, 2:
        await gm.do("set-number", cid=f"c{value}", target="heron", number="fish", value=value)
    table.battle.ended = timezone.now()
    await db(table.battle.save)
    await gm.frames()
    assert "is over" in (await gunner.send("walk", actor="tamsin", to=on_heron(10, 0))).refusal
    await gm.do("undo", step="c2")
    table.battle.written_back = True
    await db(table.battle.save)
    await gm.frames()
    assert "written to the campaign" in (await gm.send("undo", step="c1")).refusal
