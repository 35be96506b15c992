import pytest

from combat.rules.ships import channels
from tests.rules.skirmish import skirmish

pytestmark = pytest.mark.rule("spokes")


def linked(game):
    return [creature.id for creature in channels.on_the_spokes(game.state, game["ours"])]


def test_a_link_is_made_within_5_ft_of_the_wheel():
    game = skirmish().put("gunner", "ours", 0, 8, 0)
    game.refused("within 5 ft", "link-spokes", "captain", targets=["gunner"])
    game.walk("gunner", "ours", 0, 7, 1).do("link-spokes", "captain", targets=["captain", "gunner"])
    assert (linked(game), game["captain"].spent.action) == (["captain", "gunner"], False)


def test_it_links_eight():
    game, keys = skirmish(), [f"hand{number}" for number in range(9)]
    for count, key in enumerate(keys[:8], 1):
        game.add(key, "us", ("ours", 0, 7, 0)).do("link-spokes", "captain", targets=keys[:count])
        game.put(key, "ours", 0, 9, 4)
    game.add(keys[8], "us", ("ours", 0, 7, 0))
    game.refused("8 at most", "link-spokes", "captain", targets=keys)
    assert linked(game) == keys[:8]


def test_it_holds_within_100_ft_of_the_ship_and_works_again_on_return():
    game = skirmish().do("link-spokes", "captain", targets=["captain"])
    assert linked(game.put("captain", -147, 0)) == []
    assert linked(game.put("captain", -142, 0)) == ["captain"]


def test_a_wrecked_wheel_carries_none():
    game = skirmish().do("link-spokes", "captain", targets=["captain"])
    assert linked(game.set("ours.wheel", "hp", 1)) == ["captain"]
    assert linked(game.set("ours.wheel", "hp", 0)) == []
