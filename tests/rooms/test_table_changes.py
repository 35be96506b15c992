"""What is changed outside the room reaches its open sockets."""

import asyncio

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from msgspec.structs import replace

from combat.campaigns.fields import new_token
from combat.content.sample import sample_battle
from combat.rooms.realtime.peer import RECONNECT, SHUT_OUT
from combat.rooms.storage import journal
from tests.rooms.sockets import db, join, live, moment_of, room_of
from tests.rooms.tables import on_heron


def change(row, **fields):
    for name, value in fields.items():
        setattr(row, name, value)
    row.save()


def change_character(table, key, **fields):
    change(table.campaign.characters.get(key=key), **fields)


async def tamsin(table):
    return (await moment_of(table.battle)).state.creatures["tamsin"]


@pytest.mark.parametrize(
    "fields", [{"removed": True}, {"token": new_token()}], ids=["removed", "link"]
)
@live
async def test_removal_or_a_new_link_closes_a_socket_unprompted(table, fields):
    gunner = await join(table.battle, table.gunner)
    await db(change, table.gunner, **fields)
    assert await gunner.socket.receive_output(3) == {"type": "websocket.close", "code": SHUT_OUT}


@live
async def test_a_new_password_closes_that_gms_socket(table):
    def reset():
        table.gm.user.set_password("another-one-7")
        table.gm.user.save()

    gm, gunner = await join(table.battle, table.gm, table.gunner)
    await db(reset)
    await gm.frames()
    assert gm.closed == RECONNECT
    await gunner.do("say", text="Still here")


@live
async def test_an_ended_room_is_told_of_the_next_battle(table):
    await db(change, table.battle, ended=timezone.now())
    gunner = await join(table.battle, table.gunner)
    battle = await db(journal.open_battle, table.campaign, "Round two", sample_battle())
    assert f'href="/battles/{battle.pk}/" data-next-battle' in await gunner.news()


@live
async def test_deleting_the_battle_closes_its_sockets(table):
    gm = await join(table.battle, table.gm)
    await db(table.campaign.battles.all().delete)
    assert await gm.socket.receive_output(3) == {"type": "websocket.close", "code": SHUT_OUT}


@live
async def test_a_seat_changes_hands(table):
    gunner, pilot = await join(table.battle, table.gunner, table.pilot)
    await db(change_character, table, "tamsin", player=table.pilot)
    await pilot.frames()
    assert (await gunner.send("walk", actor="tamsin", to=on_heron(10, 0))).refusal
    await pilot.do("walk", actor="tamsin", to=on_heron(10, 0))


@live
async def test_a_player_who_changes_sides_is_sent_nothing_more_of_the_old_one(table):
    gm, gunner = await join(table.battle, table.gm, table.gunner)
    await gm.do("change-side", targets=["tamsin"], side="pirates")
    await gm.do("set-number", target="heron", number="fish", value=41)
    assert [(f.header.get("again"), f.html) for f in await gunner.frames()] == [("hello", "")]
    await gunner.do("hello")
    await gm.do("set-number", target="grudge", number="fish", value=42)
    news = await gunner.news()
    assert "Fish to 42" in news
    assert "Fish to 41" not in news


@live
async def test_changed_options_come_in_as_a_step(table):
    gm = await join(table.battle, table.gm)
    await db(change, table.campaign, open_numbers=True)
    assert "options have changed" in await gm.news()
    assert (await moment_of(table.battle)).state.options.open_numbers


@live
async def test_a_sheet_changed_while_the_room_was_empty_comes_in_as_it_opens(table):
    await db(change_character, table, "tamsin", sheet=replace((await tamsin(table)).sheet, ac=21))
    await join(table.battle, table.gm)
    assert (await tamsin(table)).sheet.ac == 21


@live
async def test_a_changed_sheet_outlasts_an_undo_of_what_came_before_it(table):
    gm = await join(table.battle, table.gm)
    await gm.do("roll-initiative", cid="earlier")
    await db(change_character, table, "tamsin", sheet=replace((await tamsin(table)).sheet, ac=21))
    await gm.frames()
    await gm.do("undo", step="earlier")
    assert (await tamsin(table)).sheet.ac == 21


@live
async def test_a_number_typed_over_in_the_room_outlasts_other_changes_to_the_table(table):
    gm = await join(table.battle, table.gm)
    await gm.do("set-number", target="tamsin", number="ac", value=3)
    await db(change_character, table, "tamsin", player=table.pilot)
    await gm.frames()
    assert (await tamsin(table)).sheet.ac == 3


@live
async def test_signing_out_closes_a_socket_at_the_next_heartbeat(table, monkeypatch):
    monkeypatch.setattr("combat.rooms.realtime.live.HEARTBEAT_SECONDS", 0.05)
    gm, gunner = await join(table.battle, table.gm, table.gunner)
    peers = {peer.member.name: peer for peer in room_of(table.battle).hall.peers}
    await db(Session.objects.filter(pk=peers["Gwen"].visit.session).delete)
    async with asyncio.timeout(5):
        while not gm.closed:
            await gm.frames()
    await gunner.do("say", text="Still here")
