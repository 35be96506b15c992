import pytest

from tests.rules.skirmish import PERSON, skirmish

pytestmark = pytest.mark.rule("to-your-stations")


def order(game, **orders):
    return game.do("to-your-stations", "captain", orders=orders)


def test_crew_are_at_work_at_once_and_provoke_nothing():
    game = skirmish().hire("ballista", "standard")
    at = game["ballista1"].place
    game.do("add-creature", dice="d20: 1", sheet=PERSON, side="wild", to=at)
    order(game, ballista1="core")
    assert game.rolls("thrust", "mechanic").bonus == 6
    assert (game["ballista1"].spent.feet, game["captain"].spent.action) == (0, True)


def test_it_refreshes_no_action():
    game = skirmish().hire("ballista", "standard").turn_to("ours")
    order(game, ballista1="cannon").armed("cannon")
    game.refused("None of its crew", "fire", "gunner", weapon="cannon", target="theirs")


def test_those_moved_may_take_an_empty_post():
    game = order(skirmish().set("mechanic", "hp", 0), navigator="core")
    game.do("thrust", "navigator", "d20: 10")


def test_a_held_post_is_not_taken():
    order(skirmish(), navigator="core").refused("isn’t Ours’s Mechanic", "thrust", "navigator")


def test_it_is_for_allies_aboard_who_can_move():
    game = skirmish().put("their-gunner", "ours", 0, 9, 4).afflict("gunner", "grappled")
    game.put("navigator", "theirs", 0, 9, 4)
    for key, why in {"their-gunner": "ally", "navigator": "aboard", "gunner": "can’t move"}.items():
        game.refused(why, "to-your-stations", "captain", orders={key: "core"})


def test_a_station_takes_no_more_crew_than_it_allows():
    game = skirmish().hire("ballista", "standard", "standard")
    both = {"ballista1": "wheel", "ballista2": "wheel"}
    game.refused("1 crew at most", "to-your-stations", "captain", orders=both)


@pytest.mark.rule("helm-link")
def test_a_new_spelljammer_has_to_make_a_new_link():
    game = order(skirmish(), pilot="core", mechanic="helm")
    assert game.speed() == 0
    assert game.do("restore-link", "mechanic").speed() == 40
