"""A preview's odds are those of really playing the action, over every way the dice can fall."""

import itertools
import random
from math import prod

import pytest

from combat.rules import engine
from combat.rules.modifiers import Modifier
from combat.rules.terms import Roll
from tests.rules.game import GM, command
from tests.rules.skirmish import skirmish

ACTS = [
    ("offensive", "pilot", {}),
    ("barrel-roll", "pilot", {}),
    ("patch", "mechanic", {"station": "fins"}),
    ("target-lock", "navigator", {"target": "theirs"}),
    ("fire", "gunner", {"weapon": "ballista", "target": "theirs"}),
    ("overload", "gunner", {"weapon": "ballista", "target": "their-captain"}),
    ("use", "captain", {"power": "Bow", "targets": ["their-gunner"]}),
    ("grapple", "navigator", {"target": "thug"}),
]


def scene(rng, actor):
    game = skirmish(rng.choice((20, 200)), open_numbers=True, hull={"ac": rng.randint(5, 28)})
    game.add("thug", "them", ("ours", 0, 4, 5)).set("ours.fins", "hp", rng.choice((25, 12)))
    game.set("theirs", "hp", rng.choice((400, 200))).sheet(actor, proficiency=rng.randint(0, 9))
    if rng.random() < 0.5:
        game.afflict("theirs", modifiers=[Modifier("weak spot")])
    if rng.random() < 0.5:
        game.afflict(actor, modifiers=[Modifier("advantage", on) for on in ("check", "attack")])
    elif actor in ("mechanic", "captain"):
        game.do("add-bonus", actor, amount=Roll(1, 4))
    return game.armed() if actor in ("gunner", "captain") else game


def share_of_successes(game, action, dice):
    def succeeds(faces):
        left = iter(faces)
        outcome = engine.run(
            game.state, "c", action, GM, game.table, lambda sides: next(left, sides)
        )
        return next(entry.success for entry in outcome.log if entry.verdict)

    falls = list(itertools.product(*(range(1, sides + 1) for sides in dice)))
    return sum(map(succeeds, falls)) / len(falls)


@pytest.mark.parametrize(("op", "actor", "inputs"), ACTS)
def test_the_chance_is_the_share_of_all_falls_of_the_dice(op, actor, inputs):
    rng, checked = random.Random(op), 0
    while checked < 2:
        game = scene(rng, actor)
        preview = game.preview(op, actor, **inputs)
        dice = preview.d20.dice + (20,) * (op in ("barrel-roll", "target-lock", "grapple"))
        if preview.sure and prod(dice) <= 400:
            assert preview.chance == pytest.approx(
                share_of_successes(game, command(op, actor, **inputs), dice)
            )
            checked += 1


def test_odds_against_an_officer_who_is_out_of_sight_are_marked_as_a_guess():
    game = skirmish(open_numbers=True)
    assert not game.preview("target-lock", "navigator", target="theirs").sure
    assert game.preview("scan", "navigator", target="theirs").sure
