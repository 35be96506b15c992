import pytest

from combat.content.ships import STOCK
from combat.rules.building import edits, shifting
from combat.rules.building.checks import problems
from combat.rules.errors import Refusal
from combat.rules.ships.design import CRATE, HATCH, STAIRS, Deck, Design, Hull, Label, Station

WALL = (1, 0, 1, 1)


def ship(*decks, stations=(), **first):
    drawn = [Deck(f"Deck {n}", not n, rows, **({} if n else first)) for n, rows in enumerate(decks)]
    return Design("Test", Hull(), tuple(drawn), stations)


def rows(design):
    return [deck.rows for deck in design.decks]


def test_laying_hull_spares_what_stands_there_and_ignores_squares_off_the_sheet():
    laid = edits.lay_hull(ship(("c",)), 0, [(0, 0), (2, 1), (-1, 0), (100, 0), (0, 60)])
    assert rows(laid) == [("c", "  .")]


def test_objects_need_hull_under_them():
    assert rows(edits.furnish(ship(("..",)), 0, [(1, 0), (2, 0)], CRATE)) == [(".c",)]
    with pytest.raises(Refusal, match="Lay some hull"):
        edits.furnish(ship(("..",)), 0, [(2, 0)], CRATE)


@pytest.mark.parametrize(
    ("level", "mark", "expected"), [(0, HATCH, "HS."), (1, STAIRS, ".SS"), (2, STAIRS, ".SS")]
)
def test_stairs_get_their_other_end_below_or_else_above(level, mark, expected):
    joined = edits.furnish(ship(*[(".",)] * 3), level, [(0, 0)], mark)
    assert rows(joined) == [(each,) for each in expected]


def test_a_door_replaces_the_wall_on_its_edge():
    deck = edits.build(ship(("..",), walls=(WALL,)), 0, [WALL, (9, 9, 9, 10)], "doors").decks[0]
    assert (deck.walls, deck.doors) == ((), (WALL,))


def test_erasing_from_a_thing_leaves_the_hull():
    wheel = Station("wheel", "wheel", 0, 2, 0)
    drawn = ship(("c...",), stations=(wheel,), labels=(Label("Galley", 1, 0),))
    assert edits.erase(drawn, 0, [(0, 0), (1, 0), (2, 0)]) == ship(("....",))


def test_erasing_from_bare_deck_takes_the_hull_and_any_wall_left_in_the_air():
    drawn = ship((".c.",), walls=(WALL, (2, 0, 2, 1)))
    assert edits.erase(drawn, 0, [(0, 0), (1, 0)]) == ship(("  .",), walls=((2, 0, 2, 1),))


def test_stations_stay_on_their_deck_as_others_come_and_go():
    heron = STOCK["heron"]
    taller = edits.add_deck(heron, "new", above=True)
    assert [s.deck for s in taller.stations] == [s.deck + 1 for s in heron.stations]
    assert edits.remove_deck(taller, 0) == heron


def test_a_ship_has_from_one_to_eight_decks():
    with pytest.raises(Refusal, match="at least one"):
        edits.remove_deck(ship((".",)), 0)
    with pytest.raises(Refusal, match="8 decks"):
        edits.add_deck(ship(*[(".",)] * 8), "new", above=False)


@pytest.mark.parametrize("design", STOCK.values(), ids=STOCK)
def test_shifting_a_ship_changes_only_where_she_lies(design):
    moved = shifting.shift(design, 3, 5)
    assert not problems(moved)
    assert shifting.shift(moved, -3, -5) == design
    with pytest.raises(Refusal, match="edge of the sheet"):
        shifting.shift(design, -1, 0)


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (lambda design: edits.erase(design, 0, [(1, 0)]), ["..", ".S", ".S"]),
        (lambda design: edits.erase(design, 1, [(1, 0)]), ["..", "..", ".."]),
        (lambda design: edits.erase(design, 1, [(0, 0), (1, 0)]), ["..", "", ".."]),
        (lambda design: edits.furnish(design, 1, [(1, 0)], CRATE), ["..", ".c", ".."]),
        (lambda design: edits.remove_deck(edits.remove_deck(design, 0), 0), [".."]),
    ],
)
def test_stairs_go_with_their_other_end_unless_they_lead_on(edit, expected):
    edited = edit(ship((".H",), (".S",), (".S",)))
    assert ["".join(deck) for deck in rows(edited)] == expected


def test_one_deck_moves_with_its_walls_and_stations():
    wheels = Station("a", "wheel", 0, 0, 0), Station("b", "wheel", 1, 0, 0)
    moved = shifting.shift(ship(("..",), ("..",), stations=wheels, walls=(WALL,)), 1, 0, level=0)
    assert rows(moved) == [(" ..",), ("..",)]
    assert (moved.decks[0].walls, [s.x for s in moved.stations]) == (((2, 0, 2, 1),), [1, 0])


def test_a_deck_from_another_sheet_lands_amidships_and_the_ship_makes_room():
    hull = ship(("", "  ......"))
    small, wide = Deck("Map", True, ("..",)), Deck("Map", True, ("..",) * 5)
    assert rows(shifting.with_deck_amidships(hull, small)) == [("", "    .."), ("", "  ......")]
    assert rows(shifting.with_deck_amidships(hull, wide)) == [("    ..",) * 5, ("", "", "  ......")]
