import re

from django.urls import reverse

from tests.cast import client_of


def opened(member):
    """A function that saves the form which this member has just opened."""
    client, address = client_of(member), reverse("notes", args=[member.campaign_id])
    stamp = re.search(r'name="opened" value="(\w+)"', client.get(address).text)[1]
    return lambda **notes: client.post(address, {"opened": stamp, **notes})


def test_players_read_the_shared_notes_and_nothing_more(gm, officer):
    opened(gm)(notes="The port is closed", secret_notes="Morrow is her father")
    client, address = client_of(officer), reverse("notes", args=[gm.campaign_id])
    page = client.get(address).text
    assert "The port is closed" in page
    assert "father" not in page
    assert client.post(address, {"notes": "Mine"}).status_code == 403


def test_two_gms_lose_nothing(gm, campaign):
    first, second = opened(gm), opened(gm)
    first(notes="Written first")
    page = second(notes="Written second").text
    campaign.refresh_from_db()
    assert campaign.notes == "Written first"
    assert "Written first" in page
    assert "Written second" in page
