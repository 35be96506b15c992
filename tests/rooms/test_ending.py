import random
import re

import pytest
from msgspec.structs import replace

from combat.rooms.ending import closing
from combat.rooms.ending.plot import plot
from combat.rooms.ending.write_back import WriteBack
from combat.rooms.storage import journal
from combat.rules.errors import Refusal
from combat.rules.fighting.dying import fate, killed
from combat.rules.state import HULL
from combat.rules.summary import summarise
from combat.shipyard.refit import Refit
from tests.cast import client_of
from tests.forms import filled_in
from tests.rooms import sockets
from tests.rules.hidden_facts import with_secrets

PARTY = frozenset({"party"})


@pytest.fixture
def battered(voyagers):
    state = voyagers.state
    heron = state.ship("heron").with_part(HULL, hp=111, temporary=9).with_part("w1", hp=0)
    voyagers.put(
        replace(heron, charges=7, reserve=2, fish=1, charges_spent=13),
        replace(state.creature("sefa"), hp=5, slots=(6, 1, 0), exhaustion=2, temporary=3),
        replace(state.creature("tamsin"), hp=0, failures=2, dealt=87),
        killed(state.creature("quill")),
        killed(state.creature("heron1")),
        replace(state.creature("heron2"), hp=4),
    )
    return voyagers


def test_the_gm_sees_the_changes_before_anything_is_written(battered):
    page, most = battered.client.get(battered.summary).text, battered.heron.design.hull.hp
    for line in (f"Hull {most} → 111", "Charges 20 → 7", "Exhaustion 0 → 2", "Crew killed"):
        assert line in page
    assert (battered.heron.hp, battered.character("sefa").exhaustion) == ({}, 0)


@pytest.mark.rule("repairs")
@pytest.mark.rule("alterations")
@pytest.mark.parametrize("departed", [False, True])
def test_the_next_battle_starts_as_the_last_one_ended(battered, departed):
    before = battered.state
    if departed:
        battered.do("remove", targets=("heron",))
    battered.end()
    battered.start()
    state, was = battered.state, before.ship("heron")
    heron = state.ship("heron")
    assert (heron.parts, heron.charges, heron.reserve, heron.fish) == (was.parts, 7, 2, 1)
    sefa = state.creature("sefa")
    assert (sefa.hp, sefa.temporary, sefa.slots, sefa.exhaustion) == (5, 3, (6, 1, 0), 2)
    assert (fate(state.creature("tamsin")), state.creature("heron2").hp) == ("Stable", 4)
    assert not {"quill", "heron1"} & state.creatures.keys()
    assert heron.charges_spent == state.creature("tamsin").dealt == 0


def test_it_is_written_back_exactly_once(battered):
    form, other_tab = (filled_in(battered.client.get(battered.summary)) for _ in range(2))
    battered.client.post(battered.summary, form)
    battered.order("repair", **{"hp-hull": 10})
    assert "already ended" in battered.client.post(battered.summary, other_tab, follow=True).text
    assert battered.heron.hp[HULL] == 121
    assert battered.heron.log.filter(text__startswith="Fought").count() == 1


@pytest.mark.parametrize("where", ["battle", "campaign"])
def test_it_is_refused_if_anything_has_moved_on_since_the_gm_looked(battered, where):
    form = filled_in(battered.client.get(battered.summary))
    if where == "battle":
        battered.do("roll-initiative")
    else:
        battered.campaign.ships.update(reserve=500)
    assert "since you looked" in battered.client.post(battered.summary, form, follow=True).text
    assert (battered.heron.hp, battered.campaign.battles.get().ended) == ({}, None)


def test_a_step_that_wins_the_race_stops_the_write_back(battered, monkeypatch):
    stale = journal.load(battered.battle.pk)
    battered.do("roll-initiative")
    monkeypatch.setattr(journal, "load", lambda _: stale)
    with pytest.raises(Refusal, match="since you looked"):
        closing.end(battered.battle, battered.gm, WriteBack(battered.battle, stale).stamp, set())
    assert (battered.heron.hp, battered.heron.lost) == ({}, False)


def test_discarding_frees_the_ships_and_changes_nothing(battered):
    battered.end(discard="")
    with pytest.raises(Refusal, match="over"):
        battered.do("roll-initiative")
    battered.start()
    assert battered.state.ship("heron").charges == 20
    assert not battered.character("quill").dead


def test_a_ship_that_breaks_up_is_lost(voyagers):
    voyagers.do("set-fate", target="grudge", fate="breaks up")
    voyagers.end()
    assert [(s.key, s.lost) for s in voyagers.campaign.ships.all()] == [
        ("heron", False), ("grudge", True),
    ]  # fmt: skip
    assert "ship:grudge" not in voyagers.client.get(voyagers.setup).text


def test_the_partys_stock_ship_joins_the_campaign_as_she_stands(voyagers):
    voyagers.end()
    voyagers.start({"remove": "1"}, {"side0-add": "stock:bodkin"}, {})
    bodkin = next(ship for ship in voyagers.state.ships.values() if ship.name == "Bodkin")
    voyagers.put(bodkin.with_part(HULL, hp=9))
    voyagers.end()
    kept = voyagers.character("tamsin").berth.ship
    assert (kept.name, kept.hp, voyagers.campaign.ships.count()) == ("Bodkin", {HULL: 9}, 3)
    design = bodkin.design
    assert kept.crew.count() == design.deckhands + sum(len(s.crew) for s in design.stations)


@pytest.mark.rule("core-explosion")
def test_a_wrecked_core_doesnt_explode_again_in_the_next_battle(voyagers):
    voyagers.put(replace(voyagers.state.ship("heron").with_part("core", hp=0), charges=0))
    voyagers.end()
    voyagers.start()
    assert voyagers.state.ship("heron").exploded


def test_a_refit_in_mid_battle_keeps_the_damage(battered):
    design = battered.heron.design
    bigger = replace(design, hull=replace(design.hull, hp=design.hull.hp + 50))
    Refit(battered.heron, bigger).save()
    battered.end()
    assert (battered.heron.design, battered.heron.hp[HULL]) == (bigger, 161)


def test_a_players_summary_holds_only_what_their_side_knows(battered):
    battered.do("roll-initiative")
    state, player = battered.state, client_of(battered.player)
    page = player.get(battered.summary).text
    assert re.search(r"Tamsin.*?<b>87</b>", page, re.DOTALL)
    assert "<b>13</b><small>charges spent" in page
    assert "stamp" not in page
    grudge = state.ship("grudge")
    scratched = replace(grudge.with_part(HULL, hp=grudge.design.hull.hp - 1), charges_spent=4)
    battered.put(scratched, replace(state.creature("morrow"), dealt=55))
    assert player.get(battered.summary).text == page
    assert player.post(battered.summary, {"discard": ""}).status_code == 403


def test_hidden_facts_never_change_a_summary(voyagers):
    state = voyagers.state
    for seed in range(20):
        assert summarise(with_secrets(state, random.Random(seed)), PARTY) == summarise(state, PARTY)


def test_the_plot_runs_from_each_ships_first_round_to_now(voyagers):
    heron, grudge = voyagers.state.ships.values()
    whole, theirs = heron.design.hull.hp, grudge.design.hull.hp
    heron = replace(heron.with_part(HULL, hp=0), hull_by_round=((1, whole), (2, whole // 2)))
    late = replace(grudge, hull_by_round=((2, theirs),))
    ships = summarise(voyagers.state.having(heron, late), None).ships
    assert [curve.points for curve in plot(ships).curves] == [
        [(0, 0), (200, 90), (400, 180)],
        [(200, 0), (400, 0)],
    ]


@sockets.live
async def test_open_sockets_are_told_and_nothing_more_is_taken(voyagers):
    gm, player = await sockets.join(voyagers.battle, voyagers.gm, voyagers.player)
    await gm.do("roll-initiative", cid="rolled")
    await player.news()
    await sockets.db(voyagers.end)
    assert await sockets.db(lambda: voyagers.summary) in await player.news()
    assert "over" in (await gm.send("undo", step="rolled")).refusal
    assert "over" in (await gm.send("next-turn")).refusal
