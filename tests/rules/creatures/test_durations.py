"""When an effect ends, and what becomes of turns and effects when someone leaves."""

import pytest

from combat.rules import conditions, effects
from combat.rules.modifiers import Charm
from combat.rules.sheets import Power
from tests.rules.skirmish import skirmish

pytestmark = pytest.mark.rule("durations")


def dazed(game, user, target, ends="user start", rounds=1):
    charm = Charm("Daze", conditions=("deafened",), rounds=rounds, ends=ends)
    return game.do(
        "use", user, power=Power("Daze", "nothing", range=500, charm=charm), targets=[target]
    )


def turns_borne(game, key):
    """The turns after this one in which it still has an effect."""
    found = []
    while game.steady().do("next-turn")[key].effects:
        found.append(game.state.turn)
        assert len(found) < 20
    return found


def with_bird():
    return skirmish().add("bird", "wild", (0, 60))


@pytest.mark.parametrize(
    ("ends", "turns"),
    [
        ("user start", ["ours", "theirs"]),
        ("user end", ["ours", "theirs", "bird"]),
        ("target start", []),
        ("target end", ["ours"]),
    ],
)
def test_it_ends_at_either_end_of_either_ones_next_turn(ends, turns):
    game = dazed(with_bird().turn_to("bird"), "bird", "gunner", ends)
    assert turns_borne(game, "gunner") == turns


def test_naming_a_turn_and_no_rounds_means_the_next_one():
    game = dazed(with_bird().turn_to("bird"), "bird", "gunner", "target end", rounds=0)
    assert turns_borne(game, "gunner") == ["ours"]


def test_the_turn_that_it_is_laid_in_is_not_the_next_turn():
    game = dazed(with_bird(), "captain", "gunner", "target end")
    assert turns_borne(game, "gunner") == ["theirs", "bird", "ours"]


def test_a_stun_until_the_end_of_its_next_turn_costs_it_that_turn():
    game = skirmish().afflict("their-gunner", "stunned", rounds=1, ends="target end")
    [stun] = game["their-gunner"].effects
    assert effects.ending(game.state, stun) == "Ends after Theirs’s next turn"
    game.turn_to("theirs").refused("can’t act", "dash", "their-gunner")
    assert effects.ending(game.state, *game["their-gunner"].effects) == "Ends with this turn"
    assert conditions.able(game.turn_to("ours")["their-gunner"])


def test_it_runs_out_though_its_user_is_dead():
    game = dazed(with_bird().turn_to("bird"), "bird", "gunner", "user end").set("bird", "hp", 0)
    assert turns_borne(game, "gunner") == ["ours", "theirs"]


def test_it_runs_out_though_its_user_gives_up_a_place_in_the_order():
    game = dazed(
        skirmish().do("set-initiative", target="captain", initiative=1), "captain", "gunner"
    )
    assert turns_borne(game.do("set-initiative", target="captain"), "gunner") == ["theirs"]


@pytest.mark.parametrize(("rounds", "turns"), [(1, []), (2, ["theirs", "ours", "theirs"])])
def test_a_longer_effect_outlasts_its_users_leaving(rounds, turns):
    game = dazed(with_bird(), "bird", "gunner", rounds=rounds).do("remove", targets=["bird"])
    assert turns_borne(game, "gunner") == turns


def boarded():
    """Our Captain and Gunner stand on their deck."""
    return skirmish().put("captain", "theirs", 0, 8, 3).put("gunner", "theirs", 0, 9, 3)


@pytest.mark.rule("initiative")
def test_a_ship_that_breaks_up_in_her_own_turn_gives_her_company_no_other():
    game = boarded().do("dash", "gunner").do("set-fate", target="ours", fate="breaks up")
    assert (game.state.round, game.state.turn) == (1, "theirs")
    game.steady().do("next-turn")
    assert (game.state.round, game.state.turn) == (2, "captain")


@pytest.mark.rule("initiative")
def test_one_that_breaks_up_last_in_the_order_ends_the_round():
    game = skirmish().turn_to("theirs").do("set-fate", target="theirs", fate="breaks up")
    assert (game.state.round, game.state.turn) == (2, "ours")


@pytest.mark.rule("initiative")
def test_one_that_breaks_up_before_her_turn_leaves_it_to_her_company():
    game = skirmish().do("set-fate", target="theirs", fate="breaks up").steady().do("next-turn")
    assert (game.state.round, game.state.turn) == (1, "their-captain")


def test_a_boarders_effects_outlast_their_ship():
    game = dazed(boarded(), "captain", "their-gunner").do("dodge", "gunner")
    game.do("set-fate", target="ours", fate="breaks up")
    assert (game.effects("their-gunner"), game.effects("gunner")) == ({"Daze"}, {"Dodging"})
    assert not game.turn_to("captain").effects("their-gunner")


@pytest.mark.rule("jamming")
def test_those_left_behind_by_jamming_start_their_turn_once():
    game = boarded().edit("ours", jamming=9).edit("captain", hp=0).turn_to("ours", dice="d20: 12")
    assert (game.state.turn, game["captain"].successes) == ("captain", 1)
