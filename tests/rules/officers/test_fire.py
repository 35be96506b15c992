import pytest

from combat.rules.sheets import Rider
from combat.rules.terms import Roll
from tests.rules.skirmish import skirmish

pytestmark = pytest.mark.rule("fire")

RIDERS = (
    Rider("Archery", to_hit=2),
    Rider("Sneak", damage=Roll(2, 6), once_a_turn=True),
    Rider("Hex", damage=Roll(bonus=3), type="necrotic"),
)


def test_in_person_adds_dexterity_and_training_to_the_attack_alone():
    game = skirmish().sheet("gunner", scores=(8, 18, 8, 8, 8, 8)).hire("ballista", "superior")
    game.shoot("theirs", "d20: 8; 3d10: 1 2 3; d100: 99")
    assert (game.totals("Attack"), game.hp("theirs")) == ([15], 394)
    assert game.sheet("gunner", skills=()).shot().bonus == 4


def test_a_commanded_shot_uses_the_best_crew_with_an_action_left_from_anywhere_aboard():
    game = skirmish().hire("ballista", "standard", "superior", "specialized")
    game.sheet("gunner", attacks=4).put("gunner", "ours", 1, 0, 0)
    assert [game.shoot("theirs", "d20: 2").totals("Attack") for _ in range(3)] == [[8], [6], [4]]
    game.armed().refused("None of its crew", "fire", "gunner", weapon="ballista", target="theirs")


def test_a_commanded_shot_costs_a_fire_and_takes_the_gunners_encourage_but_no_riders():
    game = skirmish().hire("ballista", "standard").sheet("gunner", attacks=1, riders=RIDERS)
    game.do("encourage", "captain", targets=["gunner"])
    game.shoot(
        "theirs", "2d20: 1 13; 3d10: 1 1 1; d100: 99", commanded=True, riders=["Archery", "Sneak"]
    )
    assert (game.totals("Attack"), game.hp("theirs"), game.effects("gunner")) == ([15], 397, set())
    game.armed().refused("No attacks", "fire", "gunner", weapon="ballista", target="theirs")


def test_riders_add_to_hit_damage_and_dice_that_a_crit_doubles():
    game = skirmish().sheet("gunner", riders=RIDERS)
    game.shoot(
        "theirs",
        "d20: 20; 6d10: 1 1 1 1 1 1; 4d6: 2 2 2 2; d100: 99",
        riders=["Archery", "Sneak", "Hex"],
    )
    assert (game.totals("Attack"), game.totals("Damage")) == ([27], [17])
    game.armed().refused(
        "used this turn", "fire", "gunner", weapon="ballista", target="theirs", riders=["Sneak"]
    )


def test_a_miss_keeps_a_once_a_turn_rider():
    game = skirmish().sheet("gunner", riders=RIDERS).shoot("theirs", "d20: 2", riders=["Sneak"])
    game.shoot("theirs", "d20: 15; 3d10: 1 1 1; 2d6: 2 2; d100: 99", riders=["Sneak"])
    assert game.hp("theirs") == 393
