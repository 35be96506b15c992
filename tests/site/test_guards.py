"""What the site does for every request."""

import logging

import pytest
from django.test import Client
from django.urls import reverse

from spelljam_site.logs import WithoutLinks
from spelljam_site.origins import is_own_page
from tests.cast import PASSWORD, client_of


def test_an_unknown_host_is_refused_with_advice(db):
    page = Client().get("/", HTTP_HOST="rebound.example")
    assert page.status_code == 400
    assert "SPELLJAM_PUBLIC_URL" in page.text


@pytest.mark.parametrize(
    ("host", "origin", "allowed"),
    [
        ("localhost:8000", "http://localhost:8000", True),
        ("localhost:8000", None, True),
        ("localhost:8000", "http://localhost:9000", False),
        ("localhost:8000", "http://elsewhere.example", False),
        ("localhost:8000", "null", False),
        ("rebound.example:8000", "http://rebound.example:8000", False),
    ],
)
def test_a_socket_opens_only_from_our_own_pages(host, origin, allowed):
    assert is_own_page(host, origin) == allowed


def test_a_post_without_its_token_changes_nothing(gm, officer):
    client = client_of(gm, enforce_csrf_checks=True)
    page = client.post(reverse("table", args=[gm.campaign_id]), {"remove": officer.pk})
    assert (page.status_code, "gone stale" in page.text) == (403, True)
    assert officer.characters.exists()


@pytest.mark.parametrize("address", ["/", "/sign-in/", "/admin/", "/nowhere/"])
def test_every_page_has_a_strict_policy_and_refers_no_path(gm, address):
    headers = client_of(gm).get(address).headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "strict-origin"


def test_guessing_passwords_locks_out_that_address_alone(gm):
    def sign_in(password, address="127.0.0.2"):
        typed = {"username": "Gwen", "password": password}
        return Client().post("/sign-in/", typed, REMOTE_ADDR=address).status_code

    assert [sign_in("guess") for _ in range(10)] == [200] * 9 + [429]
    assert sign_in(PASSWORD) == 429
    assert sign_in(PASSWORD, "127.0.0.3") == 302


def test_wrong_links_are_counted_by_address_and_lock_out_no_valid_one(officer, settings):
    def visit(link, forwarded):
        return Client().get(link, headers={"X-Forwarded-For": forwarded}).status_code

    settings.BEHIND_TLS = True
    guesses = [visit(f"/join/guess{n}/", f"127.0.1.{n}, 127.0.0.2") for n in range(21)]
    assert guesses == [404] * 20 + [429]
    assert visit(officer.link, "127.0.0.2") == 302
    assert visit(officer.campaign.invitations.create().link, "127.0.0.2") == 200
    assert visit("/join/guess/", "127.0.0.3") == 404


def test_one_address_cannot_flood_a_table(campaign, monkeypatch):
    monkeypatch.setattr("combat.campaigns.views.joining.MOST_JOINS", 2)
    link = campaign.invitations.create().link
    joins = [Client().post(link, {"name": name, "watch": "yes"}).status_code for name in "abc"]
    assert joins == [302, 302, 429]


def test_the_log_holds_no_link(officer, campaign):
    invitation = campaign.invitations.create()
    record = logging.makeLogRecord({"msg": "Error: %s %s", "args": (officer.link, invitation.link)})
    assert WithoutLinks().format(record) == "Error: /me/[secret]/ /join/[secret]/"
