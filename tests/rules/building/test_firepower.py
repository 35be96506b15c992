import pytest

from combat.rules.building.firepower import broadside, expected_damage
from combat.rules.ships.design import Deck, Design, Hull, Station
from combat.rules.ships.stations import BALLISTA, MANGONEL

pytestmark = pytest.mark.rule("fire", "load-and-aim")
BOLT = 16.5  # 3d10, and as much again on a critical hit


def carrying(*weapons, crew=("standard",) * 3):
    stations = (Station(f"w{n}", "weapon", 0, 0, 0, w, crew=crew) for n, w in enumerate(weapons))
    return Design("Test", Hull(), (Deck("Main", True, ()),), tuple(stations))


def test_standard_crew_hit_on_a_13_and_have_disadvantage_at_long_range():
    ship = carrying(BALLISTA)
    assert expected_damage(ship, 120) == pytest.approx(BOLT * (8 / 20 + 1 / 20))
    assert expected_damage(ship, 125) == pytest.approx(BOLT * (64 / 400 + 1 / 400))
    assert expected_damage(ship, 485) == 0


@pytest.mark.parametrize(("hands", "rounds"), [(3, 1), (2, 2), (1, 3)])
def test_a_short_handed_weapon_fires_less_often(hands, rounds):
    ship = carrying(BALLISTA, crew=("superior",) * hands)
    assert expected_damage(ship, 60) == pytest.approx(BOLT * (12 / 20 + 1 / 20) / rounds)


def test_a_mangonel_hits_nothing_within_60_feet():
    assert expected_damage(carrying(MANGONEL), 60) == 0 < expected_damage(carrying(MANGONEL), 65)


def test_each_shot_costs_a_gunner_one_fire():
    assert expected_damage(carrying(*[BALLISTA] * 4), 60, fires=2) == pytest.approx(2 * BOLT * 0.45)
    assert broadside(carrying(*[BALLISTA] * 4)) == 66
