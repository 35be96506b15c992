import pytest
from msgspec.structs import replace

from tests.rules.skirmish import PERSON, place, skirmish

pytestmark = pytest.mark.rule("jamming")


def test_the_ship_leaves_with_all_aboard_at_the_tenth_turn_start():
    game = skirmish().do("jam", "pilot")
    assert (game["pilot"].spent.bonus_action, game["pilot"].spent.action) == (True, False)
    for _ in range(9):
        game.turn_to("ours")
    assert game["ours"].jamming == 9
    game.turn_to("ours")
    assert ("ours" in game.state.ships, "pilot" in game.state.creatures) == (False, False)
    assert (game.state.turn, game.state.round) == ("theirs", 11)


@pytest.mark.parametrize(("gap", "count"), [(5, 0), (10, 1)])
def test_another_ship_within_5_ft_pauses_it(gap, count):
    assert skirmish(gap).do("jam", "pilot").turn_to("ours")["ours"].jamming == count


@pytest.mark.parametrize(("size", "count"), [("gargantuan", 0), ("huge", 1)])
def test_so_does_a_gargantuan_creature(size, count):
    game = skirmish().add("ray", "wild", (-50, 0), replace(PERSON, size=size))
    assert game.do("jam", "pilot").turn_to("ours")["ours"].jamming == count


def test_so_does_a_large_body_until_the_ship_is_clear():
    game = skirmish().do("add-body", to=place(-75, 0), radius=30).do("jam", "pilot")
    assert game.turn_to("ours")["ours"].jamming == 0
    assert game.do("sail", "pilot", heading=0, feet=5).turn_to("ours")["ours"].jamming == 1


@pytest.mark.parametrize("part", ["ours.helm", "ours.core"])
def test_it_needs_an_unwrecked_helm_and_core(part):
    game = skirmish().set("ours", "charges", 0).do("jam", "pilot").set(part, "hp", 0)
    assert game.turn_to("ours")["ours"].jamming is None
    game.refused("wrecked", "jam", "pilot")


def test_it_can_be_stopped():
    assert skirmish().do("jam", "pilot").do("stop-jamming", "pilot")["ours"].jamming is None
