"""The admin's pages, saved after something has changed elsewhere."""

import pytest
from django.contrib import admin
from django.contrib.auth.models import User
from msgspec.structs import replace

from combat.campaigns.merging import MergingForm
from combat.campaigns.models import Campaign
from combat.rules.sheets import Sheet
from tests.campaigns.test_two_editors import Tab
from tests.cast import client_of
from tests.desk.furnishings import furnish
from tests.desk.test_admin import change_page, page


@pytest.fixture
def furnished(gm, campaign):
    furnish(campaign, "Ada")
    return campaign


@pytest.mark.parametrize("model", admin.site._registry, ids=lambda model: model.__name__)
def test_every_form_and_inline_carries_what_it_showed(gm, furnished, model):
    User.objects.update(is_superuser=True)
    response = client_of(gm).get(change_page(model.objects.last()))
    inlines = [inline.formset for inline in response.context["inline_admin_formsets"]]
    for form in (response.context["adminform"].form, *(f for rows in inlines for f in rows)):
        assert isinstance(form, MergingForm)
        assert form.opened in response.text


@pytest.mark.parametrize("field", ["hp", "characters-0-hp"])
def test_an_edit_of_one_who_has_since_entered_a_battle_is_refused(voyagers, field):
    voyagers.end()
    character = voyagers.campaign.characters.first()
    tab = Tab(voyagers.gm, change_page(character if field == "hp" else voyagers.campaign))
    voyagers.start()
    refusal = tab.save({field: "7"})
    assert f"is now in the battle “{voyagers.battle}”" in refusal
    assert "Yours (“7”) isn’t saved" in refusal
    assert voyagers.campaign.characters.first().hp is None


def test_a_page_opened_in_a_battle_keeps_what_the_battle_wrote_back(voyagers):
    tab = Tab(voyagers.gm, change_page(voyagers.campaign))
    voyagers.end()
    voyagers.campaign.characters.update(hp=0, dead=True)
    assert not tab.save({"name": "Renamed"})
    assert set(voyagers.campaign.characters.values_list("hp", "dead")) == {(0, True)}


def test_a_campaign_saves_though_a_character_was_deleted(gm, furnished):
    second = furnished.characters.create(sheet=Sheet("Bo"))
    tab = Tab(gm, change_page(furnished))
    furnished.characters.first().delete()
    assert not tab.save({"name": "Renamed", "characters-1-hp": "3"})
    assert Campaign.objects.get(name="Renamed").characters.get(hp=3) == second


def test_an_edit_of_a_deleted_row_is_named_and_the_rest_is_kept(gm, furnished):
    tab = Tab(gm, change_page(furnished))
    furnished.characters.all().delete()
    assert "(hit points left: “3”)" in tab.save({"name": "Renamed", "characters-0-hp": "3"})
    assert not tab.save()
    assert Campaign.objects.get().name == "Renamed"


def test_a_new_row_is_added_though_an_old_one_was_deleted(gm, furnished):
    tab = Tab(gm, change_page(furnished))
    furnished.invitations.all().delete()
    assert not tab.save({"invitations-TOTAL_FORMS": "2", "invitations-1-kind": "co-gm"})
    assert furnished.invitations.get(kind="co-gm").maker == gm


def test_an_edit_of_a_station_that_a_refit_has_removed_is_refused(gm, furnished):
    ship = furnished.ships.get()
    tab = Tab(gm, change_page(ship))
    stations = tuple(station for station in ship.design.stations if station.id != "w1")
    furnished.ships.update(design=replace(ship.design, stations=stations))
    assert "“3” is gone" in tab.save({"hp_w1": "3"})


def test_removing_a_player_and_editing_their_character_frees_the_seat(gm, furnished):
    assert not Tab(gm, change_page(furnished)).save(
        {"members-1-removed": "on", "characters-0-hp": "3"}
    )
    assert furnished.characters.get(hp=3).player is None


def test_a_design_keeps_an_author_who_has_left(gm, furnished):
    draft = furnished.designs.get()
    earlier = Tab(gm, change_page(draft))
    draft.author.remove()
    for tab in (earlier, Tab(gm, change_page(draft))):
        assert not tab.save()
        assert furnished.designs.get().author == draft.author


def test_deleting_what_is_in_a_battle_names_the_battle(voyagers):
    for row in (voyagers.heron, voyagers.character("tamsin")):
        chosen = {"action": "delete_selected", "_selected_action": row.pk}
        for response in (
            voyagers.client.get(page(type(row), "delete", row.pk)),
            voyagers.client.post(page(type(row)), chosen),
        ):
            assert f'{voyagers.battle.get_absolute_url()}">{voyagers.battle}</a>' in response.text
            assert "Claims" not in response.text


def test_a_copy_of_an_archived_campaign_is_in_play(gm, campaign):
    Campaign.objects.update(archived=True)
    client_of(gm).post(page(Campaign), {"action": "duplicate", "_selected_action": campaign.pk})
    assert list(Campaign.objects.order_by("pk").values_list("archived", flat=True)) == [True, False]
