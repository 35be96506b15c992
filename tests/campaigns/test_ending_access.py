"""Who is shut out, when, and who never is."""

from importlib import import_module

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from django.test import Client
from django.urls import reverse

from combat.campaigns.models import Member
from combat.campaigns.signals import table_changed
from combat.rules.errors import Refusal
from tests.campaigns.test_joining import is_in
from tests.cast import PASSWORD, client_of, make_gm


@pytest.fixture
def co_gm(gm):
    return make_gm(gm.campaign, "Cory")


def ask(member, **change):
    table = reverse("table", args=[member.campaign_id])
    return client_of(member).post(table, change, follow=True).text


def invite(member, kind):
    ask(member, invite=kind)
    return member.campaign.invitations.filter(kind=kind).latest("pk").link


def deactivate(member):
    member.user.is_active = False
    member.user.save()


def set_password(member, password="another-fine-one"):
    member.user.set_password(password)
    member.user.save()


def sign_in(name, password=PASSWORD):
    return Client().post("/sign-in/", {"username": name, "password": password}).status_code


@pytest.mark.parametrize("shut_out", [Member.remove, deactivate])
def test_a_co_gms_links_die_with_their_access(gm, co_gm, shut_out):
    kept = invite(gm, "players")
    dead = [invite(gm, "co-gm"), *(invite(co_gm, k) for k in ("co-gm", "players", "spectator"))]
    shut_out(co_gm)
    assert [Client().get(link).status_code for link in (kept, *dead)] == [200, 410, 410, 410, 410]

    later = invite(gm, "co-gm")
    shut_out(co_gm)
    assert Client().get(later).status_code == 200


def test_nobody_removes_or_demotes_a_campaigns_creator(gm, co_gm):
    page = ask(co_gm, remove=gm.pk)
    assert "Gwen created this campaign" in page
    assert "Remove Gwen" not in page
    chosen = {"action": "remove", "_selected_action": gm.pk}
    client_of(co_gm).post(reverse("admin:campaigns_member_changelist"), chosen)
    for field, value in ("removed", True), ("role", "player"):
        creator = Member.objects.get(pk=gm.pk, removed=False, role="gm")
        setattr(creator, field, value)
        with pytest.raises(ValidationError, match="stays its GM"):
            creator.clean()
        with pytest.raises(Refusal, match="stays its GM"):
            creator.save()
    assert "Cory is removed" in ask(gm, remove=co_gm.pk)


def test_an_older_campaign_gains_a_creator_and_loses_its_dead_links(gm, co_gm, other_gm, removed):
    make_gm(gm.campaign, "Third")
    links = [invite(member, "co-gm") for member in (gm, other_gm)]
    Member.objects.update(is_creator=False)
    Member.objects.filter(pk=gm.pk).update(removed=True)
    import_module("combat.campaigns.migrations.0002_creators").settle_access(apps, None)
    assert set(Member.objects.filter(is_creator=True)) == {co_gm, other_gm}
    assert [Client().get(link).status_code for link in links] == [410, 200]
    assert not Member.objects.filter(token=removed.token)


def test_a_player_who_is_let_back_in_needs_a_new_link(gm, officer, campaign):
    browser, old_link = client_of(officer), officer.link
    ask(gm, remove=officer.pk)
    officer.refresh_from_db()
    officer.removed = False
    officer.save()
    assert not is_in(browser, campaign)
    assert browser.get(old_link).status_code == 404
    browser.get(officer.link)
    assert is_in(browser, campaign)


def test_wrong_passwords_lock_that_name_alone_until_it_is_reset(gm, co_gm):
    assert [sign_in(name, "guess") for name in ["Gwen", " gWEN "] * 5] == [200] * 9 + [429]
    assert (sign_in("Gwen"), sign_in("Cory")) == (429, 302)
    set_password(gm, PASSWORD)
    assert sign_in("Gwen") == 302


@pytest.mark.parametrize("change", [set_password, deactivate, lambda member: member.user.delete()])
def test_rooms_hear_when_a_gms_account_changes(co_gm, change, django_capture_on_commit_callbacks):
    heard = set()

    def listen(campaign_id, **_):
        heard.add(campaign_id)

    table_changed.connect(listen)
    with django_capture_on_commit_callbacks(execute=True):
        sign_in("Cory")
    assert not heard
    with django_capture_on_commit_callbacks(execute=True):
        change(co_gm)
    assert heard == {co_gm.campaign_id}


def test_an_address_may_try_only_so_many_names(gm, co_gm):
    assert [sign_in("Gwen", "guess") for _ in range(110)][-1] == 429
    assert sign_in("Cory") == 302
    tries = [sign_in(f"Nobody {number}", "guess") for number in range(100)]
    assert (tries[0], tries[-1], sign_in("Cory")) == (200, 429, 429)
