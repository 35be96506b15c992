"""Nothing is stored that can't be read back, and a panel that fails costs only itself."""

import pytest
from django.db import OperationalError
from django.urls import reverse
from msgspec.structs import replace

from combat.rooms import chat, screen
from combat.rooms.storage import journal, news
from combat.rooms.storage.records import Draft
from combat.rules.errors import Refusal
from combat.rules.log import Entry
from combat.rules.sheets import Sheet
from combat.rules.state import Place, Turn
from tests.cast import client_of
from tests.rooms.sockets import join, live


def broken(*_):
    raise KeyError("heron")


@pytest.mark.parametrize("address", ["room", "room-refresh"])
def test_a_page_loads_whichever_panel_fails(table, monkeypatch, address):
    gm, url = client_of(table.gm), reverse(address, args=[table.battle.pk])
    for slot in [*screen.SHARED, *screen.PERSONAL]:
        with monkeypatch.context() as patch:
            if slot in screen.SHARED:
                patch.setitem(screen.SHARED, slot, screen.SHARED[slot]._replace(draw=broken))
            else:
                patch.setitem(screen.PERSONAL, slot, broken)
            assert "Grudge" in gm.get(url).text, slot


def far_away(state):
    return state.having(replace(state.creatures["tamsin"], place=Place("", 0, 10**9 + 5, 0)))


@pytest.mark.parametrize(
    ("spoil", "log"),
    [
        (far_away, ()),
        (lambda state: state.having(replace(state.ships["heron"], fish=2**70)), ()),
        (lambda state: state.having(replace(state.ships["heron"], fate="sinks")), ()),
        (lambda state: replace(state, order=(Turn("heron", 1.5, 0),)), ()),
        (lambda state: state, (Entry((), post="cook"),)),
    ],
    ids=["creature", "huge", "ship", "order", "log"],
)
def test_a_step_that_could_not_be_read_back_is_refused(table, spoil, log):
    moment, _, packer, _ = news.opening(table.battle.pk)
    after = replace(moment, version=2, state=spoil(moment.state))
    with pytest.raises(Refusal, match="past a limit"):
        journal.row(table.battle.pk, packer, Draft("c", "c", "", {}, after, log))


def test_a_record_that_could_not_be_read_back_is_refused(campaign):
    with pytest.raises(Refusal, match="HP can be at most 100,000"):
        campaign.monsters.create(sheet=Sheet("Leviathan", hp=10**6))


@live
async def test_a_full_disk_refuses_a_step_and_a_remark_in_plain_words(table, monkeypatch):
    def full(*_):
        raise OperationalError("database or disk is full")

    gm = await join(table.battle, table.gm)
    with monkeypatch.context() as patch:
        patch.setattr(journal, "append", full)
        patch.setattr(chat, "store", full)
        for frame in await gm.send("roll-initiative"), await gm.send("say", text="Hello"):
            assert "nothing has changed" in frame.refusal.lower()
    await gm.do("roll-initiative")
