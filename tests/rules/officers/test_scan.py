import pytest

from combat.rules.questions import Seat, Table
from combat.rules.sight import fact
from tests.rules.skirmish import skirmish

pytestmark = pytest.mark.rule("scan")

WIN = "d20: 11; d20: 10"


def scanned(game, learn):
    return game.do("scan", "navigator", WIN, target="theirs", learn=learn)


def known(game, about, what):
    found = fact(game.view("us"), about, what)
    return found and found.value


def test_it_reaches_2000_ft():
    scanned(skirmish(2000), "movement")
    skirmish(2005).refused("beyond 2,000", "scan", "navigator", target="theirs")


@pytest.mark.parametrize("scores", [(8, 8, 8, 18, 8, 8), (8, 8, 8, 8, 18, 8)])
def test_it_takes_the_better_of_intelligence_and_wisdom(scores):
    assert (
        skirmish()
        .sheet("navigator", scores=scores)
        .rolls("scan", "navigator", target="theirs")
        .bonus
        == 7
    )


def test_the_choice_comes_after_a_win_and_a_tie_only_spends_the_charge():
    game = skirmish(table=Table({"navigator": Seat()}))
    game.do("scan", "navigator", "d20: 10; d20: 10", target="theirs")
    assert (game["ours"].charges, game.state.sides["us"].facts) == (19, ())
    game.turn_to("ours").do("scan", "navigator", WIN, ["movement"], target="theirs")
    assert (known(game, "theirs", "speed"), known(game, "theirs", "ac")) == (40, None)


def test_dimensions_ignore_cover_for_a_round_and_the_ac_stays_known():
    game = scanned(skirmish(), "dimensions")
    assert game.ac_met("captain", "Bow", "their-captain") == 14
    assert game.turn_to("ours").ac_met("captain", "Bow", "their-captain") == 19
    assert (known(game, "theirs", "ac"), known(game, "their-captain", "ac")) == (15, 14)


def test_total_cover_still_protects():
    game = scanned(skirmish(), "dimensions").do("show", targets=["their-pilot"], show="revealed")
    game.steady().refused("Total cover", "use", "captain", power="Bow", targets=["their-pilot"])


def test_another_side_gains_nothing():
    game = scanned(skirmish().add("eel", "wild", (100, 100)), "dimensions").turn_to("eel")
    assert game.ac_met("eel", "Bow", "their-captain") == 19
    assert fact(game.view("wild"), "theirs", "ac") is None


def test_durability_makes_the_next_attack_hit_and_crit_on_19():
    game = scanned(skirmish(hull={"ac": 30}), "durability").turn_to("ours")
    assert game.shoot("theirs", "d20: 19; 6d10: 1 1 1 1 1 1; d100: 99").verdict == "Critical hit"
    assert game.shoot("theirs", "d20: 19").verdict == "Miss"
    reading = fact(game.view("us"), "theirs", "hp")
    assert (reading.value, reading.round, game.hp("theirs")) == (400, 1, 394)


def test_a_miss_on_anyone_aboard_uses_durability_up():
    assert (
        scanned(skirmish(20), "durability").shoot("their-captain", "d20: 2").effects("theirs")
        == set()
    )


def dogfight(game, target="theirs"):
    return game.rolls("dogfight", "pilot", target=target).edge


def test_movement_aids_the_helms_contest_with_that_target_this_turn():
    game = scanned(skirmish(50).add("eel", "wild", (0, 40)), "movement")
    assert (dogfight(game), dogfight(game, "eel"), game.rolls("offensive", "pilot").edge) == (
        1,
        0,
        0,
    )
    assert dogfight(game.turn_to("ours")) == 0


def test_movement_waits_a_turn_if_the_helm_has_manoeuvred():
    game = scanned(skirmish(50).steady(), "movement")
    assert [dogfight(game.turn_to("ours")) for _ in range(2)] == [1, 0]


def test_movement_waits_a_turn_if_the_helm_cannot_manoeuvre():
    game = scanned(skirmish(50).inflict("pilot", 1, dice="d20: 1"), "movement")
    assert dogfight(game.turn_to("ours").do("restore-link", "pilot")) == 1
