import pytest

from combat.rules import engine
from combat.rules.questions import Sender
from tests.rules.game import FixedDice, command
from tests.rules.skirmish import skirmish

pytestmark = pytest.mark.rule("posts")


def test_an_officer_must_be_beside_the_station_and_resumes_it_free():
    game = skirmish().walk("mechanic", "ours", 1, 6, 2).refused("beside", "thrust", "mechanic")
    assert game.walk("mechanic", "ours", 1, 7, 1).do("thrust", "mechanic", "d20: 5").speed() == 140


def test_taking_an_empty_post_costs_an_action():
    game = (
        skirmish()
        .put("gunner", "ours", 1, 10, 2)
        .refused("isn’t empty", "take-post", "gunner", post="mechanic")
    )
    game.walk("mechanic", "ours", 1, 6, 2).do("take-post", "gunner", post="mechanic")
    game.refused("action is spent", "thrust", "gunner")
    assert game.turn_to("ours").rolls("thrust", "gunner").bonus == 2


def test_a_stand_in_gives_way_when_the_officer_returns():
    game = (
        skirmish()
        .put("gunner", "ours", 1, 10, 2)
        .set("mechanic", "hp", 0)
        .do("take-post", "gunner", post="mechanic")
    )
    game.set("mechanic", "hp", 1).turn_to("ours").refused("Another officer", "thrust", "gunner")
    assert game.rolls("thrust", "mechanic").bonus == 5


def test_only_superior_crew_trained_for_it_step_up_and_for_free():
    game = (
        skirmish()
        .set("mechanic", "hp", 0)
        .hire("core", "specialized", "superior")
        .hire("core", "superior", trained="wheel")
    )
    for unfit in ("core1", "core3"):
        game.refused("Only Superior", "take-post", unfit, post="mechanic")
    game.do("take-post", "core2", post="mechanic").do("thrust", "core2", "d20: 1")


def test_the_helm_needs_a_spellcaster():
    game = (
        skirmish()
        .set("pilot", "hp", 0)
        .put("gunner", "ours", 1, 4, 2)
        .put("mechanic", "ours", 1, 4, 3)
    )
    game.refused("spellcaster", "take-post", "gunner", post="spelljammer")
    assert (
        game.do("take-post", "mechanic", post="spelljammer").do("restore-link", "mechanic").speed()
        == 40
    )


def test_a_ship_can_have_several_gunners_and_a_player_several_officers():
    game = (
        skirmish()
        .put("navigator", "ours", 0, 2, 3)
        .do("take-post", "navigator", post="gunner")
        .turn_to("ours")
    )
    both = Sender(seats=frozenset({"gunner", "navigator"}))
    for actor, weapon in (("gunner", "ballista"), ("navigator", "mangonel")):
        game.state = engine.run(
            game.state,
            actor,
            command("load-aim", actor, weapon=weapon),
            both,
            game.table,
            FixedDice(""),
        ).state
    assert [game["ours"].parts[key].readied for key in ("ballista", "mangonel")] == [1, 1]


def test_a_large_officer_is_beside_a_station_by_any_of_their_squares():
    game = skirmish().sheet("mechanic", size="large").put("mechanic", "ours", 1, 6, 2)
    assert game.rolls("thrust", "mechanic").bonus == 5
