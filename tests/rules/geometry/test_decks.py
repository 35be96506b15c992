from random import Random

import pytest

from combat.rules.building.diagram import Plan, draw
from combat.rules.geometry.decks import layout
from combat.rules.geometry.grid import STRAIGHT, edge_between, regions
from combat.rules.ships.design import Deck, Design, Hull

HOUSE = draw(
    "House",
    Hull(),
    Plan(
        "Main",
        """
        . . . . . F
         +---+
        .|. W/. M .
        .:. .|. . .
         +---+
        . . . . . .
        """,
    ),
    Plan("Hold", "~ . .|. .", above=False),
)
WHEEL, FINS = HOUSE.stations


@pytest.mark.rule("posts")
def test_a_station_is_not_worked_through_a_wall_or_a_closed_door():
    inside = {(0, 1, 1), (0, 1, 2), (0, 2, 2)}
    opened = frozenset({(0, (3, 1, 3, 2))})

    assert layout(HOUSE).beside(WHEEL) == inside
    assert layout(HOUSE).beside(WHEEL, opened) == inside | {(0, 3, y) for y in range(3)}


@pytest.mark.rule("posts", "stations")
def test_fins_are_worked_from_either_side_and_fill_no_squares():
    assert layout(HOUSE).beside(FINS) == {(0, x, y) for x in range(1, 6) for y in (0, 3)}
    assert layout(HOUSE).decks[0].low == ((2, 1, 1, 1),)


@pytest.mark.rule("sight")
def test_rooms_are_closed_in_by_walls_on_any_deck():
    plan = layout(HOUSE)

    assert plan.room((0, 0, 0)) == 0
    assert plan.rooms[plan.room((0, 1, 1))] == {(0, x, y) for x in (1, 2) for y in (1, 2)}
    assert plan.rooms[plan.room((1, 1, 0))] == {(1, 1, 0), (1, 2, 0)}
    assert plan.rooms[plan.room((1, 3, 0))] == {(1, 3, 0), (1, 4, 0)}


@pytest.mark.rule("boarding")
def test_the_rim_is_the_open_edge_of_the_hull():
    raised = Plan("Poop", ". .\n. .\n. .")
    main = Plan("Main", "-\n. . . M\n. . . .\n. . . W")
    poop, deck, hold = layout(draw("Ship", Hull(), raised, main, Plan("Hold", ".", False))).decks

    assert poop.rim == {(0, 0), (1, 0), (0, 1), (0, 2), (1, 2)}
    assert deck.rim == {(0, 0), (1, 0), (2, 0), (0, 1), (3, 1), (0, 2), (1, 2), (2, 2)}
    assert not hold.rim


def test_the_centre_is_the_middle_of_all_decks():
    decks = Deck("Top", True, ("", "  ..")), Deck("Hold", False, ("", "", "   ...."))
    assert layout(Design("Ship", Hull(), decks)).centre == (4.5, 2)


def test_regions_agree_with_a_flood_square_by_square():
    random = Random(1)
    for _ in range(100):
        rows = ["".join(random.choices("... ", k=7)) for _ in range(6)]
        squares = {(x, y) for y in range(6) for x in range(7) if rows[y][x] == "."}
        pairs = [((x, y), (x + i, y + j)) for x, y in sorted(squares) for i, j in STRAIGHT]
        walls = {edge_between(*pair) for pair in random.sample(pairs, 20)}
        flood = {square: frozenset({square}) for square in squares}
        for a, b in pairs:
            if b in squares and edge_between(a, b) not in walls:
                flood |= dict.fromkeys(flood[a] | flood[b], flood[a] | flood[b])
        assert set(regions(rows, ".", walls)) == set(flood.values())
