"""A GM's edit leaves an open question standing, unless they agree to cancel it."""

import pytest

from combat.rooms.ending import closing
from combat.rooms.storage import journal
from tests.rooms.sockets import db, join, live, moment_of
from tests.rooms.tables import clear_for_action, on_heron
from tests.rooms.test_questions import hull, question

SPACE = {"ship": "", "deck": 0, "x": 900, "y": 900}
LURKER = {"name": "Lurker"}
HARMLESS = {
    "charges": {"op": "set-number", "target": "heron", "number": "charges", "value": 7},
    "token": {"op": "put", "targets": ["isolde"], "to": on_heron(10, 0)},
    "hidden": {
        "op": "add-creature",
        "sheet": LURKER,
        "side": "pirates",
        "to": SPACE,
        "hidden": True,
    },
}
UPSETTING = {
    "miss": {"op": "set-number", "target": "grudge", "number": "ac", "value": 30},
    "target gone": {"op": "remove", "targets": ["grudge"]},
    "gunner gone": {"op": "remove", "targets": ["tamsin"]},
    "gun wrecked": {"op": "set-number", "target": "heron.w1", "number": "hp", "value": 0},
    "next turn": {"op": "next-turn"},
}


def cases(edits):
    return pytest.mark.parametrize("edit", edits.values(), ids=edits)


@pytest.fixture(autouse=True)
def _own_dice(table, faces):
    for player in table.gunner, table.captain:
        player.own_dice = True
        player.save()


async def typing_damage(table, d20):
    gm, gunner, _ = pages = await join(table.battle, table.gm, table.gunner, table.opponent)
    await clear_for_action(gm)
    await gunner.do("fire", cid="shot", actor="tamsin", weapon="w1", target="grudge")
    await gunner.do("answer", question=await question(table), faces=d20)
    for page in pages:
        await page.news()
    return pages


@cases(HARMLESS)
@live
async def test_a_crit_outlasts_an_edit(table, edit):
    gm, gunner, _ = await typing_damage(table, "20")
    asked, before = await question(table), await hull(table)
    await gm.do(**edit)
    assert "#question" not in await gunner.news()
    await gunner.do("answer", question=asked, faces="1 2 3 4 5 6")
    assert await hull(table) == before - 21


@live
async def test_the_edit_stands_too_and_is_undone_alone(table):
    gm, gunner, _ = await typing_damage(table, "18")
    asked = await question(table)
    await gm.do(cid="edit", **HARMLESS["charges"])
    await gm.do("undo", step="edit")
    assert (await moment_of(table.battle)).state.ships["heron"].charges == 20
    await gm.do("set-number", target="grudge", number="hp", value=100)
    await gunner.do("answer", question=asked, faces="1 2 3")
    assert await hull(table) == 94


@live
async def test_a_question_stands_though_its_player_has_put_their_dice_away(table):
    gm, gunner, _ = await typing_damage(table, "18")
    asked = await question(table)
    await gunner.do("prefer", own_dice=False)
    await gm.do(**HARMLESS["charges"])
    assert await question(table) == asked


@cases(UPSETTING)
@live
async def test_the_gm_is_asked_before_a_roll_is_lost_and_undo_brings_it_back(table, edit):
    gm, gunner, opponent = await typing_damage(table, "18")
    asked, before = await question(table), await hull(table)
    offer = (await gm.send(**edit)).header["offer"]
    assert await question(table) == asked
    await gm.do(cid="edit", **edit, **offer["fields"])
    assert not await question(table)
    for page in gunner, opponent:
        assert "none of it takes effect" in await page.news()
    await gm.do("undo", step="edit")
    await gunner.do("answer", question=asked, faces="1 2 3")
    assert await hull(table) == before - 6


@live
async def test_consent_is_for_one_question(table):
    gm, _, _ = await typing_damage(table, "18")
    assert (await gm.send("next-turn", cancels="another")).header["offer"]


@pytest.mark.parametrize("op", ["cancel", "undo"])
@live
async def test_a_cancelled_roll_is_logged_for_all_who_saw_it(table, op):
    gm, gunner, opponent = await typing_damage(table, "18")
    named = {"question": await question(table)} if op == "cancel" else {"step": "shot"}
    await gm.do(op, **named)
    for page in gunner, opponent:
        news = await page.news()
        assert "Cancelled" in news
        assert ">18<" in news


@live
async def test_so_is_one_that_the_end_of_the_battle_cuts_short(table):
    _, gunner, _ = await typing_damage(table, "18")
    await db(closing.discard, table.battle, table.gm)
    assert "none of it takes effect" in await gunner.news()


@live
async def test_a_player_can_still_cancel_after_an_edit(table):
    gm, gunner = await join(table.battle, table.gm, table.gunner)
    await clear_for_action(gm)
    await gunner.do("fire", actor="tamsin", weapon="w1", target="grudge")
    await gm.do(**HARMLESS["charges"])
    await gunner.do("cancel", question=await question(table))


@cases(HARMLESS)
@live
async def test_a_save_outlasts_an_edit(table, edit):
    gm, gunner = await join(table.battle, table.gm, table.gunner)
    burn = {"damage": [{"roll": {"bonus": 10}, "type": "fire"}]}
    power = {"name": "Flare", "save": {"ability": "dex", "dc": 15, "half": True}, **burn}
    await gm.do("inflict", targets=["tamsin"], power=power)
    asked = await question(table)
    await gm.do(**edit)
    await gunner.do("answer", question=asked, faces="20")
    tamsin = (await moment_of(table.battle)).state.creatures["tamsin"]
    assert tamsin.sheet.hp - tamsin.hp == 5


@cases(HARMLESS)
@live
async def test_next_turn_waits_for_its_death_save_through_an_edit(table, edit):
    gm, gunner = await join(table.battle, table.gm, table.gunner)
    await clear_for_action(gm)
    await gm.do("next-turn")
    await gm.do("set-number", target="tamsin", number="hp", value=0)
    await gm.do("next-turn")
    asked = await question(table)
    await gm.do(**edit)
    await gunner.do("answer", question=asked, faces="12")
    state = (await moment_of(table.battle)).state
    assert (state.round, state.turn, state.creatures["tamsin"].successes) == (2, "heron", 1)


@cases(HARMLESS)
@live
async def test_shield_is_still_offered_after_an_edit(table, edit):
    gm, pilot = await join(table.battle, table.gm, table.pilot)
    await clear_for_action(gm)
    await gm.do("next-turn")
    await gm.do("hold-course", actor="vesk", faces=[20])
    await gm.do("load-weapons", target="grudge")
    await gm.do("fire", actor="skarn", weapon="w1", target="heron", faces=[12])
    asked = (await db(journal.load, table.battle.pk)).pending.question
    assert asked.who == "sefa"
    await gm.do(**edit)
    await pilot.do("answer", question=asked.id, choice="yes")
    heron = (await moment_of(table.battle)).state.ships["heron"]
    assert heron.parts["hull"].hp == heron.design.hull.hp


@live
async def test_the_gm_is_asked_before_removing_a_target_that_is_still_to_come(table):
    gm, gunner = await join(table.battle, table.gm, table.gunner)
    dart = {"name": "Dart", "to_hit": 5, "damage": [{"roll": {"count": 1}, "type": "force"}]}
    rays = {"actor": "tamsin", "power": dart | {"range": 600}, "targets": ["morrow", "vesk"]}
    await gm.do("use", **rays, force=True)
    await gunner.do("answer", question=await question(table), faces="20")
    assert (await gm.send("remove", targets=["vesk"])).header["offer"]["fields"]["cancels"]


@live
async def test_the_gm_is_not_offered_a_push_past_a_limit(table):
    gm = await join(table.battle, table.gm)
    storm = {"name": "Storm", "damage": [{"roll": {"count": 150}, "type": "cold"}] * 2}
    for force in False, True:
        sent = await gm.send("use", actor="tamsin", power=storm, targets=["vesk"], force=force)
        assert "A roll can have at most" in sent.header["refusal"]
        assert "offer" not in sent.header
