import pytest

from combat.rules import conditions
from tests.rules.skirmish import skirmish

pytestmark = pytest.mark.rule("fifth-edition")

WIN, TIE = "d20: 11; d20: 10", "d20: 10; d20: 10"


def duel(where=(9, 3), thug=(9, 4)):
    return skirmish().put("gunner", "ours", 0, *where).add("thug", "them", ("ours", 0, *thug))


def held():
    return duel().do("grapple", "gunner", WIN, target="thug")


def test_a_grapple_takes_one_attack_and_a_tie_fails():
    game = duel().do("grapple", "gunner", TIE, target="thug")
    assert conditions.speed(game["thug"]) == 30
    assert conditions.speed(game.do("grapple", "gunner", WIN, target="thug")["thug"]) == 0
    game.refused("No attacks", "shove", "gunner", target="thug")


@pytest.mark.parametrize("skill", ["athletics", "acrobatics"])
def test_the_target_resists_with_its_better_skill(skill):
    assert (
        duel().sheet("thug", skills=(skill,)).rolls("grapple", "gunner", row=1, target="thug").bonus
        == 5
    )


def test_the_target_is_within_reach_and_at_most_one_size_larger():
    duel(thug=(9, 5)).refused("out of reach", "grapple", "gunner", target="thug")
    game = (
        duel(thug=(6, 1))
        .sheet("thug", size="huge")
        .refused("too big", "grapple", "gunner", target="thug")
    )
    game.sheet("gunner", size="large").do("grapple", "gunner", WIN, target="thug")


def test_the_held_are_dragged_at_half_speed():
    game = held().sheet("thug", powers=()).walk("gunner", "ours", 0, 6, 3)
    assert (game["gunner"].spent.feet, game.feet("gunner", "thug"), game.effects("thug")) == (
        30,
        5,
        {"Grappled"},
    )


def test_dragging_provokes_nothing_from_the_one_who_is_dragged():
    assert held().walk("gunner", "ours", 0, 6, 3).hp("gunner") == 40


def test_escaping_takes_an_action_and_a_win():
    game = (
        held()
        .turn_to("theirs")
        .do("escape", "thug", TIE)
        .refused("action is spent", "escape", "thug")
    )
    assert game.turn_to("theirs").do("escape", "thug", WIN).effects("thug") == set()


@pytest.mark.parametrize(
    "how",
    [
        lambda game: game.do("let-go", "gunner"),
        lambda game: game.afflict("gunner", "stunned"),
        lambda game: game.put("thug", "ours", 0, 3, 3),
        lambda game: game.turn_to("theirs").do("shove", "thug", WIN, target="gunner", push=True),
    ],
)
def test_a_hold_ends_when_the_two_are_parted_or_the_grappler_falls(how):
    assert how(held()).effects("thug") == set()


def test_and_when_their_ships_part():
    game = (
        skirmish(0)
        .put("gunner", "ours", 0, 15, 2)
        .put("their-gunner", "theirs", 0, 15, 3)
        .sheet("their-gunner", powers=())
    )
    game.do("grapple", "gunner", WIN, target="their-gunner").do(
        "sail", "pilot", heading=0, feet=-20
    )
    assert game.effects("their-gunner") == set()


def test_a_shove_floors_or_pushes_5_ft_and_provokes_nothing():
    assert duel().do("shove", "gunner", WIN, target="thug").effects("thug") == {"Prone"}
    assert duel().do("shove", "gunner", WIN, target="thug", push=True)["thug"].place.spot == (
        0,
        9,
        5,
    )


@pytest.mark.rule("boarding")
def test_a_push_at_the_rail_goes_overboard_and_one_against_a_station_nowhere():
    assert (
        duel((9, 4), (9, 5)).do("shove", "gunner", WIN, target="thug", push=True)["thug"].place.ship
        == ""
    )
    assert duel((10, 2), (11, 2)).do("shove", "gunner", WIN, target="thug", push=True)[
        "thug"
    ].place.spot == (0, 11, 2)


def test_a_flier_carries_its_catch_off_at_half_speed():
    game = held().sheet("gunner", fly=200).walk("gunner", 7, 82)
    assert (game["gunner"].spent.feet, game["thug"].place.ship) == (160, "")
    assert game.effects("thug") == {"Grappled"}


def test_a_large_grappler_never_stands_on_its_catch():
    game = duel((8, 2), (10, 3)).sheet("gunner", size="large")
    game.do("grapple", "gunner", WIN, target="thug").walk("gunner", "ours", 0, 6, 2)
    assert (game.feet("gunner", "thug"), game.effects("thug")) == (5, {"Grappled"})


def test_a_grapple_is_no_part_of_a_multiattack():
    game = duel().sheet("gunner", multiattack=("Sword", "Sword"))
    game.do("grapple", "gunner", TIE, target="thug")
    game.refused("multiattack", "grapple", "gunner", target="thug")
