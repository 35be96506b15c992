import os

import pytest

from combat.autopilot import workers
from combat.autopilot.forecast import outlook, share
from combat.autopilot.trial import MOST_ROUNDS, Result, Trial
from combat.content.sample import sample_battle
from combat.rules.errors import Refusal
from tests.autopilot.mirror import winners
from tests.autopilot.scenes import THEIRS, changed, duel

MATCHES = int(os.environ.get("MATCHES", "10"))


@pytest.mark.parametrize(
    ("count", "runs", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611)],
)
def test_the_interval_is_wilsons(count, runs, low, high):
    """The cases are from Newcombe (1998), Statistics in Medicine 17, table I."""
    found = share(count, runs)
    assert (found.low, found.high) == pytest.approx((low, high), abs=1e-4)


def test_results_add_up():
    def result(winner, heron, grudge, dead):
        sides = {"party": dead, "pirates": 0}
        return Result(winner, len(heron) - 1, {"heron": heron, "grudge": grudge}, sides, sides)

    state = sample_battle()
    most = state.ships["grudge"].design.hull.hp
    found = outlook(
        state,
        [result("party", [400, 300], [most, 0], 1), result("", [400, 200, 100], [most] * 3, 2)],
    )
    party, pirates = found.sides
    assert (party.wins.chance, pirates.wins.chance, found.draws.chance) == (0.5, 0, 0.5)
    assert (party.damage, pirates.damage, party.deaths) == (200, most / 2, 1.5)
    assert found.rounds == (1, 1.5, 2)
    assert [mean for _, mean, _ in found.hulls[0].by_round] == [400, 250, 200]


def test_a_seed_repeats_exactly_in_other_processes():
    state = sample_battle()
    here = [Trial(state, f"7 {number}").fight() for number in range(4)]
    assert list(filter(None, workers.trials(state, 4, seed=7))) == here
    assert len({repr(result) for result in here}) == 4


def test_ships_that_never_meet_draw_at_the_round_limit():
    result = Trial(duel(feet=50_000), "apart").fight()
    assert (result.winner, result.rounds) == ("", MOST_ROUNDS)


def test_a_fight_that_is_decided_is_refused():
    with pytest.raises(Refusal, match="two sides"):
        workers.check(changed(duel(), THEIRS, fate="surrenders"))


def test_it_beats_random_legal_play():
    found = winners(MATCHES, against_chance=True)
    print(found)
    assert found["ours"] >= 0.9 * MATCHES


def test_a_mirror_match_is_even():
    found = winners(MATCHES)
    print(found)
    ours = share(found["ours"], found["ours"] + found["theirs"])
    assert ours.low < 0.5 < ours.high
