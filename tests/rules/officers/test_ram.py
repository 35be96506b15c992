import pytest
from msgspec.structs import replace

from tests.rules.skirmish import PERSON, skirmish

pytestmark = pytest.mark.rule("ram")

HIT = "d20: 15; d100: 99"


def rammed(game, dice=HIT, target="theirs"):
    return game.do("ram", "pilot", dice, target=target)


def test_scaled_damage_is_tonnage_by_tens_of_feet_rounded_once():
    game = rammed(skirmish(20, hull={"speed": 35, "tonnage": 45}))
    assert (400 - game.hp("theirs"), 400 - game.hp("ours")) == (157, 45)
    assert game.feet("ours", "theirs") == 0
    game.refused("A ram ends", "sail", "pilot", heading=0, feet=-5)


@pytest.mark.parametrize(("literal", "damage"), [(False, 40 * 4), (True, 40 * 90)])
def test_only_literal_damage_counts_feet_and_thrust(literal, damage):
    game = skirmish(60, literal_ram=literal, hull={"hp": 100_000}).do(
        "thrust", "mechanic", "d20: 1"
    )
    assert 100_000 - rammed(game).hp("theirs") == damage


def test_a_failure_stops_10_ft_short_exposed_and_ends_the_move():
    game = rammed(skirmish(30), "d20: 14")
    assert (game.feet("ours", "theirs"), game.hp("theirs"), game.effects("ours")) == (
        10,
        400,
        {"Exposed"},
    )
    game.refused("A ram ends", "sail", "pilot", heading=0, feet=5)


def test_the_run_is_at_least_10_ft_and_within_the_movement_left():
    rammed(skirmish(10))
    rammed(skirmish(40))
    skirmish(5).refused("run of 10", "ram", "pilot", target="theirs")
    skirmish(45).refused("40 left", "ram", "pilot", target="theirs")
    skirmish(30).do("sail", "pilot", heading=0, feet=-5).refused(
        "30 left", "ram", "pilot", target="theirs"
    )


@pytest.mark.parametrize(
    ("size", "count"), [("small", 3), ("medium", 3), ("large", 4), ("huge", 5), ("gargantuan", 6)]
)
def test_a_creature_deals_back_d10s_by_its_size_and_makes_no_save(size, count):
    game = skirmish(500).add("eel", "wild", (70, 0), replace(PERSON, size=size, hp=500))
    rammed(game, f"d20: 15; d10: {'2 ' * count}", "eel")
    assert (game.hp("eel"), game.hp("ours"), game.effects("eel")) == (340, 400 - 2 * count, set())


def test_those_within_15_ft_of_the_impact_save_against_one_roll():
    game = skirmish(20).put("captain", "ours", 0, 12, 3).put("navigator", "ours", 0, 11, 3)
    game.put("their-captain", "theirs", 0, 15, 2)
    rammed(game, f"{HIT}; 4d6: 1 2 3 5; d20: 18; d20: 17")
    assert [game.hp(key) for key in ("captain", "navigator", "their-captain")] == [35, 40, 29]
    assert (game.effects("captain"), game.effects("their-captain")) == (set(), {"Prone"})


def test_a_fitted_ram_halves_the_recoil_and_steadies_those_aboard_the_rammer():
    game = skirmish(20, hull={"ram": True}).put("captain", "ours", 0, 15, 3)
    game.put("their-captain", "theirs", 0, 15, 2)
    assert rammed(game, f"{HIT}; 4d6: 1 1 1 1; 2d20: 1 18; d20: 18").hp("ours") == 380


@pytest.mark.parametrize(("threshold", "left"), [(20, 380), (21, 400)])
def test_a_fitted_ram_halves_before_the_threshold(threshold, left):
    assert rammed(skirmish(20, hull={"ram": True, "threshold": threshold})).hp("ours") == left


def test_a_ram_is_no_attack_roll():
    game = skirmish(20).do("full-defence", "pilot", "d20: 20").turn_to("theirs")
    assert game.do("ram", "their-pilot", HIT, target="ours").hp("ours") == 240


@pytest.mark.rule("sight")
def test_a_hidden_ship_that_rams_is_revealed():
    game = skirmish(20).do("show", targets=["ours"], show="hidden")
    assert "ours" in rammed(game).view("them").ships
