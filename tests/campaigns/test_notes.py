from django.urls import reverse

from tests.cast import client_of
from tests.forms import filled_in


def opened(member, address=None):
    """A function that saves the form which this member has just opened."""
    client, address = client_of(member), address or reverse("notes", args=[member.campaign_id])
    fields = filled_in(client.get(address))
    return lambda **notes: client.post(address, fields | notes)


def test_players_read_the_shared_notes_and_nothing_more(gm, officer):
    opened(gm)(notes="The port is closed", secret_notes="Morrow is her father")
    client, address = client_of(officer), reverse("notes", args=[gm.campaign_id])
    for query in ("", "?latest"):
        page = client.get(address + query).text
        assert "The port is closed" in page
        assert "father" not in page
    assert client.post(address, {"notes": "Mine"}).status_code == 403
    assert client_of(None).get(address + "?latest").status_code == 404


def test_notes_saved_in_the_room_and_then_in_the_admin_keep_both_lines(gm, campaign):
    opened(gm)(notes="Old")
    admin = opened(gm, reverse("admin:campaigns_campaign_change", args=[campaign.pk]))
    opened(gm)(notes="Old\r\nFrom the room", secret_notes="Hush")
    assert admin(notes="Old\r\nFrom the admin").status_code == 302
    campaign.refresh_from_db()
    assert campaign.notes.splitlines() == ["Old", "From the room", "From the admin"]
    assert campaign.secret_notes == "Hush"


def test_two_gms_who_rewrite_one_line_are_shown_both(gm, campaign):
    opened(gm)(notes="Old")
    first, second = opened(gm), opened(gm)
    first(notes="Written first")
    page = second(notes="Written second").text
    campaign.refresh_from_db()
    assert campaign.notes == "Written first"
    assert "Theirs was “Written first”" in page
    assert "Written second</textarea>" in page


def test_asking_for_notes_that_havent_changed_sends_none(gm, officer):
    client, address = client_of(officer), reverse("notes", args=[gm.campaign_id]) + "?latest"
    known = {"If-None-Match": client.get(address)["ETag"]}
    assert client.get(address, headers=known).status_code == 304
    opened(gm)(secret_notes="Hush")
    assert client.get(address, headers=known).status_code == 304
    opened(gm)(notes="News")
    assert client.get(address, headers=known).json() == {"notes": "News"}
