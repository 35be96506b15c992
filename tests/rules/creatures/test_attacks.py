import pytest
from msgspec.structs import replace

from combat.rules.sheets import Save
from tests.rules.skirmish import BOW, SWORD, skirmish

pytestmark = pytest.mark.rule("fifth-edition")


def duel():
    return skirmish().steady().add("thug", "them", ("ours", 0, 5, 1))


def swing(game, dice, power="Sword", target="thug"):
    return game.do("use", "captain", dice, power=power, targets=[target])


@pytest.mark.parametrize(
    ("ac", "dice", "verdict"),
    [
        (14, "d20: 9; d8: 1", "Hit"),
        (14, "d20: 8", "Miss"),
        (40, "d20: 20; 2d8: 1 1", "Critical hit"),
        (0, "d20: 1", "Miss"),
    ],
)
def test_meeting_the_ac_hits_a_20_always_does_and_a_1_never(ac, dice, verdict):
    assert swing(duel().set("thug", "ac", ac), dice).verdict == verdict


@pytest.mark.parametrize(("face", "left"), [(13, 40), (12, 30)])
def test_meeting_the_dc_saves(face, left):
    assert duel().inflict("thug", 10, dice=f"d20: {face}", save=Save("wis", 15)).hp("thug") == left


def test_any_advantage_and_any_disadvantage_cancel():
    assert (
        duel()
        .afflict("thug", "blinded", "stunned")
        .afflict("captain", "poisoned")
        .attack("captain", "Sword", "thug")
        .edge
        == 0
    )


def test_range_and_reach():
    sling = replace(BOW, range=10, long_range=20)
    game = duel()
    assert [
        game.put("thug", "ours", 0, 5, y).attack("captain", sling, "thug").edge
        for y in (1, 2, 3, 4)
    ] == [-1, 0, -1, -1]
    game.put("thug", "ours", 0, 10, 0).refused(
        "beyond its 20", "use", "captain", power=sling, targets=["thug"]
    )
    game.put("thug", "ours", 0, 5, 2).refused(
        "beyond its 5", "use", "captain", power="Sword", targets=["thug"]
    )


def test_only_an_able_enemy_within_5_ft_spoils_a_shot():
    game = duel().put("thug", "ours", 0, 10, 1)
    assert game.shot().edge == -1
    assert game.afflict("thug", "incapacitated").shot().edge == 0


def test_one_attack_has_one_target_but_a_spell_may_have_several():
    game = duel().refused("one target", "use", "captain", power="Sword", targets=["thug", "thug"])
    game.do(
        "use",
        "captain",
        "d20: 15; d8: 1; d20: 15; d8: 2",
        power=replace(SWORD, takes="action"),
        targets=["thug", "thug"],
    )
    assert game.hp("thug") == 37


def test_shield_guards_against_that_attack_and_until_the_casters_next_turn():
    game = duel().sheet("thug", spells=("Shield",)).edit("thug", slots=(0, 1))
    assert swing(game, "d20: 13").verdict == "Miss"
    assert (game["thug"].slots, game.ac_met("gunner", "Bow", "thug")) == ((0, 0), 19)
    assert game.turn_to("theirs").effects("thug") == set()
