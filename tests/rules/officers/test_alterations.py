import pytest
from msgspec.structs import replace

from combat.rules.sheets import Defence
from tests.rules.skirmish import PERSON, skirmish

pytestmark = pytest.mark.rule("alterations")


@pytest.mark.parametrize(
    ("total", "gain"), [(7, 50), (8, 100), (12, 100), (13, 150), (22, 200), (23, 250)]
)
def test_thrust_is_ten_times_the_total_to_the_nearest_50_until_the_next_turn(total, gain):
    game = skirmish().do("thrust", "mechanic", f"d20: {total - 5}")
    assert (game.speed(), game["ours"].charges) == (40 + gain, 19)
    assert (game.turn_to("theirs").speed(), game.turn_to("ours").speed()) == (40 + gain, 40)


def test_the_roll_is_at_least_0():
    game = skirmish().sheet("mechanic", scores=(10, 10, 10, 1, 10, 10), skills=())
    assert game.do("thrust", "mechanic", "d20: 1").speed() == 40


def test_a_halved_speed_is_halved_after_thrust():
    assert skirmish().set("ours.helm", "hp", 12).do("thrust", "mechanic", "d20: 5").speed() == 70


@pytest.mark.parametrize(
    ("part", "target", "most"), [("hull", "ours", 400), ("wheel", "ours.wheel", 50)]
)
def test_fortify_lasts_until_used_up_and_keeps_the_higher(part, target, most):
    game = skirmish().do("fortify", "mechanic", "d20: 10", part=part).turn_to("ours")
    game.do("fortify", "mechanic", "d20: 5", part=part).turn_to("ours")
    assert game.inflict(target, 16).hp(target) == most - 1


def empowered():
    return skirmish().do("empower", "mechanic", "d20: 10", weapon="ballista")


def test_empower_waits_for_one_hit_and_a_crit_does_not_double_it():
    game = empowered().sheet("gunner", attacks=3).shoot("theirs", "d20: 2")
    assert game.shoot("theirs", "d20: 20; 6d10: 1 1 1 1 1 1; d100: 99").totals("Damage") == [21]
    assert game.shoot("theirs", "d20: 15; 3d10: 1 1 1; d100: 99").totals("Damage") == [3]


def test_empower_is_for_one_weapon_and_one_round():
    game = empowered().hire("mangonel", "standard")
    game.shoot("theirs", "d20: 15; 5d10: 1 1 1 1 1; d100: 99", "mangonel")
    game.do("use", "captain", "d20: 15; d8: 2; d100: 99", power="Bow", targets=["theirs"])
    assert (game.hp("theirs"), game.effects("ours")) == (400 - 5 - 1, {"Empowered"})
    assert game.turn_to("ours").effects("ours") == set()


def test_empower_is_force_and_works_on_a_boarder_too():
    proof = replace(PERSON, defences=(Defence("immunity", "piercing"),))
    game = empowered().add("golem", "them", ("ours", 0, 15, 1), proof)
    assert game.shoot("golem", "d20: 15; 3d10: 9 9 9").hp("golem") == 25
