"""Mirror matches: two of one stock ship, with the same officers."""

import random
from collections import Counter

from msgspec.structs import replace

from combat.autopilot.matchup import matchup
from combat.autopilot.trial import Trial
from combat.content.officers import PARTY
from combat.content.ships import STOCK
from tests.autopilot.random_play import at_random


def mirror(slug="heron"):
    state = matchup(STOCK[slug], STOCK[slug], feet=150)
    officers = [(c, PARTY[c.post]) for c in state.creatures.values() if c.post]
    return state.having(
        *(replace(c, sheet=s, hp=s.hp, slots=s.slots, grade=None) for c, s in officers)
    )


def winners(matches, against_chance=False):
    """How often "ours", "theirs" or nobody ("") wins. It is "theirs" that may play at random."""
    state, found = mirror(), Counter()
    for seed in range(matches):
        players = {"theirs": at_random(random.Random(seed))} if against_chance else {}
        found[Trial(state, f"mirror {seed}", players).fight().winner] += 1
    return found
