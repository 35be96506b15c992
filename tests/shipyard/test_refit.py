import pytest
from django.urls import reverse
from msgspec.structs import replace

from combat.content.ships import STOCK
from combat.shipyard import fleet
from combat.shipyard.refit import carried_damage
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
    assert "has just changed" in client_of(gm).post(review(ship), seen).text
    assert gm.campaign.ships.get().design == HERON


@pytest.mark.parametrize(("left", "most", "after"), [(0, 5000, 0), (10, 50, 1)])
def test_a_refit_neither_mends_a_wreck_nor_makes_one(left, most, after):
    new = replace(HERON, hull=replace(HERON.hull, hp=most))
    assert carried_damage({"hull": left}, HERON, new) == {"hull": after}
