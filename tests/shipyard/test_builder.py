import json
import re

import pytest
from django.urls import reverse

from combat.content.ships import STOCK
from combat.rules.building.checks import seaworthy
from combat.rules.ships.design import Art
from combat.rules.terms import Damage, Roll
from combat.shipyard.builder.context import DRAWERS
from combat.shipyard.builder.sheet import square_name, where
from combat.shipyard.models import ShipDesign
from tests.cast import client_of
from tests.forms import filled_in
from tests.shipyard.yard import address, do, heron, png, post, upload

HERON = STOCK["heron"]
MARKUP = "<b>\"Ha'</b>"


def start(member, **asked):
    response = client_of(member).post(reverse("shipyard", args=[member.campaign_id]), asked)
    assert response.status_code == 302
    return ShipDesign.objects.latest("pk")


@pytest.mark.parametrize("slug", STOCK)
def test_each_stock_ship_opens_ready_to_sail(gm, slug):
    draft = start(gm, stock=slug)
    assert "Ready to sail" in client_of(gm).get(draft.get_absolute_url()).text
    assert draft.design.decks[-1].name in client_of(gm).get(address("design-sheet", draft)).text


def test_the_keel_form_as_it_stands_makes_a_ship_that_sails(officer):
    page = client_of(officer).get(reverse("shipyard", args=[officer.campaign_id]))
    assert seaworthy(start(officer, **filled_in(page)).design)


def test_a_small_hull_says_what_she_has_no_room_for(gm):
    asked = {"name": "Tub", "keel": 20, "beam": 10, "decks": 1, "fitted": "on"}
    page = client_of(gm).post(reverse("shipyard", args=[gm.campaign_id]), asked, follow=True).text
    assert re.search("Her hull has no room for: .*2 × Ballista", page)


def test_a_copy_is_a_design_of_its_own(gm):
    original = heron(gm)
    copy = start(gm, copy=original.pk)
    assert (copy.name, copy.design.decks) == ("Heron (copy)", HERON.decks)
    assert copy.pk != original.pk


@pytest.mark.parametrize("drawer", sorted(DRAWERS))
def test_each_drawer_opens_and_names_stay_text(gm, drawer):
    draft = heron(gm)
    for form, field in (("ship", "name"), ("deck", "name"), ("station", "label")):
        post(gm, draft, {"form": form, field: MARKUP}, about="w1")
    post(gm, draft, {"form": "weapon", "name": MARKUP})
    post(gm, draft, {"form": "label", "text": MARKUP}, about="1,1")
    view = {
        "drawer": drawer,
        "about": {"label": "1,1", "weapon": draft.design.weapons[0].id}.get(drawer, "w1"),
    }
    page = client_of(gm).get(draft.get_absolute_url(), view).text
    assert f'id="drawer-{drawer}' in page
    assert "&lt;b&gt;" in page
    assert '<b>"Ha' not in page


def test_an_unsound_draft_saves_and_says_where_the_fault_is(gm):
    draft = heron(gm)
    page = do(gm, draft, "lay", squares=[[30, 9]]).text
    assert draft.design.decks[0].rows[9] == " " * 30 + "."
    assert ">K31<" in page


def test_undo_and_redo_are_kept_on_the_server_and_an_edit_ends_the_redo(gm):
    draft, seen = heron(gm), []
    for hp in (1, 2):
        post(gm, draft, {"form": "hull", "hp": hp})
    for way in ("undo", "undo", "undo", "redo"):
        post(gm, draft, {"history": way})
        seen.append(draft.design.hull.hp)
    assert seen == [1, HERON.hull.hp, HERON.hull.hp, 1]
    post(gm, draft, {"form": "hull", "hp": 3})
    assert "nothing to redo" in post(gm, draft, {"history": "redo"}).text
    post(gm, draft, {"history": "undo"})
    assert draft.design.hull.hp == 1


def test_a_custom_weapon_can_be_defined_and_mounted(gm):
    draft = heron(gm)
    post(gm, draft, {"form": "weapon", "name": " Sunspear ", "dice": "4D6 +2", "type": "radiant"})
    do(gm, draft, "place", piece=draft.design.weapons[0].id, at=[[0, 0, 3]])
    weapon = draft.design.stations[-1].weapon
    assert (weapon.name, weapon.damage) == ("Sunspear", Damage(Roll(4, 6, 2), "radiant"))


def test_a_better_hand_takes_a_standard_one_s_place(gm):
    draft = heron(gm)
    do(gm, draft, "manall", grade="standard")
    post(gm, draft, {"form": "station", "superior": 1}, about="w1")
    crews = {station.id: station.crew for station in draft.design.stations}
    assert crews["w1"] == ("superior", "standard", "standard")


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"form": "hull", "hp": "0"}, "Hull HP"),
        ({"form": "hull", "speed": "fast"}, "Speed, ft"),
        ({"form": "ship", "name": " "}, "Name"),
        ({"form": "weapon", "name": "Gun", "dice": "lots"}, "isn’t dice"),
        ({"form": "station"}, "no longer aboard"),
        ({"form": "art", "x": 1}, "no art"),
        ({"command": "{"}, "made no sense"),
        ({"command": '{"op": "place", "piece": "helm", "at": [[999, 0, 0]]}'}, "off the sheet"),
        ({"picture": upload(b"<svg/>")}, "whole PNG"),
    ],
)
def test_a_bad_edit_names_its_cause_and_changes_nothing(gm, fields, reason):
    draft = heron(gm)
    assert reason in post(gm, draft, fields).text
    assert (draft.design, draft.revision) == (HERON, 1)


def test_art_is_laid_over_the_ship_undistorted_and_can_be_aligned(gm):
    draft = heron(gm)  # 26 squares by 6
    post(gm, draft, {"picture": upload(png(400, 100))})
    key = gm.campaign.pictures.get().key
    assert draft.design.decks[0].art == Art(key, 0, -0.25, 26, 6.5)
    post(gm, draft, {"form": "art", "width": "27.5"})
    page = do(gm, draft, "slideart", right=1, down=0.25).text
    assert draft.design.decks[0].art == Art(key, 1, 0, 27.5, 6.5)
    assert reverse("picture", args=[gm.campaign_id, key]) in page


@pytest.mark.rule("cargo")
def test_the_ghost_gives_cost_and_fit_and_saves_nothing(gm):
    draft = heron(gm)  # all four standard mounts are taken

    def ghost(*at):
        command = json.dumps({"op": "place", "piece": "weapon0", "at": at})
        return client_of(gm).get(address("builder-ghost", draft), {"command": command}).text

    assert "16 left with this pair" in ghost([12, 0, 3], [12, 4, 1])
    assert "off the hull" in ghost([40, 0, 0])
    assert ShipDesign.objects.get().design == HERON


def test_squares_are_named_without_i_or_o():
    assert [square_name((12, y)) for y in (6, 8, 12, 13, 24)] == [
        "G13",
        "J13",
        "N13",
        "P13",
        "AA13",
    ]
    assert where([(3, 8), (5, 11), (4, 9)]) == "J4–M6"
