import re

import pytest

from combat.content.ships import STOCK
from combat.rules.building.shipwright import generate_hull
from combat.rules.geometry.decks import layout
from combat.rules.ships.design import Design, Hull
from combat.shipyard import designs, printing
from tests.cast import client_of
from tests.shipyard.yard import address

LARGEST = Design("Largest", Hull(), generate_hull(500, 300, 1))
PAGE_WIDTH, LABEL_SIZE = 182 / 25.4 * 72, 10  # A4 within its margins in points, and a plan's units


@pytest.mark.parametrize("design", [*STOCK.values(), LARGEST], ids=lambda design: design.name)
def test_every_square_is_printed_with_labels_of_eight_points_or_more(design):
    for level, deck in enumerate(layout(design).decks):
        pieces = printing.pieces(design, level)
        assert deck.squares <= {(x, y) for p in pieces for x in p.columns for y in p.rows}
        assert all(LABEL_SIZE * PAGE_WIDTH / piece.frame.width >= 8 for piece in pieces)


def test_the_sheet_ties_each_station_to_its_plan_and_has_blanks_to_fill(gm):
    meridian = STOCK["meridian"]
    page = client_of(gm).get(address("design-sheet", designs.create(gm, meridian))).text
    numbers = [str(n + 1) for n in range(len(meridian.stations))]
    assert re.findall(r'<span class="key">(\d+)', page) == numbers
    assert sorted(re.findall(r'<g class="key".*?>(\d+)</text>', page), key=int) == numbers
    assert '<span class="reference">E4</span>' in page  # her Wheel
    assert "Hull HP now</dt><dd>/ 800" in page
    assert "Charges now</dt><dd>/ 40" in page
