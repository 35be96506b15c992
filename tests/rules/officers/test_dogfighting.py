import pytest

from combat.rules.questions import Seat, Table
from tests.rules.skirmish import skirmish

pytestmark = pytest.mark.rule("dogfighting")

WIN, TIE, LOSS = (f"d20: {face}; d20: 10" for face in (11, 10, 9))


def test_a_win_swaps_centres_and_keeps_headings():
    game = skirmish(50).do("dogfight", "pilot", WIN, target="theirs")
    assert [(ship.x, ship.heading) for ship in game.state.ships.values()] == [(130, 0), (0, 4)]


def test_it_reaches_50_ft():
    skirmish(55).refused("beyond 50", "dogfight", "pilot", target="theirs")


def test_a_ship_is_nudged_to_a_free_place():
    game = skirmish(30).add("eel", "wild", (55, 0)).do("dogfight", "pilot", WIN, target="eel")
    assert (game["ours"].x, game["ours"].y, game.feet("ours", "theirs")) == (30, 0, 0)


def test_the_penalty_falls_on_the_next_save_or_contest_that_the_spelljammer_makes_for_the_ship():
    game = skirmish(50).do("dogfight", "pilot", WIN, target="theirs")
    assert (game.save("theirs", "dex").edge, game.save("their-pilot", "dex").edge) == (-1, 0)
    assert game.rolls("scan", "navigator", row=1, target="theirs").edge == 0
    game.do("target-lock", "navigator", "d20: 1; 2d20: 5 6", target="theirs")
    assert game.save("theirs", "dex").edge == 0


def test_a_tie_does_nothing():
    game = skirmish(50).do("dogfight", "pilot", TIE, target="theirs")
    assert (game["ours"].x, game["theirs"].x, game.effects("theirs")) == (0, 130, set())


@pytest.mark.parametrize("way", ["E", "SE", "S", "SW", "W", "NW", "N", "NE"])
@pytest.mark.parametrize("feet", [105, 150])
def test_on_a_loss_the_target_may_go_more_than_100_ft_and_up_to_150(way, feet):
    game = skirmish(50, table=Table({"their-pilot": Seat()}))
    game.do("dogfight", "pilot", LOSS, [way, f"{feet} ft"], target="theirs")
    assert (game.feet("ours", "theirs"), game.effects("ours")) == (feet, set())


def test_the_target_may_stay_and_with_speed_0_it_must():
    game = skirmish(50, table=Table({"their-pilot": Seat()}))
    assert game.do("dogfight", "pilot", LOSS, ["stay"], target="theirs")["theirs"].x == 130
    game.turn_to("ours").set("theirs", "speed", 0).do("dogfight", "pilot", LOSS, target="theirs")
    assert game.asked == []
