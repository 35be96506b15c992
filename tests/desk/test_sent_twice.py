"""Each press of a real form, sent twice by a browser that dropped the first response."""

import copy
import re

import pytest
from django.contrib import admin
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponse
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from combat.campaigns.models import Campaign
from combat.content.ships import STOCK
from combat.desk.models import Receipt
from combat.desk.repeats import receipts
from tests.campaigns.test_pictures import png
from tests.cast import PASSWORD, client_of
from tests.forms import filled_in

ERROR = r"(?:errorlist|is-error).*"


@pytest.fixture(autouse=True)
def _owned(gm):
    User.objects.update(is_superuser=True)  # until the server has an owner, / has no form


def browser_of(member):
    return client_of(member, enforce_csrf_checks=True)


def press_twice(client, page, typed=(), action=None, takes_cookies=False):
    """The page that the second press ends on."""
    fields = filled_in(client.get(page)) | dict(typed)
    jar, responses = copy.deepcopy(client.cookies), []
    for _ in range(2):
        client.cookies = client.cookies if takes_cookies else copy.deepcopy(jar)
        responses.append(client.post(action or page, copy.deepcopy(fields)))
    first, second = responses
    assert (first.status_code, second.status_code) == (302, 302), re.findall(ERROR, first.text)
    assert second["Location"] == first["Location"]
    landed = client.get(second["Location"], follow=True)
    assert landed.status_code == 200
    return landed


either_way = pytest.mark.parametrize("takes_cookies", [False, True])


@either_way
def test_join(gm, officer, campaign, takes_cookies):
    campaign.characters.update(player=None)
    client, link = browser_of(None), campaign.invitations.create().link
    typed = {"name": "Ida", "seats": campaign.characters.get().key}
    assert "Ida · Player" in press_twice(client, link, typed, takes_cookies=takes_cookies).text
    assert campaign.characters.get().player == campaign.members.get(name="Ida")


@either_way
def test_accept(gm, campaign, takes_cookies):
    client, link = browser_of(None), campaign.invitations.create(kind="co-gm").link
    typed = {"username": "Nia", "password": PASSWORD}
    assert "Nia · GM" in press_twice(client, link, typed, takes_cookies=takes_cookies).text
    assert User.objects.filter(username="Nia").count() == 1
    receipt = Receipt.objects.values().get()
    assert PASSWORD not in f"{receipt}{receipts.replay(receipt['response']).serialize()}"
    press_twice(client, "/", {"name": "Hers"}, reverse("new-campaign"))  # with the new CSRF token


def test_create_campaign(gm):
    press_twice(browser_of(gm), "/", {"name": "Deep Dark"}, reverse("new-campaign"))
    assert Campaign.objects.filter(name="Deep Dark").count() == 1


def test_save_a_new_character_with_a_portrait(gm, campaign):
    typed = {"sheet-name": "Wren", "sheet-portrait": SimpleUploadedFile("me.png", png(60, 60))}
    landed = press_twice(browser_of(gm), reverse("new-character", args=[campaign.pk]), typed)
    assert landed.text.count("Wren is saved.") == 1
    assert campaign.characters.get().sheet.portrait == campaign.pictures.get().key


def test_build_this_hull(gm, campaign):
    press_twice(browser_of(gm), reverse("shipyard", args=[campaign.pk]), {"name": "Egret"})
    assert campaign.designs.get().name == "Egret"


def test_launch_her(gm, campaign):
    draft = campaign.designs.create(design=STOCK["heron"])
    launch = reverse("design-launch", args=[campaign.pk, draft.pk])
    press_twice(browser_of(gm), "/", {"revision": draft.revision}, launch)
    assert campaign.ships.count() == 1


def test_start_the_battle(voyagers):
    voyagers.end()
    press_twice(browser_of(voyagers.gm), voyagers.setup, {"start": ""})
    assert voyagers.campaign.battles.filter(ended=None).count() == 1


def test_set_out(voyagers):
    voyagers.end()
    heron, typed = voyagers.heron, {"order": "travel", "distance": "2 days", "destination": "Bral"}
    landed = press_twice(browser_of(voyagers.gm), heron.get_absolute_url(), typed)
    assert "is-success" in landed.text
    assert "nothing was done" not in landed.text
    assert heron.log.filter(text__contains="Bral").count() == 1


def test_an_admin_action_and_an_admin_form(gm, campaign):
    client, listing = browser_of(gm), reverse("admin:campaigns_campaign_changelist")
    chosen = {"action": "duplicate", "_selected_action": campaign.pk}
    assert "is ready" in press_twice(client, listing, chosen).text
    press_twice(client, reverse("admin:campaigns_campaign_add"), {"name": "Deep Dark"})
    assert Campaign.objects.count() == 3


def test_a_change_of_password_leaves_its_sender_signed_in(gm):
    typed = {"old_password": PASSWORD, "new_password1": "astral-77", "new_password2": "astral-77"}
    landed = press_twice(browser_of(gm), reverse("admin:password_change"), typed)
    assert not landed.redirect_chain


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        elif "(?P" not in route:  # the admin's index of an app, and its catch-all
            yield "/" + re.sub(r"<[^>]+>", "1", route), pattern.callback


def test_no_address_is_unguarded(gm, monkeypatch):
    """The guard meets each POST, and none is exempt from the CSRF token that identifies it."""
    addresses = dict(routes(get_resolver().url_patterns))
    assert len(addresses) > 5 * len(admin.site._registry)
    assert not [a for a, view in addresses.items() if getattr(view, "csrf_exempt", False)]
    client = Client(enforce_csrf_checks=True)
    token = filled_in(client.get(reverse("sign-in")))["csrfmiddlewaretoken"]
    monkeypatch.setattr(receipts, "claim", lambda _: Receipt(response=b"kept"))
    monkeypatch.setattr(receipts, "replay", lambda _: HttpResponse(status=208))
    for address in addresses:
        assert client.post(address, {"csrfmiddlewaretoken": token}).status_code == 208, address
