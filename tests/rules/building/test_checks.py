from random import Random

import pytest
from msgspec.structs import replace

from combat.rules.building.checks import problems, seaworthy
from combat.rules.building.diagram import Plan, draw
from combat.rules.ships.design import Deck, Design, Hull, Station
from combat.rules.ships.quarters import quarters
from combat.rules.ships.stations import BALLISTA, SQUARES_A_SIDE

pytestmark = pytest.mark.rule("stations")

MAIN = """
    . . . F . . . .
    . W . G . . . S
    . . . . . . . .
"""
HOLD = """
    J J . . C C . .
    J J . . C C . S
    . . . . . . . .
"""


def ship(main=MAIN, hold=HOLD):
    return draw("Ship", Hull(), Plan("Main", main), Plan("Hold", hold, above=False))


def plus(*stations):
    return replace(ship(), stations=ship().stations + stations)


def gun(x, y, **changes):
    return replace(Station("gun", "weapon", 0, x, y, BALLISTA), **changes)


def found(design):
    return {p.title: (p.severity, p.deck, set(p.squares)) for p in problems(design)}


def test_a_sound_ship_has_no_problems():
    assert problems(plus(gun(5, 0))) == []
    assert seaworthy(ship())


def test_every_problem_is_listed_at_once_with_its_squares():
    assert found(plus(gun(3, 1), gun(7, 0, id="other"))) == {
        "The Ballista is on the Spellglass": ("error", 0, {(3, 1)}),
        "The Ballista is off the hull": ("error", 0, {(8, 0), (8, 1)}),
        "The Ballista is built over something": ("error", 0, {(7, 1)}),
    }


def test_only_a_missing_helm_or_core_is_an_error():
    bare = replace(ship(), stations=())
    assert [(p.severity, p.title) for p in problems(bare)] == [
        ("error", "No Helm"),
        ("error", "No Arcane Core"),
        ("warning", "No Wheel"),
        ("warning", "No Spellglass"),
        ("warning", "No Fins"),
    ]


@pytest.mark.rule("cargo")
def test_over_cargo():
    assert list(found(replace(plus(gun(5, 0)), hull=Hull(cargo=3, mounts=0)))) == [
        "1 ton over her cargo"
    ]


def test_a_walled_in_station_is_mended_by_a_door():
    walled = "J J .|. C C . .\nJ J .|. C C . S\n. . .|. . . . ."

    assert list(found(ship(hold=walled))) == ["The Helm is walled in"]
    assert found(ship(hold=walled.replace("|", "/", 1))) == {}


def test_neighbours_cannot_count_the_same_square_twice():
    cramped = "J J . C C # . .\nJ J . C C # . S\n# # . # # # . .\n~ ~ . . . . . ."

    assert list(found(ship(hold=cramped))) == ["Too little room round the Arcane Core"]
    assert found(ship(hold=cramped.replace("# # .", "# . .", 1))) == {}


def test_one_station_makes_way_for_another():
    design = ship(hold=". J J . C C # .\n# J J . C C # S\n# # # . # # # .\n~ ~ ~ . . . . .")
    assert quarters(design)["helm"] == ((1, 0, 0),)
    assert problems(design) == []


def test_squares_and_decks_must_be_joined():
    assert found(ship(main=MAIN + "    ~ ~ ~ ~ ~ ~ ~ ~ . .")) == {
        "2 squares float free": ("error", 0, {(8, 3), (9, 3)})
    }
    assert list(found(ship(hold=HOLD.replace("S", ".")))) == [
        "“Hold” isn't joined to the other decks",
        "Stairs or a hatch lead nowhere",
    ]


def test_an_open_helm_is_only_a_warning():
    design = replace(ship(), decks=tuple(replace(deck, above=True) for deck in ship().decks))

    assert list(found(design)) == ["The Helm is on open deck", "The Arcane Core is on open deck"]
    assert seaworthy(design)


@pytest.mark.parametrize(
    ("station", "title"),
    [
        (gun(5, 0, deck=-1), "The Ballista is on a deck that isn't there"),
        (gun(5, 0, id="hull"), "The id “hull” is used twice"),
        (gun(5, 0, id="helm"), "The id “helm” is used twice"),
        (gun(5, 0, weapon=None), "The Ballista is the wrong kind of station"),
        (gun(5, 0, crew=("standard",) * 4), "The Ballista is overmanned"),
        (
            gun(5, 0, weapon=replace(BALLISTA, range=500)),
            "The Ballista has its ranges out of order",
        ),
        (Station("more", "fins", 0, 20, 20), "The Fins are out of reach of the deck"),
    ],
)
def test_a_bad_station_is_named(station, title):
    assert found(plus(station))[title][0] == "error"


def test_limits():
    assert list(found(plus(*[gun(5, 0)] * 1000))) == ["There are 1,005 stations"]
    assert list(found(replace(ship(), deckhands=1000))) == ["She carries 1,011 people"]
    assert list(found(replace(ship(), deckhands=30))) == [
        "Her company of 41 has standing room for 38"
    ]


@pytest.mark.parametrize("edge", [(0, 0, 5, 5), (1, 1, 0, 1), (10**12, 0, 10**12, 1)])
def test_a_bad_edge_is_an_error(edge):
    main, hold = ship().decks
    design = replace(ship(), decks=(replace(main, walls=(edge,)), hold))
    assert found(design) == {"A wall, door or port is off the grid": ("error", 0, set())}


def test_any_design_that_decodes_can_be_checked():
    random = Random(1)

    def number():
        return random.choice((*range(-1, 6), 10**30))

    def edges():
        starts = [(number(), number()) for _ in range(random.randrange(8))]
        return tuple((x, y, x + (n := random.randrange(3)), y + 1 - n) for x, y in starts)

    def deck():
        rows = ["".join(random.choices(" ....M#cSH", k=random.randrange(7))) for _ in range(5)]
        return Deck("", random.random() < 0.5, tuple(rows[: number()]), edges(), edges(), edges())

    def station():
        kind, weapon = random.choice(list(SQUARES_A_SIDE)), random.choice((None, BALLISTA))
        return Station(
            random.choice("abc"), kind, random.randrange(-1, 3), number(), number(), weapon
        )

    for _ in range(300):
        decks = tuple(deck() for _ in range(random.randint(1, 3)))
        design = Design("", Hull(), decks, tuple(station() for _ in range(random.randrange(6))))
        listed = problems(design)
        assert listed
        assert all(problem.deck in (None, *range(len(decks))) for problem in listed)
