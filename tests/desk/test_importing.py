import json
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from combat.content.ships import STOCK
from combat.desk.models import KEPT_EACH, Upload
from combat.rules.building.checks import seaworthy
from combat.shipyard import design_file, designs
from tests.cast import client_of
from tests.forms import submit
from tests.imports import samples


def drop(member, data, name="file.txt"):
    """Returns the member's browser, and the page that it lands on."""
    client = client_of(member)
    file = SimpleUploadedFile(name, data if isinstance(data, bytes) else json.dumps(data).encode())
    page = client.post(reverse("import", args=[member.campaign_id]), {"file": file}, follow=True)
    return client, page


def confirm(member, data, **choices):
    client, page = drop(member, data)
    return client.post(page.request["PATH_INFO"], choices, follow=True)


def test_nothing_is_saved_before_the_preview_is_confirmed(gm, campaign):
    _, page = drop(gm, samples.homebrew())
    for shown in ("Lantern Barge", "2d8 + 5 piercing", "Thug (MM)", "fitted ram"):
        assert shown in page.text
    assert not campaign.monsters.exists()
    assert not campaign.designs.exists()


def test_only_what_is_ticked_is_imported_and_only_once(gm, campaign):
    client, page = drop(gm, samples.homebrew())
    for _ in range(2):
        again = client.post(page.request["PATH_INFO"], {"picked": [0, 2]}, follow=True)
    assert "already been imported" in again.text
    assert campaign.monsters.get().name == "Old Glass Ray"
    assert seaworthy(campaign.designs.get().design)


def test_the_same_monsters_are_not_imported_twice(gm, campaign):
    for _ in range(2):
        page = confirm(gm, {"monster": [samples.monster()]}, everything="on")
    assert campaign.monsters.count() == 1
    assert "already had 1" in page.text


def test_a_copy_finds_its_base_in_the_bestiary(gm, campaign):
    confirm(gm, samples.monster(name="Thug"), everything="on")
    confirm(gm, samples.homebrew(), everything="on")
    assert campaign.monsters.get(name="Deck Bully").sheet.hp == 95


def test_a_long_list_shows_details_on_demand_and_markup_stays_text(gm):
    client, page = drop(gm, [samples.monster(name=f"<i>{n}") for n in range(20)])
    assert "&lt;i&gt;19" in page.text
    assert "<i>19" not in page.text
    assert "30-ft cone" in client.get(page.request["PATH_INFO"] + "19/").text
    assert client.get(page.request["PATH_INFO"] + "20/").status_code == 404


@pytest.mark.parametrize("data", [samples.monster(), samples.srd_monster()])
def test_an_imported_sheet_survives_the_sheet_form(gm, campaign, data):
    confirm(gm, data, everything="on")
    monster = campaign.monsters.get()
    assert submit(client_of(gm), monster.get_absolute_url()).status_code == 302
    assert campaign.monsters.get().sheet == monster.sheet


def test_a_bad_file_says_why(gm):
    assert "cut off" in drop(gm, b'{"monster": [')[1].text
    image = samples.cabin_map()["image"][:-40]
    assert "whole PNG" in drop(gm, samples.cabin_map(image=image))[1].text
    assert not Upload.objects.exists()


def test_a_map_becomes_a_deck_with_its_picture_turned(gm, campaign):
    confirm(gm, samples.cabin_map(), name="Hut", turns=1, openings="windows", trim="on")
    (deck,) = campaign.designs.get(name="Hut").design.decks
    assert (len(deck.rows), len(deck.doors), len(deck.slits)) == (6, 1, 1)
    with campaign.pictures.get(key=deck.art.picture).file.open() as file:
        assert Image.open(BytesIO(file.read())).size == (40, 60)


def test_a_design_exported_with_its_art_imports_into_another_campaign(gm, other_gm):
    confirm(gm, samples.cabin_map(), name="Hut", turns=0)
    original = gm.campaign.designs.get()
    confirm(other_gm, design_file.write(original), everything="on")
    (deck,) = other_gm.campaign.designs.get().design.decks
    assert deck.walls == original.design.decks[0].walls
    assert deck.art.picture == other_gm.campaign.pictures.get().key


def test_a_map_joins_an_existing_design(gm):
    heron = STOCK["heron"]
    draft = designs.create(gm, heron)
    confirm(gm, samples.cabin_map(), name="Top", turns=0, design=draft.pk)
    draft.refresh_from_db()
    assert (draft.design.decks[0].name, draft.design.decks[1:]) == ("Top", heron.decks)
    assert [s.deck for s in draft.design.stations] == [s.deck + 1 for s in heron.stations]


def test_a_player_confirms_their_own_character(officer):
    assert "Hit dice 40, Constitution +15" in drop(officer, samples.character())[1].text
    confirm(officer, samples.character(), name="Bran", ac=16, hp=55, speed=40)
    sheet = officer.characters.get(name="Bran").sheet
    assert (sheet.ac, sheet.speed, sheet.attacks) == (16, 40, 2)


def test_a_player_replaces_only_their_own_sheet(officer, opponent):
    for member in (officer, opponent):
        key = member.characters.get().pk
        confirm(officer, samples.character(), name="Bran", ac=15, hp=55, speed=30, replacing=key)
    assert (officer.characters.get().name, officer.characters.get().post) == ("Bran", "gunner")
    assert opponent.characters.get().name == "Morrow"


def test_a_player_imports_nothing_else(officer):
    assert "Give this file to your GM" in drop(officer, samples.homebrew())[1].text


@pytest.mark.parametrize(
    ("who", "status"), [("spectator", 403), ("removed", 404), ("other_gm", 404), ("stranger", 404)]
)
def test_others_have_no_drop_zone(request, campaign, who, status):
    client = client_of(request.getfixturevalue(who))
    assert client.get(reverse("import", args=[campaign.pk])).status_code == status


def test_an_upload_is_its_owners_alone(gm, officer):
    client, page = drop(gm, samples.cabin_map())
    address = page.request["PATH_INFO"]
    assert client.get(f"{address}pictures/map/0").status_code == 200
    assert client_of(officer).get(f"{address}pictures/map/0").status_code == 404
    assert client_of(officer).get(address).url == reverse("import", args=[gm.campaign_id])


def test_abandoned_uploads_are_forgotten(gm):
    for _ in range(KEPT_EACH + 1):
        drop(gm, samples.monster())
    assert Upload.objects.count() == KEPT_EACH
