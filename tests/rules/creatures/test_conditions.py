import pytest

from combat.rules import conditions
from combat.rules.modifiers import Charm
from combat.rules.sheets import Power, Save
from tests.rules.skirmish import hurts, place, skirmish

pytestmark = pytest.mark.rule("fifth-edition")


def duel():
    return skirmish().steady().add("thug", "them", ("ours", 0, 5, 1))


@pytest.mark.parametrize(
    ("condition", "its_attacks", "its_checks", "speed"),
    [
        ("blinded", -1, 0, 30),
        ("charmed", 0, 0, 30),
        ("deafened", 0, 0, 30),
        ("frightened", -1, -1, 30),
        ("grappled", 0, 0, 0),
        ("invisible", 1, 0, 30),
        ("poisoned", -1, -1, 30),
        ("prone", -1, 0, 30),
        ("restrained", -1, 0, 0),
    ],
)
def test_what_a_condition_does_to_one_who_can_still_act(condition, its_attacks, its_checks, speed):
    game = duel().afflict("captain", condition)
    assert game.attack("captain", "Sword", "thug").edge == its_attacks
    assert (
        game.rolls("taunt", "captain", target="theirs").edge,
        conditions.speed(game["captain"]),
    ) == (its_checks, speed)


@pytest.mark.parametrize(
    ("condition", "near", "far"),
    [
        ("blinded", 1, 1),
        ("grappled", 0, 0),
        ("incapacitated", 0, 0),
        ("invisible", -1, -1),
        ("paralyzed", 1, 1),
        ("petrified", 1, 1),
        ("prone", 1, -1),
        ("restrained", 1, 1),
        ("stunned", 1, 1),
        ("unconscious", 1, 0),
    ],
)
def test_what_it_does_to_attacks_on_them(condition, near, far):
    game = duel().afflict("thug", condition)
    assert (
        game.attack("captain", "Sword", "thug").edge,
        game.attack("gunner", "Bow", "thug").edge,
    ) == (near, far)


@pytest.mark.parametrize("condition", ["paralyzed", "petrified", "stunned", "unconscious"])
def test_the_limp_cannot_act_or_move_and_fail_bodily_saves(condition):
    game = duel().afflict("captain", condition).refused("can’t act", "dash", "captain")
    game.refused("can’t", "walk", "captain", to=place("ours", 0, 4, 0))
    for ability in ("str", "dex"):
        assert game.hp("captain") > game.inflict("captain", 2, save=Save(ability, 1)).hp("captain")
    assert game.save("captain", "wis").edge == 0


def test_the_merely_incapacitated_can_still_move():
    game = duel().afflict("gunner", "incapacitated").refused("can’t act", "dash", "gunner")
    assert game.walk("gunner", "ours", 0, 10, 1)["gunner"].spent.feet == 5


@pytest.mark.parametrize(
    ("condition", "crit"), [("paralyzed", True), ("unconscious", True), ("stunned", False)]
)
def test_a_hit_on_the_helpless_from_5_ft_is_critical(condition, crit):
    game = (
        duel()
        .afflict("thug", condition)
        .play("use", "captain", 15, power="Sword", targets=["thug"])
    )
    assert game.verdict == ("Critical hit" if crit else "Hit")
    assert game.play("use", "gunner", 15, power="Bow", targets=["thug"]).verdict == "Hit"


def test_the_restrained_dodge_badly_and_the_petrified_resist_everything():
    game = duel().afflict("thug", "restrained").afflict("gunner", "petrified")
    assert (game.save("thug", "dex").edge, game.save("thug", "str").edge) == (-1, 0)
    assert game.inflict("gunner", 9).inflict("gunner", 9, "poison").hp("gunner") == 36


def under_a_spell(condition):
    spell = Power("Spell", "action", range=30, charm=Charm("Spell", conditions=(condition,)))
    return (
        duel()
        .put("thug", "ours", 0, 5, 3)
        .do("use", "captain", power=spell, targets=["thug"])
        .turn_to("theirs")
    )


def test_the_charmed_cannot_harm_their_charmer():
    flame = Power("Flame", "action", save=Save("dex", 15), range=30, damage=hurts(1, 8, "fire"))
    game = under_a_spell("charmed")
    for power in ("Bow", flame):
        game.refused("charmed", "use", "thug", power=power, targets=["captain"])
    assert game.attack("thug", "Bow", "navigator").edge == 0


def test_the_frightened_come_no_closer():
    game = under_a_spell("frightened").refused("fears", "walk", "thug", to=place("ours", 0, 5, 2))
    game.walk("thug", "ours", 0, 6, 3)


def test_standing_costs_half_speed_and_crawling_double():
    game = duel().do("drop-prone", "gunner").walk("gunner", "ours", 0, 10, 1)
    assert conditions.movement_left(game.do("stand", "gunner")["gunner"]) == 30 - 10 - 15
    game.do("drop-prone", "gunner").refused("half your speed", "stand", "gunner")


def test_standing_ends_only_the_prone_part_of_an_effect():
    game = duel().afflict("gunner", "prone", "deafened").do("stand", "gunner")
    assert conditions.conditions(game["gunner"]) == {"deafened"}


def test_a_sleeper_wakes_prone():
    game = duel().afflict("gunner", "unconscious").end_effect("gunner", "Afflicted")
    assert conditions.conditions(game["gunner"]) == {"prone"}


def test_an_immunity_keeps_a_condition_off():
    game = duel().sheet("thug", immune_to=("prone",)).afflict("thug", "prone", "blinded")
    assert conditions.conditions(game["thug"]) == {"blinded"}


@pytest.mark.parametrize(
    ("level", "check", "speed", "attack_and_save", "hp"),
    [
        (0, 0, 30, 0, 40),
        (1, -1, 30, 0, 40),
        (2, -1, 15, 0, 40),
        (3, -1, 15, -1, 40),
        (4, -1, 15, -1, 20),
        (5, -1, 0, -1, 20),
    ],
)
def test_each_level_of_exhaustion(level, check, speed, attack_and_save, hp):
    game = duel().set("captain", "exhaustion", level).set("captain", "hp", 40)
    assert (
        game.rolls("taunt", "captain", target="theirs").edge,
        conditions.speed(game["captain"]),
        game.hp("captain"),
    ) == (check, speed, hp)
    assert {game.attack("captain", "Sword", "thug").edge, game.save("captain", "wis").edge} == {
        attack_and_save
    }


def test_the_sixth_level_kills():
    assert duel().set("captain", "exhaustion", 6)["captain"].dead
