import pytest

from combat.rules.state import Spent
from tests.rules.skirmish import skirmish

pytestmark = pytest.mark.rule("crew")


@pytest.mark.parametrize(
    ("grades", "bonus"),
    [
        (["standard"], 1),
        (["specialized"], 2),
        (["superior"], 3),
        (["standard", "superior"], 4),
        (["standard", "specialized", "superior"], 5),
    ],
)
def test_bonuses_add_up_for_as_many_as_the_station_allows(grades, bonus):
    assert skirmish().hire("core", *grades).rolls("thrust", "mechanic").bonus == 5 + bonus


def test_away_from_their_own_station_trained_crew_count_as_standard():
    game = (
        skirmish()
        .hire("core", "superior", trained="weapon")
        .hire("mangonel", "superior", trained="core")
    )
    assert (game.rolls("thrust", "mechanic").bonus, game.shot(weapon="mangonel").bonus) == (6, 2)


@pytest.mark.parametrize(
    "how",
    [
        lambda game: game.set("core1", "hp", 0),
        lambda game: game.afflict("core1", "stunned"),
        lambda game: game.put("core1", "ours", 1, 5, 5),
    ],
)
def test_crew_who_are_down_or_away_add_nothing(how):
    assert how(skirmish().hire("core", "superior")).rolls("thrust", "mechanic").bonus == 5


def test_one_who_acts_as_officer_rolls_at_3_and_does_not_also_assist():
    game = (
        skirmish()
        .hire("core", "superior", "standard")
        .set("mechanic", "hp", 0)
        .do("take-post", "core1", post="mechanic")
    )
    assert game.rolls("thrust", "core1").bonus == 3 + 1
    assert game.sheet("core1", scores=(18,) * 6).rolls("thrust", "core1").bonus == 4 + 1


def test_and_fires_at_6():
    game = (
        skirmish().hire("ballista", "superior").do("take-post", "ballista1", post="gunner").armed()
    )
    assert game.rolls("fire", "ballista1", weapon="ballista", target="theirs").bonus == 6


def test_the_fins_crew_help_only_the_check_to_turn():
    game = skirmish().hire("fins", "specialized", "standard").set("ours.fins", "hp", 12)
    assert game.rolls("sail", "pilot", heading=1).bonus == 2 + 3
    assert (
        game.rolls("barrel-roll", "pilot").bonus,
        game.rolls("taunt", "captain", target="theirs").bonus,
    ) == (5, 5)


def test_crew_have_ac_12_and_11_hp():
    game = (
        skirmish()
        .hire("wheel", "standard", ship="theirs")
        .do("overrule", target="captain", cover=0)
    )
    assert (game.hp("wheel1"), game.ac_met("captain", "Bow", "wheel1")) == (11, 12)


def test_crew_neither_help_nor_obey_an_enemy_who_has_taken_the_post():
    game = (
        skirmish().hire("core", "superior", ship="theirs").hire("cannon", "superior", ship="theirs")
    )
    game.set("their-mechanic", "exhaustion", 6).put("mechanic", "theirs", 1, 10, 3).put(
        "gunner", "theirs", 0, 14, 2
    )
    game.do("take-post", "mechanic", post="mechanic").do("take-post", "gunner", post="gunner")
    game.do("next-turn", dice="d20: 10").steady().do("next-turn").set("theirs.cannon", "readied", 2)
    game.edit("cannon1", spent=Spent()).refused(
        "None of its crew", "fire", "gunner", weapon="cannon", target="ours"
    )
    assert game.rolls("thrust", "mechanic").bonus == 5
