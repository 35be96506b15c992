import pytest

from combat.rules.moving.rails import crossings
from tests.rules.skirmish import place, skirmish

pytestmark = pytest.mark.rule("boarding")

BOW_SQUARE, THEIR_BOW = ("ours", 0, 15, 2), ("theirs", 0, 15, 3)


def at_the_bow(gap):
    return skirmish(gap).put("gunner", *BOW_SQUARE)


@pytest.mark.parametrize(("gap", "feet"), [(0, 5), (5, 10)])
def test_crossing_costs_the_distance_between_centres_and_no_roll(gap, feet):
    game = at_the_bow(gap).walk("gunner", *THEIR_BOW)
    assert (game["gunner"].place, game["gunner"].spent.feet) == (place(*THEIR_BOW), feet)


def test_the_hulls_must_be_within_5_ft():
    at_the_bow(10).refused("within 5 ft", "walk", "gunner", to=place(*THEIR_BOW))


def test_the_squares_are_free_at_the_edge_above_deck_and_within_15_ft():
    game = at_the_bow(5)
    ways = crossings(game.state, game["ours"], game["theirs"])
    assert {feet for start, end, feet in ways if start == (0, 15, 2)} == {10, 15}
    assert {end for start, end, _ in ways if start == (0, 15, 2)} == {
        (0, 15, y) for y in range(1, 6)
    }
    assert {spot[0] for start, end, _ in ways for spot in (start, end)} == {0}
    game.put("their-gunner", *THEIR_BOW).refused("no room", "walk", "gunner", to=place(*THEIR_BOW))


def test_a_line_of_defenders_holds_the_rail():
    game = at_the_bow(5)
    for x, y in [*((15, y) for y in range(6)), (14, 0), (14, 5)]:
        game.add(f"hand{x}-{y}", "them", ("theirs", 0, x, y))
    game.refused("No crossing", "walk", "gunner", to=place("theirs", 0, 14, 3))


def test_a_boarder_rides_the_other_ship_and_is_left_behind():
    game = (
        at_the_bow(0)
        .walk("gunner", *THEIR_BOW)
        .turn_to("theirs")
        .do("sail", "their-pilot", heading=4, feet=-20)
    )
    assert (game["gunner"].place, game.feet("gunner", "ours")) == (place(*THEIR_BOW), 20)
    game.turn_to("ours").refused("within 5 ft", "walk", "gunner", to=place(*BOW_SQUARE))
    game.refused("isn’t Theirs’s Gunner", "load-aim", "gunner", weapon="ballista")


def test_a_boarder_can_take_the_helm_and_fly_the_ship():
    game = skirmish().set("their-pilot", "exhaustion", 6).put("mechanic", "theirs", 1, 4, 2)
    game.do("take-post", "mechanic", post="spelljammer").do("restore-link", "mechanic")
    assert game.do("sail", "mechanic", heading=0, feet=40).feet("ours", "theirs") == 140


def test_someone_overboard_stays_in_open_space_and_cannot_swim():
    game = at_the_bow(100).walk("gunner", 45, 0).do("sail", "pilot", heading=0, feet=-20)
    assert (game["gunner"].place, game.feet("gunner", "ours")) == (place(45, 0), 25)
    game.refused("can’t fly", "walk", "gunner", to=place(40, 0)).refused(
        "can’t fly", "walk", "gunner", to=place(*BOW_SQUARE)
    )


def test_a_flier_crosses_any_gap_within_its_speed():
    game = at_the_bow(50).sheet("gunner", fly=60).walk("gunner", *THEIR_BOW)
    assert game["gunner"].spent.feet == 55


def test_a_large_creature_crosses_by_any_of_its_squares():
    game = skirmish(0).sheet("gunner", size="large").put("gunner", "ours", 0, 14, 3)
    assert game.walk("gunner", "theirs", 0, 14, 1)["gunner"].spent.feet == 5
    assert game.put("gunner", "ours", 0, 8, 4).walk("gunner", 5, 20)["gunner"].place.ship == ""
