import itertools

import pytest

from combat.rules.modifiers import Modifier
from tests.rules.skirmish import skirmish

pytestmark = pytest.mark.rule("double-advantage")


def with_sources(game, key, on, good, bad):
    for number, change in enumerate(["advantage"] * good + ["disadvantage"] * bad):
        game.afflict(key, modifiers=[Modifier(change, on)], name=f"Source {number}")
    return game


@pytest.mark.parametrize(("good", "bad"), [*itertools.product(range(4), repeat=2)])
def test_each_count_is_capped_at_2_then_subtracted(good, bad):
    net = min(good, 2) - min(bad, 2)
    game = with_sources(skirmish(), "mechanic", "check", good, bad)
    faces = [9, 14, 3][: 1 + abs(net)]
    game.do("thrust", "mechanic", "d20: " + " ".join(map(str, faces)))
    assert game.totals("Check") == [5 + (max(faces) if net > 0 else min(faces))]


def test_it_covers_a_ship_weapon_and_not_a_bow():
    game = with_sources(skirmish(), "gunner", "attack", 2, 1)
    assert (game.shot().edge, game.attack("gunner", "Bow", "theirs").edge) == (1, 0)


def test_it_covers_an_officer_who_resists_and_not_a_creature():
    game = with_sources(skirmish(), "their-navigator", "check", 2, 0)
    assert game.rolls("scan", "navigator", row=1, target="theirs").edge == 2
    assert game.rolls("scan", "navigator", row=1, target="their-navigator").edge == 1


def test_a_ships_save_is_plain():
    assert with_sources(skirmish(), "ours", "save", 2, 0).save("ours", "dex").edge == 1
