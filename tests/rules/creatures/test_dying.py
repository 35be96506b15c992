import pytest

from combat.rules import conditions
from combat.rules.fighting import dying
from combat.rules.sheets import Power
from combat.rules.terms import Roll
from tests.rules.skirmish import skirmish

pytestmark = pytest.mark.rule("fifth-edition")

HEAL = Power("Heal", healing=Roll(bonus=5))


def downed():
    return skirmish().inflict("gunner", 40)


@pytest.mark.parametrize(("damage", "fate"), [(39, ""), (40, "Dying"), (79, "Dying"), (80, "Dead")])
def test_a_character_falls_at_0_and_dies_if_the_excess_reaches_their_maximum(damage, fate):
    assert dying.fate(skirmish().inflict("gunner", damage)["gunner"]) == fate


def test_crew_and_monsters_just_die():
    game = (
        skirmish()
        .hire("wheel", "standard")
        .add("eel", "wild", (0, 90))
        .inflict("wheel1", 11)
        .inflict("eel", 40)
    )
    assert (game["wheel1"].dead, game["eel"].dead) == (True, True)


@pytest.mark.parametrize(
    ("faces", "fate"),
    [
        ([10, 10, 10], "Stable"),
        ([9, 9, 9], "Dead"),
        ([10, 9, 10, 9], "Dying"),
        ([1, 9], "Dead"),
        ([1], "Dying"),
        ([9, 9, 20], ""),
    ],
)
def test_a_death_save_each_turn(faces, fate):
    game = downed()
    for face in faces:
        game.turn_to("ours", f"d20: {face}")
    assert (dying.fate(game["gunner"]), game.hp("gunner")) == (fate, 0 if fate else 1)
    if fate != "Dying":
        game.turn_to("ours")


def test_damage_is_a_failure_and_a_crit_two():
    game = downed().inflict("gunner", 1).add("thug", "them", ("ours", 0, 10, 1))
    assert game["gunner"].failures == 1
    game.turn_to("theirs").do(
        "use", "thug", "2d20: 15 15; 2d8: 1 1", power="Sword", targets=["gunner"]
    )
    assert game["gunner"].dead


def test_medicine_stabilises_until_more_damage():
    game = downed().put("captain", "ours", 0, 10, 1).put("navigator", "ours", 0, 10, 2)
    assert game.do("stabilise", "captain", "d20: 7", target="gunner").verdict == "Still dying"
    game.do("stabilise", "navigator", "d20: 8", target="gunner").turn_to("ours").inflict(
        "gunner", 1
    )
    assert (dying.fate(game["gunner"]), game["gunner"].successes, game["gunner"].failures) == (
        "Dying",
        0,
        1,
    )


def test_healing_wakes_them_prone_clears_the_count_and_stops_at_the_maximum():
    game = downed().inflict("gunner", 1).inflict("captain", 2).inflict("navigator", 80)
    game.do("inflict", targets=["gunner", "captain", "navigator"], power=HEAL)
    assert [game.hp(key) for key in ("gunner", "captain", "navigator")] == [5, 40, 0]
    assert (game["gunner"].failures, conditions.conditions(game["gunner"])) == (0, {"prone"})


def test_temporary_hp_keep_the_higher_and_are_not_healed():
    game = skirmish()
    for amount in (7, 4):
        game.do("inflict", targets=["gunner"], power=Power("Aid", temporary_hp=Roll(bonus=amount)))
    assert (
        game.inflict("gunner", 3).do("inflict", targets=["gunner"], power=HEAL)["gunner"].temporary
        == 4
    )
