import pytest
from msgspec.structs import replace

from combat.rules.modifiers import Modifier
from tests.rules.skirmish import PERSON, skirmish

pytestmark = pytest.mark.rule("contests")

CONTESTS = [
    ("taunt", "captain", "captain", "wheel"),
    ("scan", "navigator", "navigator", "spellglass"),
    ("target-lock", "navigator", "pilot", "helm"),
    ("dogfight", "pilot", "pilot", "helm"),
    ("barrel-roll", "pilot", "navigator", "spellglass"),
]
every_contest = pytest.mark.parametrize(("op", "actor", "resister", "station"), CONTESTS)


def aim(op, target="theirs"):
    return {} if op == "barrel-roll" else {"target": target}


@every_contest
def test_the_acting_side_rolls_first_and_a_tie_does_nothing(op, actor, resister, station):
    game = (
        skirmish(50)
        .sheet(f"their-{resister}", proficiency=4)
        .do(op, actor, "d20: 9; d20: 8", **aim(op))
    )
    assert (game.totals("Check"), game.totals("Resists")) == ([14], [14])
    assert (game.effects("ours"), game.effects("theirs"), game["theirs"].x) == (set(), set(), 130)


@every_contest
def test_an_empty_post_rolls_a_bare_d20(op, actor, resister, station):
    game = skirmish(50).set(f"their-{resister}", "hp", 0).set("theirs.fins", "hp", 1)
    assert game.rolls(op, actor, row=1, **aim(op)) == (0, 0)


@every_contest
def test_an_officer_at_a_wrecked_station_loses(op, actor, resister, station):
    game = skirmish(50).set(f"theirs.{station}", "hp", 0).do(op, actor, "d20: 1", **aim(op))
    assert game.verdict == "Won"


@every_contest
def test_resisting_is_no_ship_action(op, actor, resister, station):
    game = skirmish(50).hire(station, "superior", ship="theirs").set(f"theirs.{station}", "hp", 1)
    game.afflict(
        f"their-{resister}", modifiers=[Modifier("advantage", "ship action")], name="Encouraged"
    )
    assert game.rolls(op, actor, row=1, **aim(op)) == (0, 5)
    assert game.set(f"theirs.{station}", "hp", 30).rolls(op, actor, row=1, **aim(op)) == (0, 5)


@pytest.mark.parametrize(
    ("op", "actor", "bonus"),
    [
        ("barrel-roll", "pilot", 7),
        ("dogfight", "pilot", 7),
        ("target-lock", "navigator", 4),
        ("scan", "navigator", 1),
        ("taunt", "captain", -1),
    ],
)
def test_how_a_creature_resists(op, actor, bonus):
    eel = replace(PERSON, scores=(20, 18, 20, 12, 8, 20), skills=("acrobatics",))
    game = skirmish(20_000).add("eel", "wild", (0, 40), eel)
    assert game.rolls(op, actor, row=1, **aim(op, "eel")).bonus == bonus
