"""Routes are the cheapest, and finding one is quick on the largest ships."""

import random

import pytest
from msgspec.structs import replace

from combat.content.sample import sample_battle
from combat.content.ships import STOCK
from combat.rules import targets
from combat.rules.errors import Refusal
from combat.rules.geometry import paths, space
from combat.rules.geometry.decks import layout
from combat.rules.geometry.grid import squares_round
from combat.rules.moving import rails, routes, sailing
from combat.rules.state import Place
from tests.rules.largest import at_most, fleet, largest
from tests.rules.skirmish import Skirmish, place

pytestmark = pytest.mark.rule("deck-movement", "boarding")

A_WALK = 600_000  # calls, with nothing remembered from an earlier search


def feet_to(game, *goal):
    with at_most(A_WALK):
        return routes.route(game.state, game["hero"], place(*goal))[-1].feet


def test_a_square_ringed_by_enemies_is_refused_quickly_and_for_that_reason():
    game = fleet()
    for x, y in set(squares_round((60, 30, 1, 1))) - {(60, 30)}:
        game.add(f"{x},{y}", "them", ("s1", 0, x, y))
    feet_to(game, "s1", 0, 50, 0)  # lays out the ships
    with pytest.raises(Refusal, match="no way through"):
        feet_to(game, "s1", 0, 60, 30)


def test_the_longest_walks_on_open_decks_are_found():
    game, stairs = fleet(), 49 + 7 + 97  # squares: to the stairs, down them, and to the far corner
    rails.crossings(game.state, game["s0"], game["s1"])
    assert feet_to(game, "s0", 7, 98, 59) == 5 * (stairs + 58 - 49)
    assert feet_to(game, "s1", 7, 98, 59) == 5 * (stairs - 2) + 15


def test_a_maze_is_walked_a_part_at_a_time():
    design = largest()
    walls = tuple((x, y, x + 1, y) for y in range(3, 60) for x in range(y % 2, 99 + y % 2))
    deck = replace(design.decks[0], walls=walls, rows=("." * 100,) * 60)
    game = fleet(1, design=replace(design, decks=(deck,)))
    assert feet_to(game, "s0", 0, 0, 59) == 250
    with pytest.raises(Refusal, match="too far to plan"):
        feet_to(game, "s0", 0, 50, 0)


def test_any_speed_lights_up_only_so_many_squares():
    game = fleet(1).sheet("hero", speed=100_000)
    assert 1000 < len(routes.within_reach(game.state, game["hero"])) <= paths.MAX_VISITS


@pytest.mark.parametrize("name", STOCK)
def test_every_walk_on_a_stock_ship_is_as_cheap_as_a_full_search_finds(name):
    rng, design = random.Random(name), STOCK[name]
    spots = sorted(filter(layout(design).standable, layout(design).spots))
    for size, alternating in ((1, False), (1, True), (2, False), (2, True)):
        who = paths.Walker(size, alternating=alternating, crawling=rng.random() < 0.3)
        start = rng.choice([spot for spot in spots if paths.can_stop(design, spot, who)] or spots)
        costs = paths.reach(design, start, who, 10_000)
        for goal in set(rng.sample(spots, 8)) - {start}:
            path = paths.find_path(design, start, goal, who)
            assert (path and path[-1].feet) == costs.get(goal)


@pytest.mark.parametrize("seed", range(8))
def test_a_boarder_takes_the_cheapest_of_all_crossings(seed):
    rng, game = random.Random(seed), Skirmish(sample_battle())
    heron = game["heron"]
    game.edit("grudge", x=heron.x + rng.randint(-20, 20), y=heron.y + 200, heading=seed)
    run = space.clearance(
        targets.hull_shape(game["grudge"]), 6, sailing.obstructions(game.state, "grudge")
    )
    state = game.edit("grudge", y=heron.y + 200 - run).state
    actor, grudge = state.creatures[rng.choice(("sefa", "tamsin"))], state.ships["grudge"]
    here, there = (routes.walker(state, actor, ship) for ship in (heron, grudge))
    out = paths.reach(heron.design, actor.place.spot, here, 10_000)
    totals = {}
    for leave, land, feet in rails.crossings(state, heron, grudge):
        if leave in out and paths.can_stop(grudge.design, land, there):
            for goal, more in paths.reach(grudge.design, land, there, 60).items():
                totals[goal] = min(totals.get(goal, 10_000), out[leave] + feet + more)
    nearest = [goal for goal in sorted(totals) if totals[goal] <= min(totals.values()) + 60]
    for goal in rng.sample(nearest, 8):
        assert routes.route(state, actor, Place("grudge", *goal))[-1].feet == totals[goal]


def test_a_route_planned_into_an_unseen_room_ends_where_it_is_barred():
    game = Skirmish(sample_battle()).put("tamsin", "grudge", 1, 7, 2)
    game.add("jailer", "pirates", ("grudge", 1, 7, 4))
    planned = routes.route(game.view("party"), game["tamsin"], Place("grudge", 1, 7, 5))
    assert [leg.place.y for leg in planned] == [3, 4, 5]
    assert routes.until_barred(game.state, game["tamsin"], planned, 30) == planned[:1]
    assert (
        routes.until_barred(game.set("jailer", "hp", 0).state, game["tamsin"], planned, 5)
        == planned[:1]
    )
