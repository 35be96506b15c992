import pytest
from django.urls import reverse
from msgspec import Struct
from msgspec.structs import asdict, replace

from combat.content.ships import STOCK
from combat.rules.building import outfitting
from combat.rules.moving import muster
from combat.rules.refitting import refitted
from combat.rules.ships.stations import BALLISTA
from combat.shipyard import designs, fleet
from combat.shipyard.differences import differences
from combat.shipyard.models import Crew
from tests.cast import client_of
from tests.forms import filled_in, submit
from tests.shipyard.yard import address, do, heron, post

HERON = STOCK["heron"]


def launch(member, draft):
    return client_of(member).post(address("design-launch", draft), {"revision": draft.revision})


def review(ship):
    return reverse("refit", args=[ship.campaign_id, ship.key])


def test_a_player_asks_and_the_gm_launches(gm, officer):
    draft, home = heron(officer), gm.campaign.get_absolute_url()
    launch(officer, draft)
    assert not gm.campaign.ships.exists()
    assert "Olu asks you to launch" in client_of(gm).get(home).text
    launch(gm, draft)
    assert gm.campaign.ships.get().design == HERON
    assert "asks you" not in client_of(gm).get(home).text


def test_a_ship_with_an_error_neither_sails_nor_refits(gm):
    draft = heron(gm)
    ship = fleet.commission(draft)
    do(gm, draft, "remove", station="helm")
    launch(gm, draft)
    submit(client_of(gm), review(ship))
    assert [each.design for each in gm.campaign.ships.all()] == [HERON]


def test_a_refit_waits_for_the_gm_and_keeps_what_still_applies(gm, officer):
    draft = heron(officer)
    ship = fleet.commission(draft)
    ship.hp = {"hull": HERON.hull.hp - 100, "helm": 20, "w1": 5}
    ship.save()
    crew = set(ship.crew.values_list("key", "station"))
    do(officer, draft, "remove", station="w1")
    post(officer, draft, {"form": "hull", "hp": 900, "capacity": 15})
    assert client_of(officer).post(review(ship), {"revision": draft.revision}).status_code == 403
    assert gm.campaign.ships.get().design == HERON

    assert "Removed: Bow ballista" in client_of(gm).get(review(ship)).text
    submit(client_of(gm), review(ship))
    ship.refresh_from_db()
    assert ship.design == draft.design
    assert (ship.hp, ship.charges, ship.reserve) == ({"hull": 800, "helm": 20}, 15, 5)
    assert set(ship.crew.values_list("key", "station")) == {
        (key, "" if station == "w1" else station) for key, station in crew
    }


def test_the_gm_accepts_only_the_design_that_they_saw(gm, officer):
    draft = heron(officer)
    ship = fleet.commission(draft)
    post(officer, draft, {"form": "hull", "hp": 450})
    seen = filled_in(client_of(gm).get(review(ship)))
    post(officer, draft, {"form": "hull", "hp": 9000})
    assert "has just changed" in client_of(gm).post(review(ship), seen, follow=True).text
    assert gm.campaign.ships.get().design == HERON


@pytest.mark.parametrize(("left", "most", "after"), [(0, 5000, 0), (10, 50, 1)])
def test_a_refit_neither_mends_a_wreck_nor_makes_one(left, most, after):
    new = replace(HERON, hull=replace(HERON.hull, hp=most))
    ship = muster.launch(HERON, "", "", "").with_part("hull", hp=left)
    assert refitted(ship, new).parts["hull"].hp == after


def redraw(draft, design):
    draft.design = design
    draft.save()


def wrecked(gm, design=HERON):
    """A ship whose first weapon is a wreck, and her design."""
    draft = designs.create(gm, design)
    ship = fleet.commission(draft)
    ship.hp = {"w1": 0}
    ship.save()
    return ship, draft


def accept(gm, ship, **changes):
    """Gives the page that was reviewed."""
    page = client_of(gm).get(review(ship)).text
    submit(client_of(gm), review(ship), changes)
    ship.refresh_from_db()
    return page


def test_a_new_weapon_where_a_wreck_stood_is_whole_and_has_new_crew(gm):
    ship, draft = wrecked(gm)
    old, hands = outfitting.find(HERON, "w1"), set(ship.crew.values_list("key", flat=True))
    bare = outfitting.remove(HERON, "w1")
    redraw(draft, outfitting.place(bare, old, "fresh", (old.deck, old.x, old.y)))
    accept(gm, ship)
    assert (ship.hp, ship.crew.filter(station="fresh").exclude(key__in=hands).count()) == ({}, 3)
    assert len(set(ship.crew.values_list("name", flat=True))) == len(hands) + 3


def test_a_renamed_wreck_is_still_a_wreck_with_the_same_crew(gm):
    zapper = replace(BALLISTA, name="Zapper")
    armed = outfitting.change(HERON, "w1", weapon=zapper)
    ship, draft = wrecked(gm, armed)
    crew = set(ship.crew.values_list("key", "station"))
    redraw(draft, outfitting.change(armed, "w1", weapon=replace(zapper, name="Sparker")))
    assert "Sparker" in accept(gm, ship)
    assert (ship.hp, set(ship.crew.values_list("key", "station"))) == ({"w1": 0}, crew)


@pytest.mark.rule("crew")
def test_a_new_name_more_deckhands_and_better_crew_are_offered_done_and_logged(gm):
    ship, draft = wrecked(gm)
    gunners, deckhands = ship.crew.filter(station="w1"), ship.crew.filter(station="")
    keys = {hand.key for hand in gunners.all()}
    better = outfitting.change(HERON, "w1", crew=("superior",) * 3)
    redraw(draft, replace(better, name="Egret", deckhands=HERON.deckhands + 2))
    page = accept(gm, ship)
    for words in "Heron to Egret", "Hired: Deckhand", "Promoted to Superior: Bow ballista crew 1":
        assert words in page
        assert words in ship.log.first().text
    assert (ship.name, deckhands.count()) == ("Egret", HERON.deckhands + 2)
    assert {(h.key, h.grade, h.trained) for h in gunners} == {
        (k, "superior", "weapon") for k in keys
    }


def test_a_ship_with_a_name_of_her_own_keeps_it_unless_the_gm_says(gm):
    ship, draft = wrecked(gm)
    gm.campaign.ships.update(name="Old Faithful")
    redraw(draft, replace(HERON, name="Egret"))
    assert "Go on calling her Old Faithful" in accept(gm, ship)
    assert (ship.name, ship.design.name) == ("Old Faithful", "Egret")


@pytest.mark.rule("crew")
def test_nobody_is_paid_off_or_demoted(gm):
    ship, draft = wrecked(gm, outfitting.change(HERON, "w1", crew=("superior",) * 3))
    crew = list(ship.crew.values_list("key", "grade", "station"))
    redraw(draft, replace(outfitting.change(HERON, "w1", crew=("standard",)), deckhands=0))
    assert "from 3 Superior to 1 Standard" in accept(gm, ship)
    assert list(ship.crew.values_list("key", "grade", "station")) == crew


def test_a_refit_that_would_overcrowd_her_is_refused_whole(gm):
    ship, draft = wrecked(gm)
    ship.crew.bulk_create(Crew(ship=ship, name="Hand") for _ in range(599 - ship.crew.count()))
    ship.crew.filter(station="w1").update(station="")
    redraw(draft, outfitting.change(HERON, "w1", crew=("superior",) * 3))
    client = client_of(gm)
    assert "600 crew at most" in client.get(submit(client, review(ship)).url).text
    assert gm.campaign.ships.get().design == HERON


def test_deckhands_are_hired_only_up_to_the_number_drawn(gm):
    ship, draft = wrecked(gm)
    for drawn in 0, HERON.deckhands + 1:
        redraw(draft, replace(HERON, deckhands=drawn))
        accept(gm, ship)
    assert ship.crew.filter(station="").count() == HERON.deckhands + 1


def variants(value):
    """Each value that differs from this in one place, with the names that lead there."""
    if isinstance(value, Struct):
        for name, field in asdict(value).items():
            for path, other in variants(field):
                yield (name, *path), replace(value, **{name: other})
    elif isinstance(value, tuple) and value and isinstance(value[0], Struct):
        yield from ((path, (other, *value[1:])) for path, other in variants(value[0]))
    elif isinstance(value, bool):
        yield (), not value
    elif isinstance(value, int | str):
        yield (), value + (1 if isinstance(value, int) else "x")
    elif value:
        yield (), value[1:]


def test_no_difference_between_two_designs_goes_unmentioned():
    gun_first = sorted(HERON.stations, key=lambda station: not station.weapon)
    design = replace(HERON, stations=tuple(gun_first), weapons=(BALLISTA,))
    fixed = [("stations", "kind"), ("stations", "weapon", "id"), ("decks", "offset")]
    tried = {path: other for path, other in variants(design) if path not in fixed}
    assert len(tried) > 40
    assert [path for path, other in tried.items() if not list(differences(design, other))] == []


def test_a_lost_ships_design_is_launched_as_a_new_ship(gm, officer):
    draft = heron(officer)
    lost = fleet.commission(draft)
    gm.campaign.ships.update(lost=True)
    redraw(draft, replace(HERON, capacity=30))
    launch(officer, draft)
    assert "asks you to launch" in client_of(gm).get(gm.campaign.get_absolute_url()).text
    drawer = client_of(gm).get(draft.get_absolute_url(), {"drawer": "launch"}).text
    assert ("Launch her" in drawer, "In service" in drawer) == (True, False)
    client_of(gm).post(review(lost), {"revision": draft.revision})
    launch(gm, draft)
    assert [(s.lost, s.charges, s.design.capacity) for s in gm.campaign.ships.all()] == [
        (True, 20, 20), (False, 30, 30),
    ]  # fmt: skip


def test_a_declined_request_gives_whoever_asked_a_notice_until_they_dismiss_it(
    gm, officer, opponent
):
    draft, home = heron(officer), gm.campaign.get_absolute_url()
    launch(officer, draft)
    client_of(gm).post(address("design-decline", draft))
    opponent.name, officer.name = officer.name, "Olu the Bold"
    for member in opponent, officer:
        member.save()
    client_of(opponent).post(address("design-dismiss", draft))
    told = [
        "declined your request to launch" in client_of(m).get(home).text
        for m in (officer, opponent, gm)
    ]
    assert told == [True, False, False]
    client_of(officer).post(address("design-dismiss", draft))
    assert "declined" not in client_of(officer).get(home).text
    assert "asks you" not in client_of(gm).get(home).text


def test_no_request_is_shown_for_a_design_made_secret_or_a_player_removed(gm, officer):
    draft, home = heron(gm), gm.campaign.get_absolute_url()
    gm.campaign.designs.update(shared=True)
    launch(officer, draft)
    client_of(gm).post(address("design-decline", draft))
    gm.campaign.designs.update(shared=False)
    assert "declined" not in client_of(officer).get(home).text
    launch(officer, heron(officer))
    officer.removed = True
    officer.save()
    assert "asks you" not in client_of(gm).get(home).text


def test_going_back_to_a_review_or_the_shipyard_draws_it_afresh(gm):
    ship = fleet.commission(heron(gm))
    for page in review(ship), reverse("shipyard", args=[gm.campaign_id]):
        assert "no-store" in client_of(gm).get(page)["Cache-Control"]
