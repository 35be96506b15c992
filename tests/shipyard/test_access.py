import pytest
from django.urls import reverse

from combat.shipyard import fleet
from combat.shipyard.models import ShipDesign
from tests.cast import client_of
from tests.shipyard.yard import address, heron, post

PAGES = ("builder", "builder-parts", "builder-ghost", "design-export", "design-sheet")


def statuses(member, draft):
    client = client_of(member)
    return {client.get(address(name, draft)).status_code for name in (*PAGES, "design-portrait")}


@pytest.mark.parametrize(
    ("who", "status"),
    [("gm", 200), ("opponent", 200), ("spectator", 403), ("removed", 404), ("other_gm", 404)],
)
def test_a_player_s_design_is_open_to_the_table_alone(request, officer, who, status):
    assert statuses(request.getfixturevalue(who), heron(officer)) == {status}


def test_the_gm_s_design_is_secret_until_shared(gm, officer):
    draft = heron(gm)
    post(gm, draft, {"form": "ship", "name": "Nemesis"})
    gallery, player = reverse("shipyard", args=[gm.campaign_id]), client_of(officer)
    assert statuses(officer, draft) == {404}
    assert "Nemesis" not in player.get(gallery).text
    assert player.post(gallery, {"copy": draft.pk}).status_code == 404
    post(gm, draft, {"shared": "true"})
    assert statuses(officer, draft) == {200}
    assert "Only the GM" in post(officer, draft, {"shared": "false"}).text


def test_officers_can_open_the_design_of_their_own_ship(gm, officer, opponent):
    draft = heron(gm)
    ship = fleet.commission(draft)
    ship.berths.create(character=officer.characters.get())
    portrait = reverse("ship-portrait", args=[gm.campaign_id, ship.key])
    for member, status in ((officer, 200), (opponent, 404)):
        assert {client_of(member).get(portrait).status_code, *statuses(member, draft)} == {status}


def test_only_its_author_or_the_gm_deletes_a_design(officer, opponent):
    delete = address("design-delete", heron(officer))
    assert client_of(opponent).post(delete).status_code == 403
    assert client_of(officer).post(delete).status_code == 302
    assert not ShipDesign.objects.exists()
