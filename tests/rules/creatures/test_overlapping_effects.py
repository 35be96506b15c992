"""Effects of one name don't add up: the strongest applies, but each runs and ends by itself."""

import random

import pytest

from combat.rules import conditions, targets
from combat.rules.modifiers import Charm, Modifier
from combat.rules.sheets import Power
from combat.rules.terms import Roll
from tests.rules.skirmish import skirmish

pytestmark = pytest.mark.rule("durations")

WIN = "d20: 11; d20: 10"
BLESS = Charm("Bless", (Modifier("bonus", "attack", Roll(1, 4)),), rounds=10, concentration=True)
HOLD = Charm("Hold person", conditions=("paralyzed",), rounds=10, concentration=True)


def cast(game, caster, charm, target):
    return game.do(
        "use", caster, power=Power(charm.name, "action", range=60, charm=charm), targets=[target]
    )


def flat(change, amount, on=None):
    return [Modifier(change, on, Roll(bonus=amount))]


def ac(game, key):
    return targets.find(game.state, key).ac


def bonuses(game, actor="gunner"):
    return game.preview("use", actor, power="Bow", targets=["theirs"]).d20.bonuses[1:]


def test_two_bless_one_and_it_counts_once_until_both_stop():
    game = cast(cast(skirmish(), "captain", BLESS, "gunner"), "navigator", BLESS, "gunner")
    assert bonuses(game) == [("Bless", Roll(1, 4))]
    assert bonuses(game.do("drop-concentration", "navigator")) == [("Bless", Roll(1, 4))]
    assert bonuses(game.do("drop-concentration", "captain")) == []


@pytest.mark.parametrize("order", [("captain", "navigator"), ("navigator", "captain")])
def test_two_hold_one_and_it_is_held_until_both_stop(order):
    game = cast(cast(skirmish(), "captain", HOLD, "gunner"), "navigator", HOLD, "gunner")
    assert not conditions.able(game.do("drop-concentration", order[0])["gunner"])
    assert conditions.able(game.do("drop-concentration", order[1])["gunner"])


def test_two_grapple_one_and_one_lets_go():
    game = skirmish().add("thug", "them", ("ours", 0, 9, 4))
    for key, x in (("gunner", 9), ("captain", 8)):
        game.put(key, "ours", 0, x, 3).do("grapple", key, WIN, target="thug")
    assert conditions.sources(game.do("let-go", "captain")["thug"], "grappled") == ["gunner"]
    assert conditions.speed(game.do("let-go", "gunner")["thug"]) == 30


def test_the_weaker_takes_over_when_the_stronger_runs_out():
    game = skirmish().afflict("gunner", modifiers=flat("ac", 5), name="Ward", rounds=1)
    game.afflict("gunner", modifiers=flat("ac", 2), name="ward", rounds=2)
    assert [ac(game, "gunner"), *(ac(game.turn_to("ours"), "gunner") for _ in "12")] == [19, 16, 14]


def test_the_strongest_penalty_is_the_greatest():
    game = skirmish()
    for feet in (-20, -10):
        game.afflict("gunner", modifiers=flat("speed", feet), name="Slowed")
        game.afflict("ours", modifiers=flat("speed", feet), name="Slowed")
    assert (conditions.speed(game["gunner"]), game.speed()) == (10, 20)


def test_extra_damage_of_one_name_is_added_once():
    game = skirmish().steady()
    for amount in (3, 7, 5):
        game.afflict("gunner", modifiers=flat("extra damage", amount), name="Hex")
    attack = game.preview("use", "gunner", power="Bow", targets=["theirs"]).attack
    assert [str(part) for part in attack.damage] == ["1d8 piercing", "7 piercing"]


def test_one_name_on_a_creature_and_on_its_ship_counts_once():
    game = skirmish().afflict("gunner", modifiers=flat("bonus", 1, "attack"), name="Luck")
    game.afflict("ours", modifiers=flat("bonus", 3, "attack"), name="Luck")
    assert bonuses(game) == [("Luck", Roll(bonus=3))]


def test_one_roll_uses_up_all_that_wait_for_it():
    game = skirmish().steady()
    for amount in (4, 2):
        game.afflict("gunner", modifiers=flat("bonus", amount, "attack"), once=True)
    game.do("use", "gunner", "d20: 2", power="Bow", targets=["theirs"])
    assert (game.totals("Attack"), game.effects("gunner")) == ([11], set())


def test_doing_the_same_again_only_renews_it():
    game = skirmish().do("encourage", "captain", targets=["gunner"]).turn_to("ours")
    assert len(game.do("encourage", "captain", targets=["gunner"])["gunner"].effects) == 1


def test_the_gms_latest_ruling_stands():
    game = skirmish().do("overrule", target="gunner", advantage=2)
    assert game.do("overrule", target="gunner", advantage=-1).shot().edge == -1


@pytest.mark.parametrize("seed", range(5))
def test_whatever_is_added_ended_or_runs_out_the_strongest_that_is_left_applies(seed):
    rng, game, left, ids = random.Random(seed), skirmish(), {}, []
    for _ in range(40):
        if (move := rng.random()) < 0.55:
            name, amount, rounds = rng.choice("AB"), rng.randint(1, 9), rng.randint(1, 3)
            game.afflict("gunner", modifiers=flat("ac", amount), name=name, rounds=rounds)
            ids.append(game["gunner"].effects[-1].id)
            left[ids[-1]] = name, amount, rounds
        elif move < 0.8 and left:
            left.pop(key := rng.choice(list(left)))
            game.do("end-effect", target="gunner", effect=key)
        else:
            game.turn_to("ours")
            left = {key: (name, n, r - 1) for key, (name, n, r) in left.items() if r > 1}
        best = (max((n for name, n, _ in left.values() if name == one), default=0) for one in "AB")
        assert ac(game, "gunner") == 14 + sum(best)
    assert len(set(ids)) == len(ids)
