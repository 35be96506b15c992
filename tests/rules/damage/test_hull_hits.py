import itertools

import pytest
from msgspec.structs import replace

from combat.rules.sheets import Defence
from tests.rules.skirmish import BOW, hurts, skirmish

pytestmark = pytest.mark.rule("hull-hits")

COLUMNS = ("theirs.core", "theirs.helm", "theirs.wheel", "theirs.cannon", "their-captain", None)
ROWS = {  # by the highest and lowest hull HP of 400
    (394, 301): (None, (1, 5), (6, 15), (16, 20), (21, 25), (26, 100)),
    (300, 201): (None, (1, 15), (16, 30), (31, 40), (41, 50), (51, 100)),
    (200, 101): ((1, 5), (6, 25), (26, 45), (46, 60), (61, 75), (76, 100)),
    (100, 1): ((1, 10), (11, 30), (31, 55), (56, 75), (76, 95), (96, 100)),
    (0,): ((1, 15), (16, 35), (36, 60), (61, 80), (81, 100), None),
}
CELLS = [
    (hps, span, struck)
    for hps, row in ROWS.items()
    for span, struck in zip(row, COLUMNS, strict=True)
    if span
]


def losses(game, d100, pick="", damage="1 2 3"):
    """What loses HP, besides the hull, to a hit."""
    keys = [*game.state.creatures, *(f"theirs.{s.id}" for s in game["theirs"].design.stations)]
    before = {key: game.hp(key) for key in keys}
    game.shoot("theirs", f"d20: 15; 3d10: {damage}; d100: {d100}; {pick}")
    return {key: hp - game.hp(key) for key, hp in before.items() if hp != game.hp(key)}


@pytest.mark.parametrize(("hps", "span", "struck"), CELLS)
def test_both_ends_of_each_cell_on_the_row_for_the_hp_after_the_hit(hps, span, struck):
    for hp, d100 in itertools.product(hps, span):
        game = skirmish().set("theirs", "hp", hp + 6)
        pick = "d5: 1" if struck == "their-captain" else ""
        assert losses(game, d100, pick) == ({struck: 3} if struck else {})


@pytest.mark.parametrize(
    ("wrecks", "d100", "struck"),
    [
        (["cannon"], 46, "their-gunner"),
        (["wheel"], 26, "theirs.helm"),
        (["wheel", "helm"], 26, "their-gunner"),
        (["core"], 1, "their-gunner"),
    ],
)
def test_a_wrecked_station_counts_as_absent(wrecks, d100, struck):
    game = skirmish().set("theirs", "hp", 200).set("theirs", "charges", 0)
    for station in wrecks:
        game.set(f"theirs.{station}", "hp", 0)
    assert losses(game, d100, "d5: 5" if struck == "their-gunner" else "") == {struck: 3}


def test_anyone_living_aboard_can_be_picked_in_roster_order():
    game = skirmish().put("captain", "theirs", 0, 9, 4).set("their-gunner", "exhaustion", 6)
    assert losses(game, 21, "d5: 1") == {"captain": 3}


def test_half_is_taken_before_temporary_hp_and_before_the_hull_stops_at_0():
    game = skirmish().set("theirs", "hp", 1).set("theirs", "temporary", 10)
    assert losses(game, 36, damage="7 7 7") == {"theirs.wheel": 10}


def test_a_manoeuvre_counts_once():
    game = skirmish().do("full-offence", "pilot", "d20: 20")
    assert losses(game, 6, damage="3 4 4") == {"theirs.wheel": 11}


def test_a_stations_resistance_does_not_apply_again_but_a_creatures_does():
    game = skirmish().steady().sheet("their-captain", defences=(Defence("resistance", "piercing"),))
    game.do("use", "gunner", "d20: 15; d8: 8; d100: 6", power="Bow", targets=["theirs"])
    game.do("use", "gunner", "d20: 15; d8: 8; d100: 21; d5: 1", power="Bow", targets=["theirs"])
    assert (game.hp("theirs.wheel"), game.hp("their-captain")) == (48, 39)


def test_each_type_is_halved_alone():
    game = skirmish().do("empower", "mechanic", "d20: 2", weapon="ballista")
    assert losses(game, 6, damage="1 1 1") == {"theirs.wheel": 1 + 3}


def test_nothing_is_rolled_for_a_hit_that_the_threshold_or_an_immunity_stops():
    game = skirmish(hull={"threshold": 7}).shoot("theirs", "d20: 15; 3d10: 1 2 3")
    venom = replace(BOW, damage=hurts(0, 6, "poison", 20))
    game.do("use", "captain", "d20: 15", power=venom, targets=["theirs"])
    assert game.hp("theirs") == 400
