import pytest
from msgspec.structs import replace

from combat.rules.questions import Seat, Table
from combat.rules.sheets import Power, Save
from tests.rules.skirmish import BOW, hurts, skirmish

pytestmark = pytest.mark.rule("manoeuvres")


def edges(game):
    """Of attacks from our ship, then of those against it."""
    return game.shot().edge, game.turn_to("theirs").shot("ours").edge


@pytest.mark.parametrize(
    ("op", "dc", "gains"),
    [
        ("hold-course", 10, (0, 0)),
        ("offensive", 20, (1, 0)),
        ("defensive", 20, (0, -1)),
        ("full-offence", 25, (0, 1)),
        ("full-defence", 25, (-1, 0)),
    ],
)
def test_meeting_the_dc_gains_and_missing_it_exposes_until_the_next_turn(op, dc, gains):
    for face, expected in ((dc - 5, gains), (dc - 6, (-1, 1))):
        game = skirmish().do(op, "pilot", f"d20: {face}")
        assert edges(game) == expected
        assert edges(game.turn_to("ours")) == (0, 0)


def test_the_roll_adds_the_spellcasting_modifier_and_proficiency_if_trained():
    game = skirmish().sheet("pilot", scores=(8, 8, 8, 8, 18, 8), spellcasting="wis")
    assert game.rolls("offensive", "pilot").bonus == 7
    assert game.sheet("pilot", skills=()).rolls("offensive", "pilot").bonus == 4


def test_it_is_an_ability_check():
    assert (
        skirmish().sheet("pilot", skills=()).do("full-offence", "pilot", "d20: 20").verdict
        == "Exposed"
    )
    assert (
        skirmish().sheet("pilot", proficiency=7).do("hold-course", "pilot", "d20: 1").verdict
        == "Success"
    )
    assert skirmish().set("pilot", "exhaustion", 1).rolls("offensive", "pilot").edge == -1


def test_full_offence_doubles_every_attack_from_aboard():
    game = skirmish().do("full-offence", "pilot", "d20: 20")
    assert game.shoot("theirs", "d20: 10; 3d10: 1 2 4; d100: 99").hp("theirs") == 386
    game.do("use", "captain", "d20: 14; d8: 5", power="Bow", targets=["their-captain"])
    assert game.hp("their-captain") == 30


def test_full_defence_halves_every_attack_on_anything_aboard():
    game = skirmish(20).do("full-defence", "pilot", "d20: 20").turn_to("theirs")
    assert game.shoot("ours", "d20: 10; 3d10: 1 2 4; d100: 99").hp("ours") == 397
    assert game.shoot("captain", "d20: 14; 3d10: 3 3 3").hp("captain") == 36


def test_what_a_hit_adds_on_a_failed_save_is_part_of_the_attack():
    dart = replace(BOW, save=Save("con", 15), save_damage=hurts(0, 6, "poison", 10))
    game = skirmish().do("full-defence", "pilot", "d20: 20").turn_to("theirs").steady()
    game.do("use", "their-captain", "d20: 19; d8: 4; d20: 2", power=dart, targets=["captain"])
    assert game.hp("captain") == 40 - 2 - 5


def test_a_fight_on_one_deck_and_a_save_are_untouched():
    game = skirmish().do("full-defence", "pilot", "d20: 20").put("their-gunner", "ours", 0, 4, 0)
    assert game.attack("captain", "Sword", "their-gunner").edge == 0
    game.turn_to("theirs").do(
        "use", "their-gunner", "d20: 15; d8: 8", power="Sword", targets=["captain"]
    )
    zap = Power("Zap", "action", save=Save("con", 15), range=500, damage=hurts(0, 6, "force", 10))
    game.do("use", "their-captain", "d20: 2", power=zap, targets=["ours"])
    assert (game.hp("captain"), game.hp("ours")) == (32, 390)


@pytest.mark.parametrize("second", ["hold-course", "defensive", "barrel-roll"])
def test_one_is_chosen_a_turn(second):
    skirmish().do("hold-course", "pilot", "d20: 10").refused("has manoeuvred", second, "pilot")


def test_hold_course_takes_no_action_and_the_ship_moves_whatever_the_result():
    game = skirmish().do("dodge", "pilot").do("hold-course", "pilot", "d20: 1")
    assert game.do("sail", "pilot", heading=0, feet=40).feet("ours", "theirs") == 60


def test_ending_the_turn_with_none_chosen_rolls_normal_operation():
    assert skirmish().do("next-turn", dice="d20: 4").effects("ours") == {"Exposed"}


def test_a_spelljammer_who_ends_their_turn_first_frees_the_guns():
    game = skirmish(table=Table({"pilot": Seat(), "gunner": Seat()}))
    game.do("end-turn", "pilot", "d20: 5")
    game.do("use", "gunner", "d20: 2", power="Bow", targets=["theirs"])
    assert game.state.turn == "ours"
