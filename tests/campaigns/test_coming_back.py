import re
from html import unescape

import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from combat.rules.terms import POSTS
from tests.campaigns.test_joining import is_in
from tests.cast import PASSWORD, client_of, make_gm, make_player


@pytest.mark.parametrize("as_a_player", [False, True])
def test_a_signed_out_gms_bookmark_leads_to_sign_in_and_back(gm, officer, as_a_player):
    browser = client_of(officer if as_a_player else None)
    bookmark = reverse("new_battle", args=[gm.campaign_id]) + "?ship=heron&a=b"
    door = unescape(re.search(r'href="([^"]+)">Sign in as a GM', browser.get(bookmark).text)[1])
    back = browser.post(door, {"username": "Gwen", "password": PASSWORD}, follow=True)
    assert (back.redirect_chain, back.status_code) == ([(bookmark, 302)], 200)


def test_a_stranger_cannot_tell_what_exists(campaign):
    battle = campaign.battles.create(name="Ambush")
    for name, pk in ("campaign", campaign.pk), ("room", battle.pk):
        real, absent = (Client().get(reverse(name, args=[n])) for n in (pk, 987654))
        assert (real.status_code, absent.status_code) == (404, 404)
        assert real.text == absent.text.replace("987654", str(pk))


def test_a_gm_who_opens_a_players_link_is_in_the_campaign_once(gm, officer, campaign):
    User.objects.create_superuser("owner")
    once = client_of(gm).get("/").text.count(campaign.name)
    link_second, link_first = client_of(gm), client_of(officer)
    link_second.get(officer.link)
    link_first.post("/sign-in/", {"username": "Gwen", "password": PASSWORD})
    assert [b.get("/").text.count(campaign.name) for b in (link_second, link_first)] == [once] * 2


def test_a_removed_co_gm_does_not_become_the_player_whose_link_they_opened(gm, officer, campaign):
    co_gm = make_gm(campaign, "Cory")
    browser = client_of(co_gm)
    browser.get(officer.link)
    co_gm.remove()
    assert not is_in(browser, campaign)


def test_each_posts_avatar_has_its_colour(campaign):
    for post in POSTS:
        make_player(campaign, post, post, post)
    page = Client().get(campaign.invitations.create().link).text
    tokens = (settings.STATICFILES_DIRS[0] / "css/tokens.css").read_text()
    coloured = re.findall(r"\.([\w-]+) \{ --seat:", tokens)
    assert set(POSTS) <= set(re.findall(r'class="avatar large ([\w-]+)"', page)) & set(coloured)
