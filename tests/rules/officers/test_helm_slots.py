import pytest

from tests.rules.skirmish import skirmish

pytestmark = pytest.mark.rule("helm-slots")

EIGHT = [
    "hold-course",
    "offensive",
    "defensive",
    "full-offence",
    "full-defence",
    "ram",
    "barrel-roll",
    "dogfight",
]


@pytest.mark.parametrize("op", EIGHT)
def test_a_slot_and_a_charge_each_give_advantage_and_stack(op):
    game, aim = skirmish(30), {"target": "theirs"} if op in ("ram", "dogfight") else {}
    boosts = ({"slot": 3}, {"charge": True}, {"slot": 1, "charge": True})
    assert [game.rolls(op, "pilot", **aim, **boost).edge for boost in boosts] == [1, 1, 2]


def test_both_are_spent_whatever_the_result():
    game = skirmish().do("offensive", "pilot", "3d20: 1 2 3", slot=2, charge=True)
    assert (game["pilot"].slots, game["ours"].charges) == ((4, 2, 2), 19)
    game.refused("bonus action is spent", "draw-on-self", "pilot")


def test_a_slot_must_be_there_to_spend():
    skirmish().refused("no 4th-level slot", "offensive", "pilot", slot=4)


def test_exhaustion_buys_two_slots_for_the_bonus_action_with_no_shortage():
    game = skirmish()
    assert "disadvantage" in game.preview("draw-on-self", "pilot").risk
    game.do("draw-on-self", "pilot")
    assert (game["pilot"].slots, game["pilot"].exhaustion) == ((6, 3, 2), 1)
    game.refused("bonus action is spent", "offensive", "pilot", slot=1)


def test_the_sixth_level_is_confirmed_and_kills():
    game = skirmish().set("pilot", "exhaustion", 5).refused("Confirm", "draw-on-self", "pilot")
    game.do("draw-on-self", "pilot", confirm=True)
    assert (game["pilot"].dead, game.speed()) == (True, 0)
