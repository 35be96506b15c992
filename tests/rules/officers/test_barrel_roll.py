import pytest
from msgspec.structs import replace

from tests.rules.skirmish import PERSON, skirmish

pytestmark = pytest.mark.rule("barrel-roll")


@pytest.mark.parametrize(("face", "edge"), [(11, -1), (10, 0), (9, 1)])
def test_a_win_a_tie_and_a_loss_last_until_the_next_turn(face, edge):
    game = skirmish().do("barrel-roll", "pilot", f"d20: {face}; d20: 10")
    assert game.shot().edge == 0
    assert game.turn_to("theirs").shot("ours").edge == edge
    assert game.turn_to("ours").effects("ours") == set()


@pytest.mark.parametrize(
    "skills", [("space vehicles",), ("acrobatics",), ("space vehicles", "acrobatics")]
)
def test_it_takes_dexterity_and_proficiency_once(skills):
    game = skirmish().sheet("pilot", scores=(8, 18, 8, 8, 8, 8), skills=skills)
    assert game.rolls("barrel-roll", "pilot").bonus == 7


def test_the_best_hostile_in_sight_resists_for_all():
    nimble = replace(PERSON, stated=(("acrobatics", 9),))
    game = skirmish().add("eel", "wild", (0, 3000), nimble)
    assert game.rolls("barrel-roll", "pilot", row=1).bonus == 5
    game.put("eel", 0, 300).do("barrel-roll", "pilot", "d20: 20; d20: 1")
    assert game.totals("Resists") == [10]
    assert game.turn_to("theirs").shot("ours").edge == -1


def test_it_needs_a_hostile_in_sight():
    skirmish(20_000).refused("No enemy", "barrel-roll", "pilot")
