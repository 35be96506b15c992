"""A boarder sees the room that they are in and those open to it, and nothing of any other."""

import random

import msgspec
import pytest
from msgspec.structs import replace

from combat.content.sample import sample_battle
from combat.rules.building.diagram import Plan, draw
from combat.rules.geometry.decks import layout
from combat.rules.moving import muster
from combat.rules.ships.design import Hull, Label
from combat.rules.view import seen, seen_after
from tests.rules.hidden_facts import PARTY
from tests.rules.skirmish import Skirmish, skirmish

pytestmark = pytest.mark.rule("sight")

CORE_DOOR, BRIG_DOOR = (5, 2, 5, 3), (7, 4, 8, 4)
BRIG = {(x, y) for x in (7, 8) for y in (4, 5)}
HOLD = {(x, y) for x in range(5, 15) for y in range(6)} - BRIG
ENGINE_ROOM = {(x, y) for x in range(5) for y in range(6)}


@pytest.fixture
def game():
    game = Skirmish(sample_battle()).add("prisoner", "pirates", ("grudge", 1, 8, 5))
    return game.add("guard", "pirates", ("grudge", 1, 5, 5)).put("tamsin", "grudge", 1, 6, 1)


def squares(game, ship="grudge", deck=1, side="party"):
    ship = game.view(side).ships[ship]
    return {(x, y) for d, x, y in layout(ship.design).spots - ship.unseen if d == deck}


def things(game):
    """The pirates, labels and stations that the party sees below Grudge's deck."""
    view = game.view("party")
    design = view.ships["grudge"].design
    below = {c.id for c in view.creatures.values() if c.place.deck == 1 and c.side == "pirates"}
    labels = {label.text for label in design.decks[1].labels}
    return below | labels | {station.kind for station in design.stations if station.deck == 1}


def test_at_the_foot_of_the_stairs_one_sees_that_room_and_not_through_shut_doors(game):
    assert (squares(game), things(game)) == (HOLD, {"guard", "Plunder"})


def test_an_open_door_shows_the_next_room_until_it_is_shut(game):
    game.put("tamsin", "grudge", 1, 5, 2).do("door", "tamsin", edge=CORE_DOOR)
    assert squares(game) == HOLD | ENGINE_ROOM
    assert {"odd", "core", "Core"} <= things(game)
    assert squares(game.do("door", "tamsin", edge=CORE_DOOR)) == HOLD


def test_a_door_between_two_other_rooms_shows_neither(game):
    game.put("tamsin", "grudge", 1, 4, 0).edit("grudge", open_doors=frozenset({(1, BRIG_DOOR)}))
    assert squares(game) == ENGINE_ROOM
    assert not game.view("party").ships["grudge"].open_doors
    game.edit("grudge", open_doors=frozenset({(1, BRIG_DOOR), (1, CORE_DOOR)}))
    assert squares(game) == ENGINE_ROOM | HOLD | BRIG


def test_an_open_cabin_shows_to_a_boarder_but_not_from_another_ship(game):
    game.edit("grudge", open_doors=frozenset({(0, (5, 3, 5, 4))}))
    assert "vesk" not in game.view("party").creatures
    assert "vesk" in game.put("tamsin", "grudge", 0, 7, 3).view("party").creatures


def test_someone_unconscious_sees_nothing_but_is_still_on_the_board(game):
    game.set("tamsin", "hp", 0)
    assert (squares(game), things(game)) == (set(), set())
    assert "tamsin" in game.view("party").creatures


def test_a_damaged_hull_shows_every_room(game):
    assert {"prisoner", "odd", "Berths"} <= things(game.set("grudge", "hp", 150))


@pytest.mark.parametrize("seed", range(10))
def test_the_bytes_do_not_depend_on_who_or_what_is_in_an_unseen_room(game, seed):
    rng, before = random.Random(seed), game.view("party")
    ship = game["grudge"]
    main, below = ship.design.decks
    unseen = sorted(BRIG | ENGINE_ROOM)
    rows = [list(row) for row in below.rows]
    for x, y in rng.sample(unseen, 6):
        rows[y][x] = rng.choice(".cbM")
    x, y = rng.randrange(1, 5), rng.randrange(6)
    below = replace(
        below,
        rows=tuple(map("".join, rows)),
        walls=(*below.walls, (x, y, x, y + 1)),
        labels=(*below.labels, Label("Treasure", *rng.choice(unseen))),
    )
    game.edit("grudge", design=replace(ship.design, decks=(main, below)))
    game.add("lurker", "pirates", ("grudge", 1, *rng.choice(unseen))).afflict("odd", "prone")
    game.edit("prisoner", name="Deckhand 1", hp=0).set("grudge.core", "hp", rng.randint(26, 50))
    assert msgspec.json.encode(game.view("party")) == msgspec.json.encode(before)


def test_the_view_after_each_step_is_that_of_a_fresh_look(game):
    for goal in ((5, 2), (4, 2), (7, 3), (7, 4), (6, 1)):
        before = game.state
        game.view("party")
        game.walk("tamsin", "grudge", 1, *goal)
        assert game["tamsin"].place.spot == (1, *goal)
        assert seen_after(before, game.state, PARTY) == seen(replace(game.state), PARTY)


def aboard(*plans):
    game = skirmish(started=False)
    ship = muster.launch(draw("Odd", Hull(), *plans), "odd", "Odd", "them")
    game.state = game.state.having(replace(ship, y=200))
    return game


def test_a_window_shows_the_room_to_someone_who_stands_at_it():
    game = aboard(Plan("Hold", ". .:. .", above=False))
    assert squares(game.put("gunner", "odd", 0, 0, 0), "odd", 0, "us") == {(0, 0), (1, 0)}
    assert len(squares(game.put("gunner", "odd", 0, 1, 0), "odd", 0, "us")) == 4


def test_solid_squares_close_a_room_and_show_only_from_one_that_they_touch():
    game = aboard(Plan("Hold", ". . # # . #", above=False))
    assert squares(game, "odd", 0, "us") == set()
    game.put("gunner", "odd", 0, 0, 0)
    assert squares(game, "odd", 0, "us") == {(0, 0), (1, 0), (2, 0)}
    assert game.view("us").ships["odd"].design.decks[0].rows == ("..#...",)


def test_a_pillar_in_a_cabin_does_not_show_from_outside_but_one_on_deck_does():
    cabin = """
        . . . . . . .
         +-----+
        .|. # .|. # .
         +-----+
        . . . . . . .
    """
    assert aboard(Plan("Main", cabin)).view("us").ships["odd"].design.decks[0].rows[1] == ".....#."
