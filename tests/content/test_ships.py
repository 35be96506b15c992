import msgspec
import pytest

from combat.content.ships import STOCK
from combat.rules.building import figures
from combat.rules.building.checks import problems
from combat.rules.building.limits import enforce_limits
from combat.rules.geometry.decks import layout
from combat.rules.geometry.paths import Walker, reach
from combat.rules.ships.design import Design
from combat.rules.ships.quarters import hands, quarters
from combat.rules.ships.stations import CANNON

each_ship = pytest.mark.parametrize("ship", STOCK.values(), ids=STOCK)


@pytest.mark.rule("hull")
@each_ship
def test_a_stock_ship_is_faultless(ship):
    enforce_limits(ship)

    assert problems(ship) == []
    assert ship.hull.threshold == 0
    assert ship.hull.tonnage == figures.suggested_tonnage(ship)
    assert ship.blurb
    assert any(deck.labels for deck in ship.decks)
    assert msgspec.json.decode(msgspec.json.encode(ship), type=Design) == ship


@each_ship
def test_everyone_has_a_place_and_can_walk_anywhere(ship):
    places = [spot for spots in quarters(ship).values() for spot in spots]

    assert len(set(places)) == sum(map(hands, ship.stations))
    assert len(reach(ship, places[0], Walker(), 10_000)) == layout(ship).standing_room


@pytest.mark.rule("boarding")
@each_ship
def test_a_stock_ship_can_be_boarded(ship):
    assert any(deck.rim for deck in layout(ship).decks)


def test_the_gallery_is_varied():
    ships = STOCK.values()
    keels = [figures.keel_and_beam(ship)[0] for ship in ships]

    assert len({figures.keel_and_beam(ship) for ship in ships}) == len(ships) >= 8
    assert (min(keels), max(keels)) == (40, 250)
    assert any(ship.hull.ram for ship in ships)
    assert any(station.weapon == CANNON for ship in ships for station in ship.stations)
