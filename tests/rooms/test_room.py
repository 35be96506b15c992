"""One way through: a command is decided, stored, and only then shown."""

import pytest
from autobahn.exception import Disconnected
from django.db import OperationalError

from combat.rooms import screen
from combat.rooms.realtime import consumer, live, peer
from combat.rooms.storage import journal
from combat.rules.actions.gm_numbers import SetNumber
from combat.rules.actions.tactics import Dash
from tests.rooms import sockets
from tests.rooms.sockets import Page, db, join, moment_of, room_of
from tests.rooms.tables import on_heron, start_fight


@sockets.live
async def test_a_step_is_stored_and_reaches_everyone(table, faces):
    gm, gunner, spectator = await join(table.battle, table.gm, table.gunner, table.spectator)
    await start_fight(gm)
    for page in gunner, spectator:
        assert "Round 1: <b>Heron</b>’s turn" in await page.news()
    assert (await moment_of(table.battle)).state.turn == "heron"


@sockets.live
async def test_frames_are_numbered_for_each_socket_whatever_is_hidden(table):
    gm, gunner = await join(table.battle, table.gm, table.gunner)
    first = (await gunner.do("say", text="Ready")).header["n"]
    await gunner.frames()
    await gm.do("set-number", target="grudge", number="charges", value=3)
    await gm.do("set-temperament", target="grudge", temperament="fleeing")
    assert await gunner.frames() == []
    await gm.do("set-number", target="heron", number="charges", value=3)
    assert [frame.header for frame in await gunner.frames()] == [{"n": first + 1}]


@sockets.live
async def test_a_resend_is_acknowledged_and_does_nothing_more(table):
    gm = await join(table.battle, table.gm)
    await start_fight(gm)
    for _ in range(2):
        await gm.do("next-turn", cid="same")
        await gm.do("dash", actor="morrow", cid="dash")  # by now the rules would refuse it
    state = (await moment_of(table.battle)).state
    assert (state.round, state.turn, state.creatures["morrow"].spent.dashes) == (1, "grudge", 1)


@sockets.live
async def test_a_resend_is_refused_once_the_turn_has_moved_on(table):
    gm = await join(table.battle, table.gm)
    await start_fight(gm)
    await gm.do("next-turn", made_in="1 heron", resent=True)
    assert "turn moved on" in (await gm.send("next-turn", made_in="1 heron", resent=True)).refusal


@sockets.live
async def test_only_the_gm_is_offered_to_push_a_refusal_through(table):
    gm, gunner = await join(table.battle, table.gm, table.gunner)
    theirs, ours = await gunner.send("dash", actor="tamsin"), await gm.send("dash", actor="tamsin")
    assert theirs.refusal == ours.refusal == "The GM must roll initiative first."
    assert "offer" not in theirs.header
    assert (await gunner.send("dash", actor="tamsin", force=True)).refusal
    await gm.do("dash", actor="tamsin", **ours.header["offer"]["fields"])


@sockets.live
async def test_a_failed_write_is_refused_and_nobody_sees_the_step(table, monkeypatch):
    gm, gunner = await join(table.battle, table.gm, table.gunner)

    def full_disk(rows):
        raise OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(journal, "append", full_disk)
        frame = await gm.send("set-number", target="heron", number="ac", value=3)
    assert "couldn’t be stored" in frame.refusal
    assert await gunner.frames() == []
    assert room_of(table.battle).moment.state.ships["heron"].design.hull.ac == 15
    await gm.do("set-number", target="heron", number="ac", value=3)
    assert (await moment_of(table.battle)).state.ships["heron"].design.hull.ac == 3


@sockets.live
async def test_an_exception_in_an_action_or_a_panel_leaves_the_room_playable(table, monkeypatch):
    gm = await join(table.battle, table.gm)
    monkeypatch.setattr(Dash, "resolve", lambda *_: 1 / 0)
    monkeypatch.setitem(screen.PERSONAL, "broken", lambda *_: 1 / 0)
    assert "went wrong" in (await gm.send("dash", actor="tamsin", force=True)).refusal
    assert "sets" in (await gm.do("set-number", target="heron", number="hp", value=9)).html
    assert (await moment_of(table.battle)).version == 2


@sockets.live
async def test_a_step_from_a_view_reaches_the_room(table):
    gunner = await join(table.battle, table.gunner)
    await db(live.push, table.battle, SetNumber(target="heron", number="hp", value=77), table.gm)
    frame = sockets.Frame.read(await gunner.socket.receive_from(timeout=3))
    assert "HP to 77" in frame.html


@sockets.live
async def test_a_room_that_is_behind_the_database_catches_up_before_it_decides(table, monkeypatch):
    gm = await join(table.battle, table.gm)
    monkeypatch.setattr(live, "announce", lambda battle_id: None)
    await db(live.push, table.battle, SetNumber(target="heron", number="hp", value=77))
    await gm.do("set-number", target="heron", number="charges", value=2)
    heron = (await moment_of(table.battle)).state.ships["heron"]
    assert (heron.parts["hull"].hp, heron.charges) == (77, 2)


@sockets.live
async def test_costly_panels_wait_for_the_last_of_some_moves(table, monkeypatch):
    def place(scene, viewer):
        return f"at {scene.view.creatures['tamsin'].place.x}"

    monkeypatch.setitem(screen.PERSONAL, "place", place)
    monkeypatch.setattr("combat.rooms.realtime.hall.SETTLE_SECONDS", 0.5)
    gunner = await join(table.battle, table.gunner)
    for x in 10, 11:
        assert "#place" not in (await gunner.do("walk", actor="tamsin", to=on_heron(x, 0))).html
    assert ">at 11<" in await gunner.socket.receive_from(timeout=3)


@sockets.live
async def test_a_focus_changes_only_what_it_names(table):
    gunner = await join(table.battle, table.gunner)

    async def focus(**changes):
        await gunner.do("focus", **changes)
        return (await gunner.frames())[-1].header["data"]

    await focus(action="fire", target="grudge", **{"inputs.weapon": "w1"})
    now = await focus(inputs={"commanded": True})
    assert (now["target"], now["inputs"]) == ("grudge", {"weapon": "w1", "commanded": True})
    now = await focus(action="dash", target="")
    assert (now["action"], now["target"], now["inputs"]) == ("dash", "", {})


@sockets.live
async def test_a_client_that_stops_reading_is_dropped(table, monkeypatch):
    gm, deaf = await join(table.battle, table.gm, table.gunner)
    monkeypatch.setattr(peer, "MOST_UNSEEN", 10)
    for value in range(15):
        frame = await gm.do("set-number", target="heron", number="hp", value=300 + value)
        await gm.socket.send_json_to({"op": "seen", "frame": frame.header["n"]})
    await deaf.frames()
    assert (deaf.closed, gm.closed) == (peer.RECONNECT, None)


@sockets.live
async def test_an_idle_room_leaves_memory(table):
    first, second = await join(table.battle, table.gm, table.gunner)
    await first.leave()
    assert table.battle.pk in live.OPEN
    await second.leave()
    assert not live.OPEN


@sockets.live
async def test_a_full_room_says_so(table, monkeypatch):
    monkeypatch.setattr(consumer, "MOST_SOCKETS", 2)
    await join(table.battle, table.gm, table.gunner)
    late = await Page.knock(table.battle, table.pilot)
    assert await late.socket.receive_output(3) == {"type": "websocket.close", "code": peer.FULL}


@sockets.live
async def test_one_seat_is_held_to_its_rate_across_its_sockets(table, settings):
    first, second, other = await join(table.battle, table.gunner, table.gunner, table.pilot)
    settings.COMMANDS_A_SECOND = 1
    refusals = [(await page.send("say", text="Hi")).refusal for page in (first, second) * 4]
    assert refusals[:2] == [None, None]
    assert "Slow down: the limit is 1 a second." in refusals
    await other.do("say", text="Hi")


@pytest.mark.parametrize(
    ("text", "reason"),
    [("x" * 65_537, "64 KB"), ("[" * 60_000, "can’t be read"), ("[]", "can’t be read")],
    ids=["large", "deep", "list"],
)
@sockets.live
async def test_what_is_no_message_is_refused(table, text, reason):
    gm = await join(table.battle, table.gm)
    await gm.socket.send_to(text)
    assert reason in (await gm.reply("")).refusal
    await gm.do("roll-initiative")


@sockets.live
async def test_a_socket_that_is_closing_costs_the_others_nothing(table):
    async def closing(event):
        raise Disconnected("Attempt to send on a closed protocol")

    gm, *others = await join(table.battle, table.gm, table.gunner, table.pilot, table.captain)
    next(p for p in room_of(table.battle).hall.peers if p.member.name == "Pia")._send = closing
    await gm.do("roll-initiative")
    assert ["Round 1" in await page.news() for page in others] == [True, False, True]
