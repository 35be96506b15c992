"""What holds for every command and every rule."""

import random
import re
from pathlib import Path

import msgspec
import pytest

from combat.content.rulebook import chapters
from combat.rules import engine
from combat.rules.actions import ACTIONS
from combat.rules.actions.base import Deed
from combat.rules.errors import Refusal
from combat.rules.questions import Sender
from tests.rules.game import command
from tests.rules.skirmish import skirmish


def any_command(rng, state):
    actor = rng.choice(
        [c for c in state.creatures.values() if c.place.ship and state.turn_of(c) == state.turn]
        or [state.creatures["captain"]]
    )
    kind = rng.choice(
        [
            k
            for k in ACTIONS.values()
            if issubclass(k, Deed) and getattr(k, "post", None) in (None, actor.post)
        ]
    )
    lists = {
        field.name for field in msgspec.structs.fields(kind) if field.name in ("targets", "riders")
    }
    picks = {
        name: rng.choice(list(values))
        for name, values in kind.choices(state, actor).items()
        if values
    }
    return command(
        kind.slug(), actor.id, **{name: [v] if name in lists else v for name, v in picks.items()}
    )


@pytest.mark.parametrize("seed", range(4))
def test_no_command_touches_the_state_it_was_given_and_a_refused_one_rolls_nothing(seed):
    rng, game, played, refused = random.Random(seed), skirmish(30), 0, 0
    for number in range(300):
        before, stored, rolled = game.state, msgspec.msgpack.encode(game.state), []

        def dice(sides, rolled=rolled):
            rolled.append(sides)
            return rng.randint(1, sides)

        try:
            action = any_command(rng, before) if number % 15 else command("next-turn")
            sender = Sender(seats=frozenset(before.creatures), automatic=True)
            game.state = engine.run(before, str(number), action, sender, game.table, dice).state
            played += 1
        except Refusal:
            assert rolled == []
            refused += 1
        assert msgspec.msgpack.encode(before) == stored
    assert min(played, refused) > 50


def test_every_rule_has_a_marked_test():
    files = Path(__file__).parents[1].rglob("test_*.py")
    marks = " ".join(
        mark
        for file in files
        for mark in re.findall(r"mark\.rule\(([^)]*)\)", file.read_text("utf-8"))
    )
    slugs = [rule.slug for chapter in chapters() for rule in chapter.rules]
    assert [slug for slug in slugs if f'"{slug}"' not in marks] == []
