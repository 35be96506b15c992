from django.urls import reverse

from combat.campaigns.models import Character
from tests.cast import client_of
from tests.forms import submit


def make(gm, post):
    player = gm.campaign.members.create(name="Olu")
    address = reverse("new-character", args=[gm.campaign_id])
    client = client_of(player)
    return client, submit(client, address, {"sheet-name": "Pike", "post": post})


def test_a_new_gunner_is_trained_and_goes_to_the_table(gm):
    _, saved = make(gm, "gunner")
    assert saved.url == reverse("play", args=[gm.campaign_id])
    assert Character.objects.get(name="Pike").sheet.skills == ("ship weapons",)


def test_a_spelljammer_who_casts_nothing_is_told_and_so_is_the_gm(gm):
    client, saved = make(gm, "spelljammer")
    set_up = client_of(gm).get(reverse("new_battle", args=[gm.campaign_id]))
    for page in (client.get(saved.url), set_up):
        assert "The helm needs a spellcaster." in page.text
