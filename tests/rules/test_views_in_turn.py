"""A view that is worked out from the one before is the view that would be built afresh."""

import random

import pytest
from msgspec.structs import replace

from combat.content.sample import sample_battle
from combat.rules.geometry.decks import layout
from combat.rules.modifiers import Charm
from combat.rules.state import Effect, Fact, Place
from combat.rules.view import seen, seen_after
from tests.rules.hidden_facts import with_secrets

AUDIENCES = [frozenset(sides) for sides in (["party"], ["pirates"], ["party", "pirates"])]


def changed_creature(state, rng):
    creature, ship = (rng.choice([*pieces.values()]) for pieces in (state.creatures, state.ships))
    deck = rng.randrange(len(ship.design.decks))
    aboard = Place(ship.id, deck, *rng.choice(sorted(layout(ship.design).decks[deck].squares)))
    changes = [{"place": aboard}] * 4 + [
        {"place": Place("", 0, rng.choice((300, 2_600, 9_000)), 0)},
        {"hp": rng.randint(0, 9)},
        {"dead": not creature.dead},
        {"hidden": not creature.hidden},
        {"revealed": not creature.revealed},
        {"side": rng.choice([*state.sides])},
        {"taken": (ship.id, "gunner")},
        {"station": "fins"},
        {"effects": (Effect(Charm("Held"), by=rng.choice([*state.creatures])),)},
    ]
    return state.having(replace(creature, **rng.choice(changes)))


def changed_ship(state, rng):
    ship = rng.choice([*state.ships.values()])
    changes = [
        ship.with_part(rng.choice([*ship.parts]), hp=rng.randint(0, 30)),
        ship.with_part("hull", hp=ship.design.hull.hp),
        replace(ship, x=rng.choice((0, 200, 2_600, 20_000))),
        replace(ship, hidden=rng.random() < 0.3),
        replace(ship, side=rng.choice([*state.sides])),
    ]
    return state.having(rng.choice(changes))


@pytest.mark.rule("sight")
@pytest.mark.parametrize("seed", range(8))
def test_it_matches_a_fresh_view(seed):
    rng, state = random.Random(seed), sample_battle()
    facts = Fact("grudge", "speed", 0, 1), Fact("morrow", "ac", 0, 1)
    state = replace(
        state, sides=state.sides | {"party": replace(state.sides["party"], facts=facts)}
    )
    state = with_secrets(state, rng) if seed % 2 else state
    for _ in range(120):
        before, state = state, rng.choice((changed_creature,) * 3 + (changed_ship,))(state, rng)
        for audience in AUDIENCES:
            quick, fresh = seen_after(before, state, audience), seen(replace(state), audience)
            assert (quick, [*quick.creatures]) == (fresh, [*fresh.creatures])


def test_what_a_step_leaves_alone_keeps_its_identity():
    state = sample_battle()
    view, after = seen(state, AUDIENCES[0]), state.having(replace(state.creatures["sefa"], hp=1))
    assert seen_after(state, after, AUDIENCES[0]).ships is view.ships
