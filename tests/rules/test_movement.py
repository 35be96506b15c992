from math import cos, sin, tau

import pytest

from combat.rules import engine
from tests.rules.game import command
from tests.rules.skirmish import place, skirmish

pytestmark = pytest.mark.rule("movement")


def sail(game, heading, feet=0):
    return game.do("sail", "pilot", heading=heading, feet=feet)


def test_the_ship_moves_its_speed_in_pieces_at_no_action_and_turns_for_free():
    game = sail(sail(sail(skirmish(), 0, 15), 2, 20), 4, 5)
    assert (game["ours"].x, game["ours"].y, game["pilot"].spent.action) == (10, 20, False)
    assert (
        sail(game.refused("0 are left", "sail", "pilot", heading=4, feet=5), 7)["ours"].heading == 7
    )
    assert sail(game.turn_to("ours"), 0, 40)["ours"].x == 50


@pytest.mark.parametrize("heading", range(8))
def test_it_moves_forward_on_each_of_eight_headings(heading):
    ship, angle = sail(skirmish(), heading, 40)["ours"], heading * tau / 8
    assert (ship.x, ship.y) == pytest.approx((40 * cos(angle), 40 * sin(angle)), abs=0.01)


def test_backing_up_costs_double():
    game = skirmish().refused("50 ft", "sail", "pilot", heading=0, feet=-25)
    assert (sail(game, 0, -20)["ours"].x, game["ours"].heading) == (-20, 0)


def test_hulls_touch_but_never_overlap_or_pass_through_bodies():
    game = skirmish(20).refused("in the way", "sail", "pilot", heading=0, feet=25)
    assert sail(game, 0, 20).feet("ours", "theirs") == 0
    game = skirmish().do("add-body", to=place(60, 0), radius=10)
    game.refused("in the way", "sail", "pilot", heading=0, feet=15)


def test_a_turn_is_checked_only_at_its_final_heading_and_fins_do_not_count():
    game = skirmish().edit("theirs", x=0, y=30).refused("no room", "sail", "pilot", heading=2)
    assert sail(game, 4).feet("ours", "theirs") == 0


def test_ships_provoke_nothing_and_pass_creatures():
    game = skirmish().add("eel", "wild", (-12, 19)).add("moth", "wild", (50, 0))
    assert sail(game, 0, 40)["ours"].x == 40


def test_only_the_spelljammer_moves_it_and_on_its_turn():
    game = skirmish().refused("isn’t Ours’s Spelljammer", "sail", "captain", heading=1)
    game.turn_to("theirs").refused("turn", "sail", "pilot", heading=1)


@pytest.mark.parametrize(("gap", "feet"), [(102, 100), (103, 105)])
def test_distance_is_the_gap_to_the_nearest_5_ft_and_a_shot_is_from_its_weapon(gap, feet):
    game = skirmish(gap)
    assert (game.feet("ours", "theirs"), game.feet("captain", "navigator")) == (feet, 25)
    assert (
        game.preview("fire", "gunner", weapon="ballista", target="theirs").attack.feet == feet + 10
    )


@pytest.mark.parametrize(("gap", "reaches"), [(4, True), (5, False)])
def test_neighbours_on_two_ships_are_within_5_ft_if_less_than_5_ft_apart(gap, reaches):
    game = (
        skirmish(gap)
        .put("gunner", "ours", 0, 15, 2)
        .put("their-gunner", "theirs", 0, 15, 3)
        .steady()
    )
    swing = command("use", "gunner", power="Sword", targets=["their-gunner"])
    assert (engine.why_not(game.state, swing) == "") == reaches
