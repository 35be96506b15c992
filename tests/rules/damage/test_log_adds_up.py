"""Every figure in the log follows from the ones before it."""

import random
import re

import pytest
from msgspec.structs import replace

from combat.rules import engine, log
from combat.rules.errors import Refusal
from combat.rules.modifiers import Modifier
from combat.rules.sheets import Area, Defence, Power, Save
from combat.rules.ships.manoeuvres import FULL_DEFENCE, FULL_OFFENCE
from combat.rules.terms import Roll
from tests.rules.game import GM, command
from tests.rules.skirmish import hurts, skirmish

pytestmark = pytest.mark.rule("damage-order")

KINDS = ("fire", "poison", "slashing")
TAKES = re.compile(r"(.+) takes (\d+) \((\d+) → (\d+)\)")


def results(game, side=None):
    entries = (log.told(entry, side and frozenset({side})) for entry in game.log)
    rows = (row for entry in entries for row in entry.rows if row.label == "Result")
    return [(log.plain(row.text), log.plain(row.sources)) for row in rows]


def test_a_fortified_hull_says_where_the_rest_went_to_those_who_know_its_hp():
    game = (
        skirmish().set("theirs", "temporary", 20).shoot("theirs", "d20: 15; 3d10: 9 9 9; d100: 99")
    )
    assert results(game) == [("Theirs’s hull takes 27 (400 → 393)", "Temporary HP take 20")]
    assert results(game, "us") == [("Theirs’s hull takes 27", "")]


@pytest.mark.rule("ram")
def test_a_fitted_ram_says_that_it_halved_the_recoil():
    game = skirmish(20, hull={"ram": True, "tonnage": 39})
    game.do("ram", "pilot", "d20: 15; d100: 99", target="theirs")
    assert results(game)[1] == (
        "Ours’s hull takes 19 (400 → 381)",
        "A fitted ram: halved (39 → 19)",
    )


@pytest.mark.rule("ram")
def test_a_rams_impact_is_the_helmsmans_doing():
    game = skirmish(20).add("thug", "them", ("theirs", 0, 15, 3), hp=5)
    game.do("ram", "pilot", "d20: 15; d100: 99; 4d6: 3 3 3 3; d20: 1", target="theirs")
    assert (game["thug"].dead, game["pilot"].dealt) == (True, 160 + 12)


def test_each_step_is_given_in_order():
    defences = (
        Defence("resistance", "fire"),
        Defence("vulnerability", "cold"),
        Defence("immunity", "acid"),
    )
    damage = (*hurts(0, 6, "fire", 14), *hurts(0, 6, "cold", 6), *hurts(0, 6, "acid", 4))
    power = Power("Blast", save=Save("dex", 5, half=True), damage=damage)
    game = skirmish().sheet("gunner", defences=defences).edit("gunner", temporary=4)
    [(result, why)] = results(game.do("inflict", dice="d20: 10", targets=["gunner"], power=power))
    assert result == "gunner takes 9 (40 → 35)"
    assert why.split(" · ") == [
        "Saved: halved (24 → 12)",
        "Immunity (12 → 10)",
        "Resistance: fire halved (10 → 6)",
        "Vulnerability: cold doubled (6 → 9)",
        "Temporary HP take 4",
    ]


@pytest.mark.rule("helm-link")
def test_a_ship_rolls_a_save_that_has_no_damage():
    game = skirmish().do(
        "inflict", dice="d20: 11", targets=["ours"], power=Power("", save=Save("dex", 13))
    )
    [row] = game.log[0].rows
    assert (row.total, log.plain(row.text)) == (13, "DC 13: saved")


@pytest.mark.parametrize(
    "power",
    [
        Power("", damage=hurts(0, 6, "fire", -5)),
        Power("", damage=hurts(1, 4, "fire", -5)),
        Power("", healing=Roll(bonus=-5)),
        Power("", temporary_hp=Roll(bonus=-5)),
    ],
)
def test_a_negative_amount_is_refused(power):
    skirmish().refused("can’t be negative", "inflict", targets=["gunner"], power=power)


def any_scene(rng):
    hull = {"ram": rng.random() < 0.5, "threshold": rng.choice((0, 10)), "tonnage": 13}
    game = skirmish(20, hull=hull).hire("ballista", "standard")
    game.add("bowman", "us", ("ours", 0, 15, 3)).add("thug", "them", ("theirs", 0, 15, 3))
    for key in game.state.creatures:
        ways = ("resistance", "immunity", "vulnerability")
        defences = tuple(Defence(rng.choice(ways), rng.choice(KINDS)) for _ in range(2))
        game.sheet(key, defences=defences, siege=rng.random() < 0.3)
    luck = [Modifier("bonus", on, Roll(1, 4, 1)) for on in ("attack", "save")]
    game.afflict("theirs", modifiers=rng.choice((FULL_DEFENCE, FULL_OFFENCE)).charm.modifiers)
    return game.afflict("gunner", modifiers=luck)


def any_order(rng, state):
    parts = [f"{s.id}.{station.id}" for s in state.ships.values() for station in s.design.stations]
    target = rng.choice(rng.choice(([*state.ships], parts, [*state.creatures])))
    someone, other = rng.choices([*state.creatures.values()], k=2)
    damage = sum(
        (hurts(2, 8, k, rng.randint(-6, 6)) for k in rng.sample(KINDS, rng.randint(1, 2))), ()
    )
    harm = Power("Harm", "nothing", range=500, damage=damage)
    saved = replace(harm, save=Save("dex", 12, half=True))
    forced = {"force": True}
    return rng.choice(
        [
            command("set-number", target=target, number="temporary", value=rng.randint(1, 20)),
            command("inflict", targets=[target], power=rng.choice((harm, saved))),
            command("inflict", targets=[other.id], power=Power("", healing=Roll(4, 8, -6))),
            command("use", someone.id, power=replace(harm, to_hit=9), targets=[target], **forced),
            command(
                "use",
                someone.id,
                power=replace(saved, area=Area("sphere", 10)),
                at=other.place,
                **forced,
            ),
            command("fire", "gunner", weapon="ballista", target=target, **forced),
            command(rng.choice(("full-offence", "full-defence")), "pilot", **forced),
        ]
    )


def check_roll(row):
    rolled = sum(die.face for die in row.dice if die.kept) + row.bonus
    why = log.plain(row.sources)
    assert row.total > rolled if why == "Never less than 0" else row.total == rolled
    if row.note.endswith("d20"):
        assert (
            sum(
                int(n.replace("−", "-")) for n in re.findall(r"[+−] ?\d+\b", why.replace("+ ", "+"))
            )
            == row.bonus
        )


def check_wound(row, sources):
    """`sources` are the figures that it could start from. Gives its reasons."""
    _, taken, before, after = TAKES.fullmatch(log.plain(row.text)).groups()
    why = log.plain(row.sources)
    figures = [*re.findall(r"\d+(?= →)|(?<=→ )\d+", why), taken]
    assert int(figures[0]) in sources
    assert figures[1:-1:2] == figures[2::2]
    absorbed = sum(map(int, re.findall(r"Temporary HP take (\d+)", why)))
    assert int(after) == max(0, int(before) - int(taken) + absorbed)
    return {re.split(r":| \(| take", reason)[0] for reason in why.split(" · ")}


def check_log(entries):
    reasons, rolled, taken = set(), 0, 0
    for row in (row for entry in entries for row in entry.rows):
        if row.total is not None:
            if row.note != "tonnage × speed":
                check_roll(row)
            rolled = rolled if row.note.endswith("d20") else row.total
        elif wound := TAKES.fullmatch(log.plain(row.text)):
            reasons |= check_wound(row, {taken if row.label == "Hull table" else rolled})
            taken = int(wound[2])
        elif healed := re.search(r"is healed \((\d+) → (\d+)\)", log.plain(row.text)):
            gain = int(healed[2]) - int(healed[1])
            assert gain < rolled if row.sources else gain == rolled
    return reasons


def test_every_figure_adds_up_in_random_play():
    reasons = set()
    for seed in range(12):
        rng = random.Random(seed)
        game = any_scene(rng)
        game.play("ram", "pilot", 20, target="theirs")
        reasons |= check_log(game.log)
        for step in range(60):
            try:
                order = any_order(rng, game.state)
                outcome = engine.run(
                    game.state, f"s{step}", order, GM, game.table, lambda n, r=rng: r.randint(1, n)
                )
            except Refusal:
                continue
            game.state = outcome.state
            reasons |= check_log(outcome.log)
    assert reasons >= {
        "Saved", "Immunity", "Resistance", "Vulnerability", "Siege Monster", "Full offence",
        "Full defence", "A fitted ram", "The hull’s damage", "Temporary HP",
    }  # fmt: skip
