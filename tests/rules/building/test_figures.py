import pytest
from msgspec.structs import replace

from combat.content.ships import STOCK
from combat.rules.building import figures
from combat.rules.ships.design import Hull, Station

HERON = STOCK["heron"]


@pytest.mark.rule("cargo")
def test_only_stations_beyond_the_standard_fit_take_cargo():
    spares = Station("a", "spellglass", 0, 0, 0), Station("b", "fins", 0, 0, 0)
    laden = replace(HERON, hull=Hull(cargo=30, mounts=2), stations=HERON.stations + spares)

    assert figures.cargo(HERON).used == 0
    assert figures.cargo(laden).used == 2 * 4 + 1 + 16
    assert figures.cargo(laden).left == 5


@pytest.mark.rule("hull")
def test_tonnage_is_keel_by_beam_over_a_hundred():
    assert figures.keel_and_beam(HERON) == (130, 30)
    assert figures.suggested_tonnage(HERON) == 39


@pytest.mark.rule("crew")
def test_crew_needed_is_each_station_at_full_strength():
    assert figures.crew_needed(HERON) == 1 + 2 + 2 + 2 + 3 * 3 + 5
    assert figures.officers_needed(HERON) == 5
