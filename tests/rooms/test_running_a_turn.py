"""Run and Stop, when they are repeated or late, and when the room is in trouble."""

import asyncio
import threading

import pytest
from django.db import OperationalError
from django.urls import reverse

from combat.autopilot import turn
from combat.rooms.autopilot import cockpit, flight
from combat.rooms.realtime import live as rooms
from combat.rooms.storage import journal
from combat.rules.actions.gm_pieces import SetAutomatic
from tests.autopilot.scenes import changed, started, with_monster
from tests.cast import client_of, make_gm
from tests.rooms.autopilots import PARTY, at_rest, no_pauses, pirates_turn, until
from tests.rooms.sockets import db, join, live, room_of
from tests.rooms.tables import sample_table, seat

_no_pauses = pytest.fixture(no_pauses, autouse=True)


@pytest.fixture
def table(gm, faces):
    return pirates_turn(gm)


@pytest.fixture
def slow(monkeypatch):
    """The autopilot plays one step, and waits until this is set."""
    go, answered = asyncio.Event(), flight.Flight._answered

    async def wait(self):
        await go.wait()
        await answered(self)

    monkeypatch.setattr(flight.Flight, "_answered", wait)
    return go


async def played(battle):
    return await db(list, battle.steps.filter(version__gt=1).values_list("command__op", flat=True))


async def page_of(battle, member):
    response = await db(lambda: client_of(member).get(reverse("room", args=[battle.pk])))
    assert response.status_code == 200
    return response.text


def slain_in_its_turn(others="grudge"):
    state = with_monster()
    if not others:
        state = changed(state, "grudge", fate="surrenders")
    return changed(started(state, "beast"), "beast", hp=0, dead=True)


@pytest.mark.parametrize("others", ["grudge", ""])
@live
async def test_play_goes_on_when_a_sides_only_monster_dies_in_its_own_turn(gm, faces, others):
    table = await db(sample_table, gm, slain_in_its_turn(others), PARTY)
    assert "passes the turn on" in await page_of(table.battle, gm)
    page = await join(table.battle, gm)
    await page.do("run-turn", plan="1 beast")
    assert (await at_rest(table.battle)).state.turn == "heron"


@pytest.mark.parametrize("others", ["grudge", ""])
@live
async def test_a_dead_automatic_monsters_turn_passes_with_no_gm_here(gm, faces, others):
    table = await db(sample_table, gm, slain_in_its_turn(others), PARTY)
    await db(rooms.push, table.battle, SetAutomatic(side="monsters", automatic=True))
    await join(table.battle, table.gunner)
    assert (await at_rest(table.battle)).state.turn == "heron"


@live
async def test_a_turn_that_cant_be_planned_is_passed_on(table, monkeypatch, caplog):
    def broken(*_):
        raise ZeroDivisionError

    monkeypatch.setattr(turn, "steps", broken)
    await db(rooms.push, table.battle, SetAutomatic(side="pirates", automatic=True))
    await join(table.battle, table.gunner)
    assert (await at_rest(table.battle)).state.turn == "heron"
    assert "ZeroDivisionError" in caplog.text


@live
async def test_an_automatic_turn_goes_on_by_itself_once_the_disk_has_room(table, monkeypatch):
    tries, append = [], journal.append

    def full(rows):
        if rows[0].version > 3 and len(tries) < 5:
            tries.append(rows[0].values[2])
            raise OperationalError("database or disk is full")
        append(rows)

    monkeypatch.setattr(flight, "RETRY_SECONDS", 0)
    monkeypatch.setattr(journal, "append", full)
    gm = await join(table.battle, table.gm)
    await gm.do("set-automatic", side="pirates", automatic=True)
    assert (await at_rest(table.battle)).state.turn == "heron"
    assert "Can’t be stored yet" in await gm.news()
    assert tries == [tries[0]] * 5  # no step was passed over
    assert await db(journal.holds, table.battle.pk, tries[0])


@live
async def test_two_gms_who_both_press_run_play_the_turn_once(table, slow):
    one, other = await join(table.battle, table.gm, await db(make_gm, table.campaign, "Hal"))
    await asyncio.gather(*(gm.do("run-turn", plan="1 grudge") for gm in (one, other, one)))
    slow.set()
    state = (await at_rest(table.battle)).state
    assert (state.round, state.turn) == (1, "heron")
    ops = await played(table.battle)
    assert (ops.count("ram"), ops.count("next-turn")) == (1, 1)
    assert "moved on" in (await other.send("run-turn", plan="1 grudge")).refusal


@live
async def test_a_stop_for_another_turn_stops_nothing(table, slow):
    gm = await join(table.battle, table.gm)
    await gm.do("run-turn", plan="1 grudge")
    assert "already ended" in (await gm.send("stop-turn", plan="0 grudge")).refusal
    slow.set()
    assert (await at_rest(table.battle)).state.turn == "heron"


@live
async def test_stop_holds_an_automatic_side_through_a_second_stop_and_a_reload(table, slow):
    gm = await join(table.battle, table.gm)
    await gm.do("set-automatic", side="pirates", automatic=True)
    await until(table.battle, lambda moment: moment.version == 3)
    for _ in range(2):
        await gm.do("stop-turn", plan="1 grudge")
    slow.set()
    stopped = (await at_rest(table.battle)).state
    await gm.leave()
    gm = await join(table.battle, table.gm)
    assert (await at_rest(table.battle)).state == stopped
    assert "Paused" in await page_of(table.battle, table.gm)
    await gm.do("run-turn", plan="1 grudge")
    await gm.do("undo", step=(await at_rest(table.battle)).latest.step)
    assert not room_of(table.battle).moment.state.creatures["morrow"].spent.action


@live
async def test_an_edited_course_is_sailed_once_though_the_turn_is_stopped_and_run(gm, faces, slow):
    state = changed(started(with_monster(), "grudge"), "grudge", temperament="fleeing")
    table = await db(sample_table, gm, state, PARTY)
    page = await join(table.battle, gm)
    await at_rest(table.battle)
    await page.do("amend-step", plan="1 grudge", duty="move", heading=6, feet=10)
    for duty in "captain", "jam", "mechanic":
        await page.do("amend-step", plan="1 grudge", duty=duty, skip=True)
    await page.do("run-turn", plan="1 grudge")
    await until(table.battle, lambda moment: moment.state.ships["grudge"].moved)
    await page.do("stop-turn", plan="1 grudge")
    slow.set()
    await at_rest(table.battle)
    await page.do("run-turn", plan="1 grudge")
    await at_rest(table.battle)
    assert (await played(table.battle)).count("sail") == 1


@live
async def test_the_draft_follows_a_change_of_seats(gm, faces, monkeypatch):
    table = await db(sample_table, gm, started(with_monster(), "heron"), {"gunner": "tamsin"})
    page = await join(table.battle, gm)
    await at_rest(table.battle)
    assert "Isolde</b> encourages" in await page_of(table.battle, gm)
    monkeypatch.setattr(cockpit, "LULL_SECONDS", 0.3)
    await db(seat, table.campaign, room_of(table.battle).moment.state, "Cass", "isolde")
    await page.news()
    assert "Isolde</b>" not in await page_of(table.battle, gm)  # before the room has redrafted
    await at_rest(table.battle)
    news = await page.news()
    assert "Run the empty seats" in news
    assert "Isolde</b>" not in news


@live
async def test_no_turn_is_planned_on_the_event_loop(table, monkeypatch):
    threads, steps = set(), turn.steps

    def noted(*arguments):
        for step in steps(*arguments):
            threads.add(threading.current_thread())
            yield step

    monkeypatch.setattr(turn, "steps", noted)
    gm = await join(table.battle, table.gm)
    await gm.do("set-automatic", side="pirates", automatic=True)
    await at_rest(table.battle)
    assert threads
    assert threading.current_thread() not in threads
