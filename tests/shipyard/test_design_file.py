import json
from pathlib import Path

import pytest
from django.urls import reverse

from combat.content.ships import STOCK
from combat.imports.files import read_design
from combat.rules.building.checks import seaworthy
from combat.shipyard import design_file, designs
from combat.shipyard.models import ShipDesign
from tests.cast import client_of
from tests.shipyard.yard import address, heron, png, post, upload


def exported(member, draft):
    return client_of(member).get(address("design-export", draft)).content


def send(member, content):
    gallery = reverse("shipyard", args=[member.campaign_id])
    return client_of(member).post(gallery, {"file": upload(content)})


@pytest.mark.parametrize("design", STOCK.values(), ids=STOCK)
def test_a_design_comes_back_exactly(gm, design):
    file = exported(gm, designs.create(gm, design))
    twin = design_file.keep(gm, read_design(file))
    assert twin.design == design
    assert exported(gm, twin) == file


def test_art_travels_with_it_to_another_campaign(gm, other_gm):
    draft = heron(gm)
    post(gm, draft, {"picture": upload(png())})
    send(other_gm, exported(gm, draft))
    assert other_gm.campaign.designs.get().design == draft.design
    assert other_gm.campaign.pictures.get().key == draft.design.decks[0].art.picture


def test_a_lost_picture_is_left_out_aloud_and_an_older_export_restores_it(gm):
    draft, client = heron(gm), client_of(gm)
    post(gm, draft, {"picture": upload(png())})
    older = exported(gm, draft)
    Path(gm.campaign.pictures.get().file.path).unlink()

    file = client.get(address("design-export", draft)).content
    assert design_file.read(file).design == STOCK["heron"]
    news = client.get(address("builder-parts", draft), {"unless": draft.revision}).text
    assert "exported without the lost art of “Main deck”" in news
    assert "The art of “Main deck” is lost" in client.get(draft.get_absolute_url()).text
    for name in ("design-sheet", "design-portrait"):
        assert client.get(address(name, draft)).status_code == 200

    send(gm, older)
    assert design_file.lost_art(draft) == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(gm, encoding):
    text = exported(gm, heron(gm)).decode().replace("\n", "\r\n")
    assert design_file.read(text.encode(encoding)).design == STOCK["heron"]


ART = {"picture": "lost", "x": 0, "y": 0, "width": 1, "height": 1}


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        (["format"], "foundry", "isn’t a Spelljam ship"),
        (["version"], 99, "version 99"),
        (["design", "hull", "hp"], "lots", "$.design.hull.hp"),
        (["design", "decks", 1, "rows", 0], "." * 101, "$.design.decks[1].rows[0]"),
        (["design", "decks", 0, "walls"], [[0, 0, 5, 5]], "Deck 1 (Main deck): [0, 0, 5, 5]"),
        (["design", "decks", 0, "art"], ART, "“lost”"),
        (["design", "decks", 1, "id"], STOCK["heron"].decks[0].id, "Deck 2 (Below): it needs"),
        (["design", "stations", 1, "deck"], 7, "Station 2"),
        (["design", "stations", 1, "kind"], "weapon", "Station 2"),
        (["design", "stations", 1, "id"], "wheel", "is taken"),
    ],
)
def test_a_bad_file_names_the_place_and_changes_nothing(gm, path, value, said):
    file = place = json.loads(exported(gm, heron(gm)))
    for step in path[:-1]:
        place = place[step]
    place[path[-1]] = value
    assert said in send(gm, json.dumps(file).encode()).text
    assert ShipDesign.objects.count() == 1


def test_the_manual_s_example_sails():
    manual = (Path(__file__).parents[2] / "docs/building-ships.md").read_text("utf-8")
    example = manual.split("```json")[1].split("```")[0]
    assert seaworthy(design_file.read(example.encode()).design)
