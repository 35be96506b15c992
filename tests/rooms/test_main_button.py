"""The sample battle, with five players who only ever press the main button.

`BATTLES=300 uv run python -m pytest -s tests/rooms/test_main_button.py` prints both rates.
"""

import os
import random

from combat.autopilot.trial import MOST_ROUNDS, Trial
from combat.content.sample import sample_battle
from combat.rules import engine
from combat.rules.actions import parse
from combat.rules.conditions import able
from tests.rooms.consoles import Console

OFFICERS = "isolde", "sefa", "quill", "brannock", "tamsin"
BATTLES = int(os.environ.get("BATTLES", "24"))
MAX_PRESSES = 12  # by one player, in one turn


def five_players(seed):
    """They press in any order, as a table does. Only a wait for the helm may lock a button."""
    chance = random.Random(seed)

    def play(look, crew):
        presses = {key: 0 for key in OFFICERS if key in crew}
        while up := [key for key in presses if is_awaited(look(), key)]:
            key = chance.choice(up)
            console = Console(look(), key, is_view=True)
            if not console.is_ready:
                assert key != "sefa", console.words["act"]
                assert "sefa" in up, console.words["act"]
                assert "manoeuvred" not in look().ships["heron"].done, console.words["act"]
                continue
            action = parse(console.command)
            presses[key] += 1
            assert presses[key] <= MAX_PRESSES, action
            assert not engine.why_not(look(), action)
            assert not action.cost(look()).slot
            yield action

    return play


def is_awaited(view, key):
    officer = view.creatures.get(key)
    return officer and able(officer) and not officer.spent.ended


def test_the_main_button_alone_wins_at_least_half_as_often_as_the_autopilot():
    seeds = [f"battle {number}" for number in range(BATTLES)]
    pressed = [Trial(sample_battle(), s, {"party": five_players(s)}).fight() for s in seeds]
    flown = [Trial(sample_battle(), s).fight() for s in seeds]
    wins, par = (sum(result.winner == "party" for result in some) for some in (pressed, flown))
    print(f"Of {BATTLES}, the main button wins {wins} and the autopilot {par}.")
    # A few fights between crippled ships are still going on at a trial's last round.
    assert sum(result.rounds < MOST_ROUNDS for result in pressed) >= 0.9 * BATTLES
    assert wins >= par / 2 > 0
