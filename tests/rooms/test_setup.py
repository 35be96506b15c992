import random

import pytest
from django.db import IntegrityError
from django.urls import reverse
from msgspec.structs import replace

from combat.content.ships import STOCK
from combat.rooms.models import Claim
from combat.rooms.storage import journal
from combat.rules import targets
from combat.rules.sheets import Sheet
from combat.rules.ships import posts
from combat.rules.terms import POSTS
from combat.shipyard.fleet import commission
from tests.cast import client_of
from tests.forms import filled_in
from tests.rooms.voyagers import set_up


@pytest.fixture
def start(gm):
    def start(*changes, query=""):
        address = reverse("new_battle", args=[gm.campaign_id]) + query
        response = set_up(client_of(gm), address, *changes)
        if response.status_code != 302:
            return response.text
        return journal.load(gm.campaign.battles.first().pk).state

    return start


def gap(state, a, b):
    return targets.distance(state, targets.of(state, a), targets.of(state, b))


def test_one_click_starts_a_battle_in_an_empty_campaign(start):
    state = start()
    ours, theirs = state.ships.values()
    assert (ours.name, theirs.name, gap(state, ours, theirs)) == ("Heron", "Grudge", 200)
    assert all(posts.officer(state, ship, post) for ship in (ours, theirs) for post in POSTS)
    assert not any(part.readied for part in ours.parts.values())


def test_characters_fight_on_the_side_of_the_ship_that_they_board(start, officer, opponent):
    tamsin, morrow = officer.characters.get(), opponent.characters.get()
    state = start({f"character{morrow.pk}-aboard": "2", "feet": 65, "side1-loaded": "on"})
    ours, theirs = state.ships.values()
    assert [c.id for c in posts.officers(state, ours, "gunner")] == [tamsin.key]
    assert posts.officer(state, theirs, "captain").id == morrow.key
    assert (state.creatures[morrow.key].side, gap(state, ours, theirs)) == (theirs.side, 65)
    for ship, ready in (ours, False), (theirs, True):
        for station in (s for s in ship.design.stations if s.weapon):
            needed = station.weapon.load + station.weapon.aim
            assert ship.parts[station.id].readied == needed * ready


def test_monsters_start_aboard_or_in_open_space(start, campaign):
    lurker = campaign.monsters.create(sheet=Sheet("Lurker"))
    state = start(
        {"remove": "2"},
        {"side1-add": "creature:gloamray"},
        {"side1-add": f"monster:{lurker.pk}"},
        {"entry3-count": 2, "entry3-aboard": "1", "entry3-hidden": "on", "entry3-post": "captain"}
        | {"entry2-count": 12},
    )
    (ship,) = state.ships.values()
    rays = [c for c in state.creatures.values() if c.sheet.name == "Gloamray"]
    lurkers = [c for c in state.creatures.values() if c.sheet.name == "Lurker"]
    assert len({ray.place for ray in rays}) == 12
    assert min(gap(state, ship, ray) for ray in rays) == 200
    assert [(c.name, c.place.ship, c.company, c.post, c.hidden) for c in lurkers] == [
        (f"Lurker {number}", ship.id, "", None, True) for number in (1, 2)
    ]


def test_a_third_side_and_a_second_grudge(start):
    state = start({"add-side": ""}, {"side2-add": "stock:grudge"}, {"side2-name": "Customs"})
    assert [(s.name, state.sides[s.side].name) for s in state.ships.values()] == [
        ("Heron", "The party"), ("Grudge", "The enemy"), ("Grudge 2", "Customs"),
    ]  # fmt: skip


def test_a_launched_ship_is_the_partys_and_the_next_is_the_foe(start, campaign, officer):
    first, second = (
        commission(campaign.designs.create(design=STOCK[slug])) for slug in ("bodkin", "limpet")
    )
    assert next(iter(start(query=f"?ship={first.key}").ships)) == first.key
    assert officer.characters.get().berth.ship == first
    campaign.battles.get().delete()
    assert list(start(query=f"?ship={second.key}").ships) == [first.key, second.key]


def test_only_a_seaworthy_ship_sails(start, campaign):
    raft = campaign.designs.create(design=replace(STOCK["heron"], name="Raft", stations=()))
    assert "Raft has design errors" in start({"side1-add": f"design:{raft.pk}"}, {})
    assert not campaign.battles.exists()


def test_past_a_limit_nothing_starts(start, campaign):
    assert "600 creatures at most" in start(
        {"side1-add": "creature:void-eel"}, {"entry3-count": 600}
    )
    assert "Add a ship or a creature" in start({"remove": "1"}, {"remove": "2"}, {})
    assert not campaign.battles.exists()


def test_another_campaigns_design_cant_be_named(start, other_gm):
    theirs = other_gm.campaign.designs.create(design=STOCK["wren"])
    assert "no longer in the campaign" in start({"entry": [f"1 0 design:{theirs.pk}"]})


def test_a_stale_page_cant_claim_a_ship_or_a_character_twice(voyagers):
    voyagers.end()
    stale = filled_in(voyagers.client.get(voyagers.setup)) | {"start": ""}
    voyagers.start({"name": "First"})
    page = voyagers.client.post(voyagers.setup, stale).text
    assert "Heron is in the battle “First”" in page
    assert "Tamsin is in the battle “First”" in page
    assert voyagers.campaign.battles.filter(ended=None).count() == 1
    with pytest.raises(IntegrityError):
        Claim.objects.create(battle=voyagers.campaign.battles.last(), ship=voyagers.heron)


def test_one_click_still_works_beside_an_open_battle(voyagers):
    assert voyagers.start().status_code == 302
    assert not {"heron", "tamsin"} & {*voyagers.state.ships, *voyagers.state.creatures}


@pytest.mark.parametrize("junk", ["", "\0", "-1", "9" * 5000, "1 9 stock:heron", "<b>²"])
def test_junk_in_any_field_starts_a_battle_or_is_named_as_a_fault(gm, officer, junk):
    client, address = client_of(gm), reverse("new_battle", args=[gm.campaign_id])
    first = filled_in(client.get(address)) | {"side1-add": "creature:corsair"}
    form = filled_in(client.post(address, first))
    for name in random.Random(junk).sample(sorted(form), 8):
        response = client.post(address, form | {name: junk, "start": ""})
        assert response.status_code == 302 or 'role="alert"' in response.text, name
        gm.campaign.battles.all().delete()


def test_what_is_picked_but_not_added_starts_with_the_rest(start, campaign):
    lurker = campaign.monsters.create(sheet=Sheet("Lurker"))
    state = start({"side0-add": f"monster:{lurker.pk}", "side1-add": "stock:grudge"})
    assert [ship.name for ship in state.ships.values()] == ["Heron", "Grudge", "Grudge 2"]
    assert [c.side for c in state.creatures.values() if c.name == "Lurker"] == ["party"]


def test_the_party_boards_a_ship_that_is_picked_but_not_added(start, officer):
    state = start({"remove": "1"}, {"side0-add": "stock:heron"})
    assert state.ships[state.creatures[officer.characters.get().key].company].name == "Heron"


def test_too_many_creatures_are_refused_before_any_is_made(start, campaign, monkeypatch):
    source = f"monster:{campaign.monsters.create(sheet=Sheet('Lurker')).pk}"
    monkeypatch.setattr("combat.rooms.setup.views.assemble", None)
    picked = {"side0-add": source, "side1-add": source}
    assert "600 creatures at most" in start(picked, {"entry3-count": 600, "entry4-count": 1})


@pytest.mark.rule("posts")
def test_a_ship_has_one_captain(start, officer, opponent):
    tamsin = f"character{officer.characters.get().pk}"
    assert "both be Captain" in start({f"{tamsin}-post": "captain"})
    state = start({f"{tamsin}-post": "captain", f"{tamsin}-aboard": "2"})
    captains = [posts.officer(state, ship, "captain").name for ship in state.ships.values()]
    assert captains == ["Morrow", "Tamsin"]
