import pytest
from django.urls import reverse

from combat.rules.state import HULL
from tests.cast import client_of
from tests.forms import filled_in


@pytest.fixture
def port(voyagers):
    voyagers.end()
    return voyagers


def stores(port):
    ship = port.heron
    return ship.charges, ship.reserve, ship.day


@pytest.mark.rule("travel")
def test_a_leg_is_reckoned_as_it_is_typed_and_then_sailed(port):
    address = reverse("voyage-reckoning", args=[port.campaign.pk, "heron"])
    reckoning = port.client.post(address, {"order": "travel", "distance": "145m"}).text
    assert "<b>1 day and 11 hours</b>, for <b>15 charges</b>" in reckoning
    assert stores(port) == (20, 0, 1)
    port.order("travel", distance="145m", destination="Tarn")
    assert stores(port) == (5, 0, 3)
    home = client_of(port.player).get(port.campaign.get_absolute_url()).text
    assert "Sailed 145 million miles to Tarn" in home


@pytest.mark.rule("travel")
def test_she_runs_dry_only_after_a_warning(port):
    assert "50 million miles short" in port.order("travel", distance="250 million").text
    assert stores(port) == (20, 0, 1)
    port.order("travel", distance="250 million", run_dry="on")
    assert stores(port) == (0, 0, 3)


def test_a_double_click_sails_once(port):
    address = port.heron.get_absolute_url()
    form = filled_in(port.client.get(address)) | {"order": "travel", "distance": "50m"}
    first, second = (port.client.post(address, form) for _ in range(2))
    assert first["Location"] == second["Location"] == address
    page = port.client.get(address).text
    assert (page.count("is-success"), page.count("is-error"), port.heron.charges) == (1, 0, 15)
    assert port.heron.log.filter(text__startswith="Sailed").count() == 1


@pytest.mark.rule("refuelling")
def test_fish_slots_and_items_fill_the_core_and_then_the_reserve(port):
    port.order("travel", distance="2 days")
    port.order("catch", count=2)
    port.order("fish", count=8)
    port.order("slot", slot="sefa:3", count=2)
    assert (stores(port), port.heron.fish) == ((14, 0, 3), 0)
    assert port.character("sefa").slots_left[2] == 0
    port.order("item", rarity="uncommon", count=1)
    assert stores(port) == (20, 44, 3)


@pytest.mark.rule("repairs")
def test_repairs_in_berth_take_days_and_the_gms_take_none(port):
    port.campaign.ships.update(hp={HULL: 100, "core": 0}, charges=0, reserve=25)
    assert "Core is wrecked" in port.order("travel", distance="1m").text
    assert "over 12 days, for 240 gp" in port.order("repair", **{"hp-hull": 2, "hp-core": 10}).text
    assert (port.heron.hp, stores(port)) == ({HULL: 102, "core": 10}, (20, 5, 13))
    port.order("repair", **{"hp-core": 40, "at-once": ""})
    assert (port.heron.hp, port.heron.day) == ({HULL: 102}, 13)


@pytest.mark.rule("alterations")
@pytest.mark.rule("charges")
def test_a_long_rest_ends_fortify_and_mends_people_but_not_the_ship(port):
    port.campaign.ships.update(hp={HULL: 100}, temporary={HULL: 14}, charges=1, reserve=4)
    port.campaign.characters.update(hp=1, slots=[0, 0, 0], exhaustion=2)
    port.heron.crew.update(hp=2)
    port.order("travel", distance="1 hour")
    assert port.heron.temporary == {HULL: 14}
    port.order("rest")
    sefa = port.character("sefa")
    assert (port.heron.hp, port.heron.temporary, stores(port)) == ({HULL: 100}, {}, (4, 0, 3))
    assert (sefa.hp_left, sefa.slots_left, sefa.exhaustion) == (sefa.sheet.hp, sefa.sheet.slots, 1)
    assert not port.heron.crew.exclude(hp=None)


@pytest.mark.rule("crew")
def test_crew_are_hired_moved_and_dismissed_within_a_stations_limit(port):
    port.order("muster", hands=[h.key for h in port.heron.crew.filter(station="core")], dismiss="")
    hire = {"grade": "superior", "station": "core", "name": "Bosun"}
    assert "takes 2 crew at most" in port.order("hire", count=3, **hire).text
    port.order("hire", count=2, **hire)
    first, second = port.heron.crew.filter(station="core")
    assert (first.name, second.name, second.trained) == ("Bosun 1", "Bosun 2", "core")
    port.order("muster", hands=[second.key], station="")
    port.start()
    assert [port.state.creature(hand.key).station for hand in (first, second)] == ["core", ""]


def test_berths_change_and_the_log_keeps_the_gms_characters_secret(port):
    port.campaign.characters.filter(key="quill").update(player=port.gm)
    port.order("berths", **{"berth-isolde": "ashore", "berth-quill": "captain"})
    assert (port.character("quill").post, port.heron.berths.count()) == ("captain", 4)
    page = client_of(port.player).get(port.heron.get_absolute_url()).text
    assert "Isolde went ashore." in page
    assert "Quill" not in page


def test_a_ship_in_battle_takes_no_orders(voyagers):
    assert "End that battle first" in voyagers.order("item", rarity="rare", count=1).text
    assert voyagers.heron.reserve == 0


def test_players_look_at_their_own_ship_and_give_no_orders(port):
    player, grudge = client_of(port.player), port.campaign.ships.get(key="grudge")
    grudge.record("Lay in wait.")
    assert "<form" not in player.get(port.heron.get_absolute_url()).text
    assert player.post(port.heron.get_absolute_url(), {"order": "rest"}).status_code == 403
    assert player.get(grudge.get_absolute_url()).status_code == 404
    assert "Lay in wait" not in player.get(port.campaign.get_absolute_url()).text


def test_the_admin_repairs_rests_and_duplicates(voyagers):
    def act(model, action, row):
        address = reverse(f"admin:{model}_changelist")
        return voyagers.client.post(address, {"action": action, "_selected_action": row.pk})

    voyagers.campaign.ships.update(hp={HULL: 5})
    act("shipyard_campaignship", "repair", voyagers.heron)
    assert voyagers.heron.hp == {HULL: 5}  # she is in battle
    voyagers.end(discard="")
    voyagers.campaign.characters.update(exhaustion=3)
    voyagers.character("quill").berth.delete()
    act("shipyard_campaignship", "duplicate", voyagers.heron)
    act("shipyard_campaignship", "repair", voyagers.heron)
    act("campaigns_campaign", "long_rest", voyagers.campaign)
    twin = voyagers.campaign.ships.last()
    assert (voyagers.heron.hp, twin.hp, twin.name) == ({}, {HULL: 5}, "Heron (copy)")
    assert twin.crew.count() == voyagers.heron.crew.count()
    assert {c.exhaustion for c in voyagers.campaign.characters.all()} == {2}


@pytest.mark.rule("repairs")
@pytest.mark.parametrize(("how", "hp", "exhaustion"), [({}, None, 1), ({"at-once": ""}, 1, 3)])
def test_each_day_in_berth_is_a_long_rest(port, how, hp, exhaustion):
    port.campaign.ships.update(hp={HULL: 100})
    port.campaign.characters.update(hp=1, exhaustion=3)
    port.heron.crew.update(hp=1)
    port.order("repair", **{"hp-hull": 2}, **how)
    sefa = port.character("sefa")
    assert (sefa.hp, sefa.exhaustion, port.heron.crew.first().hp) == (hp, exhaustion, hp)


@pytest.mark.parametrize(
    ("slug", "fields", "sentence"),
    [
        ("catch", {"count": "lots"}, "Give a whole number from 1 to 1,000."),
        ("catch", {"count": 10**30}, "Give a whole number from 1 to 1,000."),
        ("hire", {"count": 601, "grade": "standard"}, "Give a whole number from 1 to 600."),
        ("hire", {"count": 600, "grade": "standard"}, "A ship carries 600 crew at most."),
        ("muster", {"hands": "dismissed"}, "What you picked is no longer there."),
        ("travel", {"distance": ""}, "Give a distance such as"),
        ("write", {"text": " "}, "Write something first."),
    ],
)
def test_a_bad_field_gets_a_plain_sentence(port, slug, fields, sentence):
    entries = port.heron.log.count()
    assert sentence in port.order(slug, **fields).text
    assert port.heron.log.count() == entries


def test_her_date_and_her_stores_stop_short_of_what_a_database_holds(port):
    port.campaign.ships.update(day=10**9, reserve=10**9)
    port.campaign.characters.update(hp=1)
    assert "Her log ends at day" in port.order("rest").text
    assert "She can stow" in port.order("item", rarity="rare", count=1).text
    assert (stores(port), port.character("sefa").hp) == ((20, 10**9, 10**9), 1)
