from random import Random

import msgspec
import pytest

from combat.rules.building.checks import errors, problems
from combat.rules.building.diagram import deck
from combat.rules.building.figures import keel_and_beam
from combat.rules.building.shipwright import generate_hull, outfit
from combat.rules.errors import Refusal
from combat.rules.ships.design import Design, Hull
from combat.rules.ships.stations import BALLISTA, WEAPONS

RANDOM = Random(1)
ROOMY = [
    (RANDOM.randrange(80, 260, 5), RANDOM.randrange(20, 80, 5), RANDOM.randint(1, 4))
    for _ in range(25)
]
TIGHT = [(keel, beam, n) for keel in (10, 20, 30, 45) for beam in (5, 10, 15, 40) for n in (1, 2)]


def hull(keel, beam, decks):
    return Design("Ship", Hull(cargo=0), generate_hull(keel, beam, decks))


@pytest.mark.parametrize("size", [*ROOMY, (500, 300, 8)], ids=str)
def test_a_roomy_hull_takes_everything_and_has_no_problem_at_all(size):
    random = Random(str(size))
    weapons = random.choices(WEAPONS, k=random.randint(0, min(size[0] * size[1] // 600, 30)))
    ship = outfit(hull(*size), weapons)

    assert problems(ship) == []
    assert keel_and_beam(ship) == size[:2]
    assert sorted(s.weapon.name for s in ship.stations if s.weapon) == sorted(
        weapon.name for weapon in weapons
    )
    assert all(len(station.crew) == station.fitting.crew for station in ship.stations)
    assert msgspec.json.decode(msgspec.json.encode(ship), type=Design) == ship


@pytest.mark.parametrize("size", TIGHT, ids=str)
def test_a_tight_hull_only_goes_without(size):
    ship = outfit(hull(*size), [BALLISTA] * 6)
    allowed = set() if size[0] >= 30 and size[1] >= 10 else {"No Helm", "No Arcane Core"}

    assert keel_and_beam(ship) == size[:2]
    assert {problem.title for problem in errors(ship)} <= allowed


def test_a_hull_is_symmetrical_and_finer_at_the_bow():
    (main,) = generate_hull(130, 40, 1)
    breadths = [sum(row[x : x + 1] == "." for row in main.rows) for x in range(26)]

    assert main.rows == main.rows[::-1]
    assert breadths[-1] < breadths[0] < breadths[10] == 8


def test_a_drawn_deck_keeps_its_walls_and_its_sealed_room_stays_empty():
    drawn = deck("Main", ". . . .|. . . . . . . . . .\n" * 4)
    ship = outfit(Design("Ship", Hull(), (drawn,)), [BALLISTA])

    assert ship.decks == (drawn,)
    assert len(ship.stations) == 6
    assert errors(ship) == []


@pytest.mark.parametrize(
    ("size", "limit"), [((505, 30, 1), "500 ft"), ((100, 305, 1), "300 ft"), ((100, 30, 9), "8")]
)
def test_a_hull_past_a_limit_is_refused(size, limit):
    with pytest.raises(Refusal, match=limit):
        generate_hull(*size)


@pytest.mark.parametrize(("decks", "guns"), [(1, 1), (2, 2)])
def test_a_hull_of_40_by_15_feet_is_armed_and_sails(decks, guns):
    ship = outfit(hull(40, 15, decks), [BALLISTA] * 2)

    assert errors(ship) == []
    assert sum(bool(station.weapon and station.crew) for station in ship.stations) == guns
