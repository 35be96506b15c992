"""A sheet or a seat that is saved from a page opened before someone else's change."""

import pytest
from django.urls import reverse
from msgspec.structs import replace

from combat.campaigns.sheet_form import SheetForm
from combat.rules.sheets import Power, Sheet
from tests.cast import client_of
from tests.forms import filled_in, submit

BITE, CLAW, TAIL = (
    Power(name, to_hit=n, reach=5) for n, name in enumerate(["Bite", "Claw", "Tail"])
)


class Tab:
    def __init__(self, member, address):
        self.client, self.address = client_of(member), address
        self.fields = filled_in(self.client.get(address))

    def save(self, typed=()):
        """What the page objects to, or "" if it saved."""
        response = self.client.post(self.address, self.fields | dict(typed))
        if response.status_code == 302:
            return ""
        self.fields = filled_in(response)
        return response.text


@pytest.fixture(params=["page", "admin"])
def beast(request, gm):
    """A monster, and a tab that was opened on it."""
    monster = gm.campaign.monsters.create(sheet=Sheet("Beast", powers=(BITE, CLAW)))
    in_admin = reverse("admin:campaigns_monster_change", args=[monster.pk])
    monster.tab = Tab(gm, in_admin if request.param == "admin" else monster.get_absolute_url())
    return monster


def meanwhile(monster, *powers):
    monster.sheet = replace(monster.sheet, powers=powers)
    monster.save()


def powers_of(monster):
    monster.refresh_from_db()
    return monster.sheet.powers


def test_the_gm_changes_a_post_while_the_player_changes_ac(gm, officer):
    address = officer.characters.get().get_absolute_url()
    tab = Tab(officer, address)
    submit(client_of(gm), address, {"post": "navigator", "sheet-hp": "44"})
    assert not tab.save({"sheet-ac": "19"})
    saved = officer.characters.get()
    assert (saved.post, saved.sheet.hp, saved.sheet.ac) == ("navigator", 44, 19)


def test_both_change_ac_and_post(gm, officer):
    address = officer.characters.get().get_absolute_url()
    tab = Tab(officer, address)
    submit(client_of(gm), address, {"post": "navigator", "sheet-ac": "14"})
    page = tab.save({"post": "captain", "sheet-ac": "19"})
    assert "“14”. Yours is “19”" in page
    assert "“Navigator”. Yours is “Captain”" in page
    assert officer.characters.get().sheet.ac == 14
    assert not tab.save()
    assert officer.characters.get(post="captain").sheet.ac == 19


def test_a_save_that_lands_while_the_form_is_checked_is_kept(officer, monkeypatch):
    tab = Tab(officer, officer.characters.get().get_absolute_url())
    monkeypatch.setattr(
        SheetForm, "clean_portrait", lambda _: officer.characters.update(post="captain") and None
    )
    assert not tab.save({"sheet-ac": "19"})
    assert officer.characters.get(post="captain").sheet.ac == 19


@pytest.mark.parametrize(
    ("theirs", "both"),
    [
        ((CLAW,), [("Claw", 9, 5)]),
        ((TAIL, CLAW, BITE), [("Tail", 2, 5), ("Claw", 9, 5), ("Bite", 0, 5)]),
        ((replace(CLAW, reach=10),), [("Claw", 9, 10)]),
        ((replace(CLAW, name="Talon"),), [("Talon", 9, 5)]),
        ((replace(BITE, name="Claw"), CLAW), [("Claw", 0, 5), ("Claw", 9, 5)]),
    ],
)
def test_an_edit_follows_its_power_wherever_it_has_gone(beast, theirs, both):
    meanwhile(beast, *theirs)
    assert not beast.tab.save({"power-1-to_hit": "9"})
    assert [(power.name, power.to_hit, power.reach) for power in powers_of(beast)] == both


def test_both_add_a_power_and_a_mistake_loses_neither(beast):
    meanwhile(beast, BITE, CLAW, TAIL)
    assert beast.tab.save({"power-2-name": "Roar", "sheet-hp": "0"})
    assert not beast.tab.save({"sheet-hp": "5"})
    assert powers_of(beast) == (BITE, CLAW, TAIL, Power("Roar"))


def test_one_edits_a_power_that_the_other_has_removed(beast):
    meanwhile(beast, BITE)
    assert "Someone has removed this" in beast.tab.save({"power-1-to_hit": "9"})
    assert powers_of(beast) == (BITE,)
    assert not beast.tab.save()
    assert powers_of(beast) == (BITE, replace(CLAW, to_hit=9))


def test_one_removes_a_power_that_the_other_has_edited(beast):
    meanwhile(beast, BITE, replace(CLAW, to_hit=9))
    assert "Someone has changed this" in beast.tab.save({"power-1-remove": "on"})
    assert len(powers_of(beast)) == 2
    assert not beast.tab.save()
    assert powers_of(beast) == (BITE,)


def test_a_preference_changed_on_another_device_stays(officer):
    address = reverse("my-seat", args=[officer.campaign_id])
    tab = Tab(officer, address)
    tab.fields = {"opened": tab.fields["opened"], "reactions": "ask"}
    client_of(officer).post(address, tab.fields | {"reactions": "never"})
    tab.save({"own_dice": "on"})
    tab.save({"reactions": "always"})
    officer.refresh_from_db()
    assert (officer.own_dice, officer.reactions) == (True, "never")
    assert "“Never take them”. Yours is “Always take them”" in tab.client.get(address).text
