import pytest

from tests.rules.skirmish import skirmish

pytestmark = pytest.mark.rule("encourage")

OTHERS = ["pilot", "navigator", "mechanic", "gunner"]


@pytest.mark.parametrize(
    ("crew", "most"), [((), 1), (("standard",), 2), (("specialized",), 3), (("superior",), 4)]
)
def test_it_reaches_one_more_than_the_crew_bonus(crew, most):
    game = skirmish().hire("wheel", *crew).add("cook", "us", ("ours", 0, 9, 4))
    game.refused(f"{most} at most", "encourage", "captain", targets=["cook", *OTHERS[:most]])
    game.do("encourage", "captain", targets=OTHERS[:most])
    assert [key for key in OTHERS if game.effects(key)] == OTHERS[:most]
    assert game["ours"].charges == 20


@pytest.mark.parametrize("target", ["captain", "their-gunner"])
def test_it_is_for_others_aboard(target):
    skirmish().refused("others who are aboard", "encourage", "captain", targets=[target])


def test_only_a_ship_action_with_a_roll_uses_it_up():
    game = skirmish().do("encourage", "captain", targets=["gunner"]).steady()
    game.do("load-aim", "gunner", weapon="ballista")
    game.do("use", "gunner", "d20: 2", power="Bow", targets=["theirs"])
    game.turn_to("ours").shoot("theirs", "2d20: 2 3")
    assert game.shot().edge == 0
