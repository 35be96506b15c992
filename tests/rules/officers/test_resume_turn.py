import pytest

from tests.rules.skirmish import skirmish

pytestmark = pytest.mark.rule("initiative")


def test_end_turn_can_be_taken_back_after_another_has_acted():
    game = skirmish().do("dodge", "gunner").do("end-turn", "gunner").do("dodge", "captain")
    game.do("resume-turn", "gunner").do("drop-prone", "gunner")
    game.refused("action is spent", "dash", "gunner")


def test_only_a_turn_that_has_been_ended_and_still_goes_on():
    game = skirmish().refused("hasn’t ended", "resume-turn", "gunner")
    game.do("end-turn", "gunner").turn_to("theirs").refused(
        "isn’t .* turn", "resume-turn", "gunner"
    )
