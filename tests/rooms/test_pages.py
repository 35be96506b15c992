"""The room's page, its refresh, older lines, the download, and other people's eyes."""

import re

import pytest

from combat.rooms import chat
from combat.rooms.realtime import live
from combat.rooms.storage.records import Speech
from combat.rules.actions import parse
from tests.cast import client_of
from tests.rooms import sockets
from tests.rooms.sockets import Page, db, join
from tests.rooms.tables import clear_for_action

ADDRESSES = "", "refresh", "lines?before=first", "log.txt"


def get(table, member, address=""):
    return client_of(member).get(table.battle.get_absolute_url() + address)


def set_fish(table, ship, value):
    fields = {"op": "set-number", "target": ship, "number": "fish", "value": value}
    live.push(table.battle, parse(fields))


def stamp(table, member):
    return re.search(r'data-stamp="(\w+)"', get(table, member).text)[1]


@pytest.mark.parametrize("address", ADDRESSES)
def test_only_members_get_in(table, removed, other_gm, address):
    chat.store(table.battle.pk, "first", Speech("Gil", "Hello"))
    for member in table.gm, table.gunner, table.opponent, table.spectator:
        assert get(table, member, address).status_code == 200
    for outsider in removed, other_gm, None:
        assert get(table, outsider, address).status_code == 404


@pytest.mark.parametrize("address", ADDRESSES)
def test_a_hidden_step_changes_no_byte_of_what_a_player_fetches(table, address):
    chat.store(table.battle.pk, "first", Speech("Gil", "Hello"))
    before = get(table, table.gunner, address).text
    set_fish(table, "grudge", 9)
    chat.store(table.battle.pk, "aside", Speech("Gwen", "Psst", hearers=frozenset()))
    assert get(table, table.gunner, address).text == before


def test_a_page_has_the_last_50_lines_that_its_reader_may_know_and_older_ones_follow(table):
    for number in range(60):
        set_fish(table, "heron", 100 + 2 * number)
        set_fish(table, "grudge", 999)
        chat.store(table.battle.pk, f"r{number}", Speech("Gil", f"Fish to {101 + 2 * number}"))
    pages = [get(table, table.gunner).text]
    while first := re.search(r'id="line-([\w-]+)"', pages[0]):
        pages.insert(0, get(table, table.gunner, f"lines?before={first[1]}").text)
    numbers = [[int(n) for n in re.findall(r"Fish to (\d+)", page)] for page in pages]
    assert numbers == [[], *(list(range(*r)) for r in ((100, 120), (120, 170), (170, 220)))]


def test_a_hidden_line_cannot_be_asked_about(table):
    chat.store(table.battle.pk, "aside", Speech("Gwen", "Psst", hearers=frozenset()))
    assert get(table, table.gunner, "lines?before=aside").status_code == 404


@sockets.live
async def test_the_download_shows_the_working_that_its_reader_may_know(table, faces):
    gm, gunner = await join(table.battle, table.gm, table.gunner)
    await clear_for_action(gm)
    faces += [17, 9, 5, 8]
    await gunner.do("fire", actor="tamsin", weapon="w1", target="grudge")
    await gunner.do("say", text="Got\nher")
    ours, theirs = [(await db(get, table, m, "log.txt")).text for m in (table.gunner, table.gm)]
    assert "    Damage (3d10): 9 5 8 = 22 piercing\n" in ours
    assert ours.endswith("<Gil> Got her\n")
    assert ("AC 15" in theirs, "AC 15" in ours) == (True, False)


@sockets.live
async def test_a_refresh_is_asked_for_only_when_the_page_is_behind(table):
    async def behind(stamp):
        page = await Page.knock(table.battle, table.gunner)
        await page.do("hello", stamp=stamp)
        return any(frame.header.get("refresh") for frame in await page.frames())

    gm, drawn = await join(table.battle, table.gm), await db(stamp, table, table.gunner)
    await gm.do("set-number", target="grudge", number="fish", value=1)
    assert not await behind(drawn)
    await gm.do("say", text="News")
    assert await behind(drawn)


@sockets.live
async def test_a_heartbeat_carries_the_frame_number_and_the_pages_stamp(table, monkeypatch):
    gm, gunner = await join(table.battle, table.gm, table.gunner)
    await gm.do("roll-initiative", cid="rolled")
    await gm.do("undo", step="rolled")
    last = (await gunner.frames())[-1].header["n"]
    await sockets.room_of(table.battle).hall.beat()
    beat = sockets.Frame.read(await gunner.socket.receive_from()).header
    assert beat == {"n": last, "beat": True, "stamp": await db(stamp, table, table.gunner)}


@sockets.live
async def test_the_gm_sees_the_same_bytes_through_a_players_eyes_and_can_do_nothing(table):
    guise = table.gunner.pk
    gm, gunner = await join(table.battle, table.gm, table.gunner)
    looking = await join(table.battle, table.gm, guise=guise)
    await clear_for_action(gm)
    assert await looking.news() == await gunner.news() != ""
    theirs = await db(get, table, table.gunner, "refresh")
    assert (await db(get, table, table.gm, f"refresh?as={guise}")).text == theirs.text
    for fields in {"op": "dash", "actor": "tamsin"}, {"op": "say", "text": "Boo"}:
        assert "only looking" in (await looking.send(**fields)).refusal
    await gunner.do("say", text="/w Pia between us")
    assert await looking.news() == ""


def test_only_a_gm_can_borrow_eyes_and_a_tv_shows_no_more_than_a_spectator_sees(table):
    for member in table.gunner, table.spectator:
        assert get(table, member, f"?as={table.opponent.pk}").status_code == 404
        assert get(table, member, f"?as={table.gm.pk}").status_code == 404
    set_fish(table, "heron", 9)
    watched = get(table, table.spectator, "refresh").text
    assert "Fish to 9" not in watched  # the opponent could be watching too
    assert get(table, table.gm, "refresh?as=tv").text == watched
