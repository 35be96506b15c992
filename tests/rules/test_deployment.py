import itertools
import random

import pytest

from combat.content.creatures import CREATURES
from combat.content.ships import STOCK
from combat.rules import targets
from combat.rules.moving import deployment, muster, sailing
from combat.rules.ships import posts
from combat.rules.state import Battle, Side
from combat.rules.terms import POSTS

SIDES = ("party", "pirates", "customs")


@pytest.mark.rule("movement")
@pytest.mark.parametrize("seed", range(12))
def test_nothing_overlaps_and_nobody_starts_inside_the_gap(seed):
    rng, new_id = random.Random(seed), (f"p{n}" for n in itertools.count()).__next__
    designs, feet = rng.sample(list(STOCK.values()), 5), rng.choice((5, 60, 1000))
    ships = [muster.launch(d, new_id(), d.name, rng.choice(SIDES)) for d in designs]
    sheets = rng.choices(list(CREATURES.values()), k=25)
    flock = [muster.enlist(new_id(), sheet, rng.choice(SIDES)) for sheet in sheets]
    empty = Battle({side: Side(side, side) for side in SIDES})
    state = deployment.deploy(empty, ships, flock, feet, new_id)

    pieces = [state.piece(piece.id) for piece in (*ships, *flock)]
    assert all(sailing.fits(state, piece) for piece in pieces)
    for a, b in itertools.combinations(pieces, 2):
        gap = targets.distance(state, targets.of(state, a), targets.of(state, b))
        assert gap >= (feet if (a.side == "party") != (b.side == "party") else 5)
    assert all(posts.officer(state, s, post) for s in state.ships.values() for post in POSTS)
