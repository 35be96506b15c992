import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from combat.rules.sheets import Sheet
from tests.cast import PASSWORD, client_of


@pytest.fixture
def link(campaign):
    return campaign.invitations.create().link


@pytest.fixture
def seats(campaign):
    return [campaign.characters.create(sheet=Sheet(name)).key for name in ("Isolde", "Quill")]


def is_in(client, campaign):
    return client.get(campaign.get_absolute_url()).status_code == 200


def test_a_player_takes_two_seats_and_lands_in_the_open_battle(campaign, link, seats):
    battle, client = campaign.battles.create(name="Ambush"), Client()
    joined = client.post(link, {"name": "  Ada  L ", "seats": seats})
    assert client.get(joined.url).url == battle.get_absolute_url()
    assert campaign.members.get(name="Ada L").characters.count() == 2
    assert client.get(link).url == joined.url  # and isn't asked to join again


def test_of_two_who_pick_one_seat_the_second_is_told_and_not_enrolled(campaign, link, seats):
    Client().post(link, {"name": "Ada", "seats": seats[:1]})
    assert "just taken" in Client().post(link, {"name": "Bo", "seats": seats}).text
    assert [member.name for member in campaign.members.all()] == ["Ada"]
    assert campaign.characters.get(key=seats[1]).player is None


def test_nobody_joins_under_a_name_that_is_taken(officer, link):
    assert "has that name" in Client().post(link, {"name": "olu", "watch": "yes"}).text


def test_a_spectator_link_gives_no_seat(campaign, seats):
    client = Client()
    client.post(campaign.invitations.create(kind="spectator").link, {"name": "TV", "seats": seats})
    client.post(reverse("my-seat", args=[campaign.pk]), {"take": seats[0]})
    member = campaign.members.get()
    assert (member.role, member.characters.count()) == ("spectator", 0)


def test_a_revoked_link_and_an_archived_campaign_let_nobody_in(gm, campaign):
    first, second = campaign.invitations.create(), campaign.invitations.create()
    client_of(gm).post(reverse("table", args=[campaign.pk]), {"revoke": first.token})
    assert [Client().get(i.link).status_code for i in (first, second)] == [410, 200]
    campaign.archived = True
    campaign.save()
    assert Client().post(second.link, {"name": "Ada", "watch": "yes"}).status_code == 410


def test_a_personal_link_works_until_it_is_reset(gm, officer, campaign):
    tablet = Client()
    tablet.get(officer.link)
    assert is_in(tablet, campaign)
    client_of(gm).post(reverse("table", args=[campaign.pk]), {"relink": officer.pk})
    assert not is_in(tablet, campaign)
    assert Client().get(officer.link).status_code == 404


def test_replacing_your_own_link_keeps_only_this_device_in(officer, campaign):
    here, there = client_of(officer), client_of(officer)
    here.post(reverse("my-seat", args=[campaign.pk]), {"relink": "yes"})
    assert (is_in(here, campaign), is_in(there, campaign)) == (True, False)


def test_a_gms_token_is_no_way_in(gm):
    assert Client().get(gm.link).status_code == 404


def test_the_gm_reassigns_a_seat_and_removes_its_player(gm, officer, spectator, campaign):
    table, seat = reverse("table", args=[campaign.pk]), officer.characters.get()
    client_of(gm).post(table, {"seat": seat.key, "player": spectator.pk})
    assert campaign.members.get(characters=seat, role="player") == spectator
    client_of(gm).post(table, {"remove": spectator.pk})
    assert campaign.characters.get().player is None
    assert not is_in(client_of(spectator), campaign)


def test_the_table_page_changes_only_this_table(gm, officer, other_gm, campaign):
    table, seat = reverse("table", args=[campaign.pk]), officer.characters.get().key
    for asked in (
        {"remove": gm.pk},
        {"remove": other_gm.pk},
        {"seat": seat, "player": other_gm.pk},
    ):
        assert "is-error" in client_of(gm).post(table, asked, follow=True).text
    assert "is-error" in client_of(gm).post(table, {"invite": "gm"}, follow=True).text
    assert client_of(officer).post(table, {"remove": gm.pk}).status_code == 403


def test_a_player_keeps_their_preferences(officer):
    address = reverse("my-seat", args=[officer.campaign_id])
    client_of(officer).post(address, {"own_dice": "on", "reactions": "never", "role": "gm"})
    officer.refresh_from_db()
    assert (officer.own_dice, officer.reactions, officer.role) == (True, "never", "player")


def test_a_co_gm_link_works_once(campaign):
    link = campaign.invitations.create(kind="co-gm").link
    Client().post(link, {"username": "Cory B", "password": PASSWORD})
    assert campaign.members.get(role="gm").user == User.objects.get(is_superuser=False)
    assert Client().post(link, {"username": "Eve", "password": PASSWORD}).status_code == 410


def test_a_gm_with_an_account_accepts_with_one_click(campaign, other_gm):
    client = client_of(other_gm)
    client.post(campaign.invitations.create(kind="co-gm").link)
    assert client.get(reverse("table", args=[campaign.pk])).status_code == 200


@pytest.mark.parametrize(
    ("address", "base"),
    [("http://192.168.1.9:8000", "http://192.168.1.9:8000"), ("", "http://localhost")],
)
def test_an_invitation_carries_the_address_that_others_can_reach(gm, link, settings, address, base):
    settings.SHARED_URL = address
    page = client_of(gm).get(reverse("table", args=[gm.campaign_id]), HTTP_HOST="localhost").text
    assert f'value="{base}{link}"' in page
    assert ("--host 0.0.0.0" in page) == (not address)
