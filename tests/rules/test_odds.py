"""A preview's odds are those of really playing the action, over every way the dice can fall."""

import itertools
import random
from math import ceil, floor, prod, sin

import icepool
import pytest

from combat.rules import dice_sums, engine, odds
from combat.rules.modifiers import Charm, Modifier
from combat.rules.rolls import D20
from combat.rules.state import Effect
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


def with_dice(*dice, flat=0, edge=0):
    bonuses = [("Bonus", Roll(*roll)) for roll in dice] + [("Flat", Roll(bonus=flat))]
    return D20("Roll", None, fixed=bonuses, edges={"Edge": edge})


@pytest.mark.parametrize("seed", range(12))
def test_the_odds_with_bonus_dice_are_those_of_listing_every_total(seed):
    rng = random.Random(seed)
    rolls, totals = [], []
    for _ in range(2):
        dice = [(rng.randint(1, 5), rng.choice((1, 2, 4, 7, 20))) for _ in range(rng.randrange(3))]
        flat, edge = rng.randint(-9, 9), rng.randint(0, 1)
        rolls.append(with_dice(*dice, flat=flat, edge=edge))
        die = icepool.d20.highest(1 + edge) + flat
        totals.append(sum((count @ icepool.d(sides) for count, sides in dice), die))
    assert odds.to_win(*rolls) == pytest.approx((totals[0] > totals[1]).probability(True), abs=1e-9)
    for dc in range(-10, totals[0].max_outcome() + 3):
        expected = totals[0].probability(">=", dc)
        assert odds.to_meet(rolls[0], dc) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(
    "dice", [[(100, 100)], [(200, 1000)], [(3, 1000)], [(200, 2), (1, 1000)], [(2, 999), (9, 7)]]
)
def test_any_dice_take_a_short_sum(dice, monkeypatch):
    sines = []
    monkeypatch.setattr(dice_sums, "sin", lambda angle: sines.append(angle) or sin(angle))
    roll = with_dice(*dice)
    mean = 10.5 + sum(count * (sides + 1) / 2 for count, sides in dice)
    above, at_least = odds.to_meet(roll, floor(mean) + 1), odds.to_meet(roll, ceil(mean))
    assert above + at_least == pytest.approx(1)  # the totals are symmetrical
    assert 0.49 < odds.to_win(roll, roll) < 0.5
    assert 0 < len(sines) < 100_000


def test_a_spell_that_adds_100d100_to_attacks_misses_only_on_a_1():
    stored = Effect(Charm("Luck", (Modifier("bonus", "attack", Roll(100, 100)),)))
    game = skirmish().edit("captain", effects=(stored,))  # it is too big to be typed in now
    preview = game.preview("use", "captain", power="Bow", targets=["theirs"])
    assert preview.chance == pytest.approx(0.95)
