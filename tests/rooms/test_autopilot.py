import asyncio

import pytest
from django.urls import reverse

from combat.content.sample import sample_battle
from combat.rooms.realtime import live as rooms
from combat.rules.actions.gm_pieces import SetAutomatic
from tests.autopilot.scenes import hurt, started
from tests.rooms.autopilots import PARTY, at_rest, no_pauses, pirates_turn, until
from tests.rooms.sockets import db, join, live, moment_of, room_of
from tests.rooms.tables import sample_table

_no_pauses = pytest.fixture(no_pauses, autouse=True)


@pytest.fixture
def table(gm, faces):
    return pirates_turn(gm)


@live
async def test_one_click_runs_the_turn_and_one_undo_takes_it_back(table):
    gm, before = await join(table.battle, table.gm), (await moment_of(table.battle)).state
    await gm.do("run-turn", plan="1 grudge")
    after = await at_rest(table.battle)
    assert after.state.turn == "heron"
    assert after.state.ships["grudge"].charges < before.ships["grudge"].charges
    await gm.do("undo", step=after.latest.step)
    assert (await moment_of(table.battle)).state == before


@live
async def test_players_are_sent_nothing_of_a_draft(table):
    gm, gunner = await join(table.battle, table.gm, table.gunner)
    await gm.do("amend-step", plan="1 grudge", duty="mechanic", skip=True)
    assert "Run Grudge’s turn" in await gm.news()
    assert not await gunner.news()
    await gm.do("run-turn", plan="1 grudge")
    assert not (await at_rest(table.battle)).state.creatures["odd"].spent.action
    assert "Run Grudge" not in await gunner.news()


@live
async def test_an_edit_must_be_legal_and_by_the_same_officer(table):
    gm = await join(table.battle, table.gm)
    for step, reason in (
        ('{"op": "dodge", "actor": "tamsin"}', "someone else’s"),
        ('{"op": "patch", "actor": "odd", "station": "helm"}', "needs no patch"),
        ("[", "can’t be read"),
    ):
        frame = await gm.send("amend-step", plan="1 grudge", duty="mechanic", step=step)
        assert reason in frame.refusal


@live
async def test_it_waits_for_a_players_roll_and_then_goes_on(table):
    await db(table.campaign.members.filter(role="player").update, own_dice=True)
    gm = await join(table.battle, table.gm)
    await gm.do("run-turn", plan="1 grudge")
    asked = await until(table.battle, lambda moment: moment.pending)
    assert asked.pending.question.who in PARTY.values()
    await asyncio.sleep(0.05)
    assert room_of(table.battle).moment is asked
    while asked.pending:
        await gm.do("answer", question=asked.pending.question.id)
        asked = await until(table.battle, lambda m: m.pending or m.state.turn == "heron")
    await gm.do("undo", step=asked.latest.step)
    assert not (await moment_of(table.battle)).state.creatures["morrow"].spent.action


@live
async def test_the_next_turn_can_be_run_before_this_one_has_ended(table):
    gm = await join(table.battle, table.gm)
    await gm.do("next-turn")
    await at_rest(table.battle)
    assert "Up next" in await gm.news()
    await gm.do("run-turn", plan="2 grudge")
    state = (await at_rest(table.battle)).state
    assert (state.round, state.turn) == (2, "heron")


@live
async def test_an_automatic_side_plays_with_no_gm_as_soon_as_its_room_opens(table):
    await db(rooms.push, table.battle, SetAutomatic(side="pirates", automatic=True))
    await join(table.battle, table.gunner)
    state = (await at_rest(table.battle)).state
    assert (state.round, state.turn) == (1, "heron")
    assert state.creatures["vesk"].spent.action
    assert not any(state.creatures[key].spent.action for key in PARTY.values())


@live
async def test_an_automatic_side_waits_after_the_gms_undo_even_across_a_restart(table):
    gm = await join(table.battle, table.gm)
    await gm.do("set-automatic", side="pirates", automatic=True)
    await gm.do("undo", step=(await at_rest(table.battle)).latest.step)
    await gm.do("set-number", target="grudge", number="charges", value=9)
    await gm.leave()
    gm = await join(table.battle, table.gm)
    assert (await at_rest(table.battle)).state.ships["grudge"].charges == 9
    await gm.do("next-turn")
    await gm.do("next-turn")
    assert (await at_rest(table.battle)).state.ships["grudge"].charges < 9


@live
async def test_it_stops_when_the_fight_is_decided(gm, faces):
    state = hurt(started(sample_battle(), "grudge"), "heron", hull=0)
    table = await db(sample_table, gm, state, PARTY)
    page = await join(table.battle, table.gm)
    frame = await page.do("set-automatic", side="pirates", automatic=True)
    assert (await at_rest(table.battle)).state.turn == "grudge"
    assert "The fight is decided" in frame.html
    assert reverse("end_battle", args=[table.battle.pk]) in frame.html


@live
async def test_an_automatic_ship_fills_its_empty_seats_and_leaves_the_turn_to_its_player(gm, faces):
    table = await db(sample_table, gm, started(sample_battle(), "heron"), {"pilot": "sefa"})
    page, pilot = await join(table.battle, table.gm, table.pilot)
    await page.do("set-automatic", side="party", automatic=True)
    crew = (await at_rest(table.battle)).state.creatures
    assert crew["isolde"].spent.action
    assert not crew["tamsin"].spent.action
    await pilot.do("hold-course", actor="sefa")
    state = (await at_rest(table.battle)).state
    assert state.creatures["tamsin"].spent.attacks
    assert (state.turn, state.creatures["sefa"].spent.action) == ("heron", False)


@live
async def test_with_no_gm_here_the_server_rolls_for_the_gms_creatures(gm, faces):
    table = await db(sample_table, gm, started(sample_battle(), "grudge"), {"gunner": "tamsin"})
    await db(table.campaign.members.filter(role="gm").update, own_dice=True)
    await db(table.campaign.members.filter(role="player").update, reactions="never")
    await db(rooms.push, table.battle, SetAutomatic(side="pirates", automatic=True))
    await join(table.battle, table.gunner)
    await until(table.battle, lambda moment: moment.state.turn == "heron")
    answers = table.battle.steps.filter(command__op="answer")
    assert await db(answers.exists)
