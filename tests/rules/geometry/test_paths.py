from random import Random

import pytest

from combat.content.ships import STOCK
from combat.rules.building.diagram import Plan, draw
from combat.rules.geometry.decks import layout
from combat.rules.geometry.paths import Step, Walker, find_path, reach, squares_apart, take_step
from combat.rules.ships.design import Hull

pytestmark = pytest.mark.rule("deck-movement")


def ship(*texts):
    return draw("Ship", Hull(), *(Plan("Deck", text) for text in texts))


def cost(design, start, goal, **walker):
    path = find_path(design, (0, *start), (0, *goal), Walker(**walker))
    return path and path[-1].feet


OPEN = ship(". . . . . . . .\n" * 5)


def test_diagonals_cost_five_or_alternate():
    assert cost(OPEN, (0, 0), (4, 4)) == 20
    assert cost(OPEN, (0, 0), (3, 3), alternating=True) == 20
    assert cost(OPEN, (0, 0), (3, 3), alternating=True, diagonals=1) == 25


def test_a_path_keeps_to_the_straight_line():
    def rows(goal):
        return [step.spot[2] for step in find_path(OPEN, (0, 0, 1), goal, Walker())]

    assert rows((0, 6, 1)) == [1] * 6
    assert rows((0, 6, 3)) == [1, 2, 2, 2, 3, 3]


@pytest.mark.parametrize("row", [". c .", ". b .", ". W ."])
def test_difficult_terrain_costs_double_and_crawling_adds_to_it(row):
    assert cost(ship(row), (0, 0), (2, 0)) == 15
    assert cost(ship(row), (0, 0), (2, 0), crawling=True) == 25


@pytest.mark.parametrize("row", [". .|.", ". .:.", ". M .", ". # .", ". ~ .", ". . W"])
def test_no_way(row):
    assert cost(ship(row), (0, 0), (2, 0)) is None


@pytest.mark.parametrize("text", [". M\n. .", ".|.\n. .", "./.\n. .", ". ~\n~ ."])
def test_no_corner_is_cut(text):
    assert not take_step(ship(text), (0, 0, 0), (0, 1, 1), Walker())


def test_allies_can_be_passed_and_enemies_cannot():
    corridor = ship(". . .")
    assert cost(corridor, (0, 0), (2, 0), occupied={(0, 1, 0)}) == 15
    assert cost(corridor, (0, 0), (1, 0), occupied={(0, 1, 0)}) is None
    assert cost(corridor, (0, 0), (2, 0), blocked={(0, 1, 0)}) is None


def test_a_step_opens_a_closed_door():
    cabin, door = ship("./."), (0, (1, 0, 1, 1))
    opened = Walker(open_doors=frozenset({door}))
    assert find_path(cabin, (0, 0, 0), (0, 1, 0), Walker()) == (Step((0, 1, 0), 5, 0, door),)
    assert find_path(cabin, (0, 0, 0), (0, 1, 0), opened) == (Step((0, 1, 0), 5, 0),)


def test_stairs_join_neighbouring_decks_that_both_have_them():
    tower = ship("S . S", "H . .", ". . S")
    assert reach(tower, (0, 0, 0), Walker(), 5) == {(0, 0, 0): 0, (0, 1, 0): 5, (1, 0, 0): 5}
    assert find_path(tower, (0, 0, 0), (2, 2, 0), Walker()) is None


def test_a_large_creature_needs_a_gap_as_wide_as_itself():
    assert cost(ship(". . . .\n. .|. .\n. . . ."), (0, 0), (2, 0), size=2) is None
    assert cost(ship(". .|. .\n. . . .\n. . . ."), (0, 0), (2, 0), size=2) == 20


def test_paths_are_legal_and_as_cheap_as_a_full_search_finds():
    random, heron = Random(1), STOCK["heron"]
    spots = [(n, *at) for n, deck in enumerate(layout(heron).decks) for at in sorted(deck.squares)]
    for _ in range(20):
        start, *others = random.sample(list(filter(layout(heron).standable, spots)), 25)
        walker = Walker(
            blocked=set(others[:8]),
            occupied=set(others[8:]),
            alternating=random.random() < 0.5,
            diagonals=random.randrange(2),
        )
        costs = reach(heron, start, walker, 10_000)
        for goal in set(random.sample(spots, 10)) - {start}:
            path = find_path(heron, start, goal, walker)
            assert (path and path[-1].feet) == costs.get(goal)
            trail = [start, *(step.spot for step in path or ())]
            assert all(take_step(heron, *trail[n : n + 2], walker) for n in range(len(trail) - 1))


@pytest.mark.rule("movement")
def test_distance_aboard_counts_squares():
    assert squares_apart((0, 0, 1, 1), (1, 1, 1, 1), False) == 5
    assert squares_apart((0, 0, 2, 2), (1, 1, 1, 1), False) == 0
    assert squares_apart((6, 5, 1, 1), (0, 0, 2, 2), False) == 25
    assert squares_apart((6, 5, 1, 1), (0, 0, 2, 2), True) == 35
