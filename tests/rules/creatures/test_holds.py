"""Escape DCs, and dragging."""

import pytest
from msgspec.structs import replace

from combat.rules import conditions
from combat.rules.modifiers import Charm
from combat.rules.sheets import Power
from tests.rules.skirmish import PERSON, skirmish

pytestmark = pytest.mark.rule("fifth-edition")

WIN = "d20: 11; d20: 10"


def seized(game, key, x, dc, strength=14, reach=5, **more):
    """By a monster at (x, 4), while the Gunner is at (9, 3)."""
    charm = Charm("Claw", conditions=("grappled", "restrained"), escape_dc=dc, **more)
    claw = Power("Claw", "nothing", 9, reach=reach, charm=charm)
    sheet = replace(PERSON, scores=(strength, *[10] * 5), powers=(claw,))
    game.put("gunner", "ours", 0, 9, 3).add(key, "them", ("ours", 0, x, 4), sheet)
    return game.play("use", key, 19, power="Claw", targets=["gunner"])


@pytest.mark.parametrize(
    ("dc", "strength", "total", "free"),
    [(19, 28, 20, True), (19, 28, 19, True), (19, 28, 18, False), (11, 13, 5, False)],
)
def test_an_escape_dc_is_met_and_its_monster_rolls_nothing(dc, strength, total, free):
    game = seized(skirmish(), "beast", 9, dc, strength)
    assert game.preview("escape", "gunner").chance == pytest.approx((23 - dc) / 20)
    game.do("escape", "gunner", f"d20: {total - 2}")
    assert conditions.conditions(game["gunner"]) == (set() if free else {"grappled", "restrained"})


def test_one_who_is_held_by_two_escapes_the_one_they_choose():
    game = seized(seized(skirmish(), "roc", 9, 19), "crab", 8, 11)
    game.do("escape", "gunner", "d20: 9", hold=game["gunner"].effects[1].id)
    assert conditions.sources(game["gunner"], "grappled") == ["roc"]


def test_two_claws_of_one_monster_are_one_hold():
    game = seized(skirmish(), "crab", 9, 11).play(
        "use", "crab", 19, power="Claw", targets=["gunner"]
    )
    assert not game.do("escape", "gunner", "d20: 9").effects("gunner")


def test_a_net_that_nobody_holds_is_escaped_too():
    game = skirmish().afflict("gunner", "restrained", name="Net", escape_dc=10)
    assert not game.do("escape", "gunner", "d20: 8").effects("gunner")


def test_a_hold_lasts_at_the_distance_that_it_took_and_no_farther():
    game = seized(skirmish(), "vine", 5, 12, reach=30)
    assert game.effects("gunner") == {"Claw"}
    assert not game.put("gunner", "ours", 0, 10, 3).effects("gunner")


@pytest.mark.parametrize("sheet", [{"size": "large"}, {"immune_to": ("grappled",)}])
def test_one_who_cant_be_grappled_isnt_restrained_by_it(sheet):
    game = seized(skirmish().sheet("gunner", **sheet), "crab", 8, 11, largest="medium")
    assert (game.effects("gunner"), game.log[0].rows[-1].label) == (set(), "No effect")


@pytest.mark.parametrize(("size", "feet"), [("tiny", 15), ("small", 30), ("large", 30)])
def test_dragging_halves_speed_unless_the_other_is_two_sizes_smaller(size, feet):
    game = skirmish().put("gunner", "ours", 0, 9, 3)
    game.add("thug", "them", ("ours", 0, 9, 4), replace(PERSON, size=size))
    game.do("grapple", "gunner", WIN, target="thug").walk("gunner", "ours", 0, 6, 3)
    assert game["gunner"].spent.feet == feet
