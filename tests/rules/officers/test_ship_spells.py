import pytest

from combat.rules import conditions
from combat.rules.modifiers import Charm, Modifier
from combat.rules.sheets import Power
from combat.rules.terms import Roll
from tests.rules.skirmish import skirmish

pytestmark = pytest.mark.rule("ship-spells")


def test_misty_step_takes_everyone_along_for_a_bonus_action():
    game = skirmish()
    aboard = [creature.place for creature in game.state.aboard(game["ours"])]
    game.do("misty-step", "pilot", heading=2, feet=30)
    assert (game["ours"].x, game["ours"].y, game["ours"].heading) == (0, 30, 0)
    assert [creature.place for creature in game.state.aboard(game["ours"])] == aboard
    assert (game["pilot"].slots, game["pilot"].spent.action) == ((4, 2, 2), False)


def test_misty_step_needs_room_within_30_ft():
    skirmish(20).refused("no room", "misty-step", "pilot", feet=30).refused(
        "at most 30", "misty-step", "pilot", feet=35
    )


def test_longstrider_speeds_the_pilot_and_the_ship():
    game = skirmish().do("longstrider", "pilot")
    assert (game.speed(), conditions.speed(game["pilot"]), conditions.speed(game["captain"])) == (
        50,
        40,
        30,
    )


def test_shield_of_faith_covers_hull_and_stations_but_not_those_aboard():
    game = skirmish().do("shield-of-faith", "mechanic").turn_to("theirs")
    met = [game.ac_met("their-captain", "Bow", key) for key in ("ours", "ours.wheel", "captain")]
    assert met == [15 + 2, 15 + 2 + 5, 14 + 5]


def test_haste_lasts_ten_rounds():
    game = skirmish().do("haste", "mechanic")
    assert (game.speed(), game.save("ours", "dex").edge, game["mechanic"].slots) == (
        80,
        1,
        (4, 3, 1),
    )
    assert game.turn_to("theirs").ac_met("their-captain", "Bow", "ours") == 17
    assert [game.turn_to("ours").speed() for _ in range(10)] == [80] * 9 + [40]


def test_invisibility_hides_the_ship_and_not_those_aboard():
    game = skirmish(20).do("invisibility", "mechanic").turn_to("theirs")
    assert [game.shot(key).edge for key in ("ours", "ours.wheel", "captain")] == [-1, -1, 0]


def test_any_attack_at_something_not_aboard_ends_invisibility():
    game = skirmish().do("invisibility", "mechanic").add("thug", "them", ("ours", 0, 4, 0)).steady()
    game.do("use", "captain", "d20: 2", power="Sword", targets=["thug"])
    assert game.effects("ours") == {"Invisibility"}
    game.do("use", "gunner", "2d20: 2 3", power="Bow", targets=["theirs"])
    assert game.effects("ours") == set()


def test_protection_from_energy_halves_one_type():
    game = skirmish().do("protection-from-energy", "mechanic", energy="cold")
    game.inflict("ours", 11, "cold", "d20: 20").inflict("ours.wheel", 11, "cold", "d20: 20")
    game.inflict("ours", 10, "fire", "d20: 20").inflict("captain", 10, "cold")
    assert [game.hp(key) for key in ("ours", "ours.wheel", "captain")] == [385, 45, 30]


def test_heroism_gives_temporary_hp_each_turn():
    game = skirmish().do("heroism", "mechanic").turn_to("ours").turn_to("ours")
    assert game.inflict("ours", 5, dice="d20: 20").hp("ours") == 397


def test_heroisms_temporary_hp_end_with_it_but_a_larger_fortify_stays():
    game = skirmish().do("heroism", "mechanic").turn_to("ours")
    assert game.do("drop-concentration", "mechanic")["ours"].parts["hull"].temporary == 0
    game.do("heroism", "mechanic").turn_to("ours").do("fortify", "mechanic", "d20: 10")
    assert game.do("drop-concentration", "mechanic")["ours"].parts["hull"].temporary == 15


@pytest.mark.parametrize(("face", "left"), [(20, {"Haste"}), (19, set())])
def test_one_save_covers_a_hit_with_its_dc_from_hull_and_stations(face, left):
    game = skirmish().do("haste", "mechanic").turn_to("theirs")
    game.shoot("ours", f"d20: 15; 3d10: 10 10 10; d100: 6; d20: {face}")  # 30 + 15, so DC 22
    assert game.effects("ours") == left


def test_a_second_spell_ends_the_first():
    game = skirmish().do("shield-of-faith", "mechanic").do("haste", "mechanic")
    assert game.effects("ours") == {"Haste"}
    assert game.do("drop-concentration", "mechanic").effects("ours") == set()


def test_a_spell_must_be_known_and_paid_for():
    game = skirmish().refused("3rd-level slot or higher", "haste", "mechanic", slot=2)
    game.edit("mechanic", slots=(4, 3)).refused("no 3rd-level", "haste", "mechanic")
    game.sheet("mechanic", spells=()).refused("isn’t on", "heroism", "mechanic")


def test_any_other_spell_is_built_from_modifiers():
    blur = Charm("Blur", (Modifier("disadvantage", "attacked"),), concentration=True)
    game = skirmish().do("lens-spell", "mechanic", effect=blur, slot=2, temporary_hp=7)
    assert game.turn_to("theirs").shot("ours").edge == -1
    assert (game["ours"].parts["hull"].temporary, game["mechanic"].slots) == (7, (4, 2, 2))


def test_no_spell_heals_a_ship_and_only_the_mechanics_give_it_temporary_hp():
    vigour = Charm("Vigour", (Modifier("temporary hp", amount=Roll(bonus=5)),))
    cure = Power("Cure", "action", reach=5, healing=Roll(1, 8))
    game = skirmish().refused("Ships take spells", "use", "mechanic", power=cure, targets=["ours"])
    game.refused("Only the Mechanic", "helm-spell", "pilot", effect=vigour)
    game.do("use", "pilot", power=Power("Vigour", "action", charm=vigour)).turn_to("ours")
    assert (game["pilot"].temporary, game["ours"].parts["hull"].temporary) == (5, 0)
