"""A Gunner who rolls real dice is asked for them."""

import pytest

from tests.rooms.sockets import join, live, moment_of, room_of
from tests.rooms.tables import clear_for_action, on_heron


@pytest.fixture(autouse=True)
def _own_dice(table, faces):
    table.gunner.own_dice = True
    table.gunner.save()


async def asked(table):
    gm, gunner, _ = pages = await join(table.battle, table.gm, table.gunner, table.pilot)
    await clear_for_action(gm)
    await gunner.do("fire", cid="shot", actor="tamsin", weapon="w1", target="grudge")
    assert await question(table)
    return pages


async def question(table):
    pending = (await moment_of(table.battle)).pending
    return pending and pending.question.id


async def hull(table):
    return (await moment_of(table.battle)).state.ships["grudge"].parts["hull"].hp


@live
async def test_a_question_outlives_its_room_and_the_typed_dice_stand(table):
    for page in await asked(table):
        await page.leave()
    gunner, before = await join(table.battle, table.gunner), await hull(table)
    assert (
        "can’t show 21"
        in (await gunner.send("answer", question=await question(table), faces="21")).refusal
    )
    await gunner.do("answer", question=await question(table), faces="18")
    frame = await gunner.do("answer", question=await question(table), faces="1, 2 10")
    assert await hull(table) == before - 13
    assert "Own dice" in frame.html


@live
async def test_others_are_told_who_is_awaited_and_can_still_talk(table):
    gm, _, pilot = await asked(table)
    for page in gm, pilot:
        assert (await page.send("dash", actor="sefa")).refusal == "Waiting for Gil to answer."
    assert (await pilot.send("answer", question=await question(table), faces="20")).refusal
    assert (await pilot.send("cancel", question=await question(table))).refusal
    await pilot.do("say", text="Any time now")


@live
async def test_an_answer_names_its_question(table):
    _, gunner, _ = await asked(table)
    first = await question(table)
    await gunner.do("answer", question=first, faces="18")
    assert "no longer open" in (await gunner.send("answer", question=first, faces="1 1 1")).refusal


@live
async def test_the_gm_can_roll_for_anyone_and_one_undo_takes_it_all_back(table):
    gm, gunner, _ = await asked(table)
    before = await hull(table)
    await gunner.do("answer", question=await question(table), faces="18")
    await gm.do("answer", cid="rolled", question=await question(table))
    assert await hull(table) == before - 15
    await gm.do("undo", step="rolled")
    assert (await hull(table), await question(table)) == (before, None)


@live
async def test_a_player_can_cancel_only_until_a_die_is_cast(table):
    gm, gunner, _ = await asked(table)
    await gunner.do("cancel", question=await question(table))
    await gunner.do("fire", actor="tamsin", weapon="w1", target="grudge")
    await gunner.do("answer", question=await question(table), faces="18")
    assert (await gunner.send("cancel", question=await question(table))).refusal
    await gm.do("cancel", question=await question(table))
    assert not await question(table)


@live
async def test_the_other_side_is_not_shown_the_question(table):
    await asked(table)
    await join(table.battle, table.opponent)
    galleries = room_of(table.battle).hall.galleries
    ours, theirs = (galleries[frozenset({side})].scene.asking for side in ("party", "pirates"))
    assert (ours.question.dice, theirs.question, theirs.awaited) == ((20,), None, "Gil")


@live
async def test_a_walk_that_stops_at_a_question_for_the_gm_says_so_to_its_own_side(table):
    gm, gunner = await join(table.battle, table.gm, table.gunner)
    await clear_for_action(gm)
    await gm.do("put", targets=["tamsin"], to=on_heron(8, 5))
    await gm.do("put", targets=["skarn"], to=on_heron(7, 5))
    frame = await gunner.do("walk", actor="tamsin", to=on_heron(10, 5))
    assert await question(table)
    assert "Waiting for the GM" in frame.html + await gunner.news()
