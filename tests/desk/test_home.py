from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from combat.campaigns.owner import owner_link
from combat.content.ships import STOCK
from combat.rooms.models import Battle
from combat.rules.sheets import Sheet
from tests.cast import PASSWORD, client_of
from tests.rooms.tables import sample_table


def test_without_the_link_nobody_can_claim_the_server(db):
    page = Client().get("/")
    assert "terminal" in page.text
    assert "<form" not in page.text
    assert owner_link() not in page.text
    wrong = Client().post("/claim/" + "0" * 32 + "/", {"username": "Eve", "password": PASSWORD})
    assert (wrong.status_code, User.objects.count()) == (404, 0)


def test_the_owners_link_works_once(db):
    link = owner_link()
    assert "too short" in Client().post(link, {"username": "Gwen", "password": "x"}).text
    landing = Client().post(link, {"username": "Gwen", "password": PASSWORD}).url
    assert landing == Battle.objects.get().get_absolute_url()
    assert Client().post(link, {"username": "Eve", "password": PASSWORD}).status_code == 410
    assert User.objects.get(is_superuser=True).username == "Gwen"


def test_a_gm_signs_in_whatever_the_capitals(gm):
    for address in ("/sign-in/", "/admin/login/"):
        assert Client().post(address, {"username": "gwen ", "password": PASSWORD}).url == "/"


def test_players_see_shared_notes_but_nothing_of_the_gms(gm, officer, campaign):
    campaign.notes, campaign.secret_notes = "Bound for Bral", "The cook is a spy"
    campaign.save()
    campaign.monsters.create(sheet=Sheet("Lurker"))
    campaign.characters.create(sheet=Sheet("Villain"), player=gm)
    campaign.ships.create(name="Ambusher", design=STOCK["grudge"])
    secrets = ("The cook is a spy", "Lurker", "Villain", "Ambusher")
    as_gm, as_player = (client_of(m).get(campaign.get_absolute_url()).text for m in (gm, officer))
    invitation = Client().get(campaign.invitations.create().link).text
    assert "Bound for Bral" in as_player
    assert all(secret in as_gm for secret in secrets)
    assert not any(secret in as_player + invitation for secret in secrets)


def test_only_a_gm_starts_a_campaign(gm, officer):
    client_of(officer).post(reverse("new-campaign"), {"name": "Mutiny"})
    client_of(gm).post(reverse("new-campaign"), {"name": "Second"})
    assert [m.campaign.name for m in gm.user.memberships.all()] == ["The Cinder Run", "Second"]
    assert not type(gm.campaign).objects.filter(name="Mutiny")


def test_any_gm_can_start_the_sample_battle_with_five_free_seats(gm):
    room = client_of(gm).post(reverse("sample-battle"), follow=True)
    campaign = Battle.objects.get().campaign
    assert room.status_code == 200
    assert campaign.members.get().user == gm.user
    assert campaign.characters.filter(player=None).count() == 5


def test_a_waiting_player_is_sent_into_a_battle_as_it_starts(gm, officer, campaign):
    client, play = client_of(officer), reverse("play", args=[campaign.pk])
    assert f'hx-get="{play}"' in client.get(campaign.get_absolute_url()).text
    assert client.get(play, headers={"HX-Request": "true"}).status_code == 204

    battle = sample_table(gm).battle
    sent = client.get(play, headers={"HX-Request": "true"})
    assert sent["HX-Redirect"] == battle.get_absolute_url()
    assert f'hx-get="{play}"' not in client.get(campaign.get_absolute_url()).text


def test_a_gm_who_opened_a_players_link_sees_the_campaign_once(gm, officer):
    User.objects.update(is_superuser=True)
    client = client_of(officer)
    client.force_login(gm.user, "django.contrib.auth.backends.ModelBackend")
    page = client.get("/").text
    assert page.count(f">{gm.campaign.name}</a>") == 1
    assert "<small>GM</small>" in page
