import pytest

from combat.rules.ships import channels
from tests.rules.skirmish import skirmish

pytestmark = pytest.mark.rule("hailing")


def can_talk(game):
    return bool(channels.hailed(game.state, game["ours"]))


def test_a_hail_opens_once_accepted_and_holds_while_in_range():
    game = skirmish(2000).do("hail", "captain", target="theirs")
    assert not can_talk(game)
    assert can_talk(game.do("hail", "their-captain", target="ours"))
    assert not can_talk(game.do("sail", "pilot", heading=0, feet=-5))


def test_it_reaches_2000_ft():
    skirmish(2005).refused("beyond 2,000", "hail", "captain", target="theirs")


def test_either_side_can_close_it():
    game = (
        skirmish().do("hail", "captain", target="theirs").do("hail", "their-captain", target="ours")
    )
    assert not can_talk(game.do("hail", "their-captain", target="ours", close=True))
    game.refused("No hail", "hail", "captain", target="theirs", close=True)


def test_an_unwilling_captain_can_decline():
    game = skirmish().do("hail", "captain", target="theirs")
    assert game.do("hail", "their-captain", target="ours", close=True)["ours"].hailing == ()
