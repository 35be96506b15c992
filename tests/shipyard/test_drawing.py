from xml.etree import ElementTree

import pytest
from django.urls import reverse

from combat.content.ships import STOCK
from combat.rules.geometry.grid import squares_of
from combat.shipyard.drawing import drawing


@pytest.mark.parametrize("slug", STOCK)
def test_a_portrait_is_a_whole_svg_with_every_station(db, client, slug):
    picture = ElementTree.fromstring(client.get(reverse("stock-portrait", args=[slug])).content)
    ids = {element.get("id") for element in picture.iter()}
    used = {element.get("href")[1:] for element in picture.iter() if element.get("href")}
    assert used <= ids
    assert {f"ship-{station.id}" for station in STOCK[slug].stations} <= ids


def test_from_above_every_open_deck_shows():
    views = {level.number: level.views for level in drawing(STOCK["meridian"]).levels}
    assert views == {0: "0", 1: "0 1", 2: "2"}


def test_a_square_room_has_a_hipped_roof_and_a_crooked_one_a_flat():
    square, crooked = squares_of((1, 1, 3, 3)), [(8, 1), (8, 2), (9, 2)]
    art = drawing(STOCK["heron"], 0, frozenset((0, x, y) for x, y in square + crooked))
    assert [bool(roof.ridge) for roof in art.levels[-1].roofs] == [True, False]
