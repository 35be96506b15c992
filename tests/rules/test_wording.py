"""The log, as a player reads it."""

import pytest

from combat.content.sample import sample_battle
from combat.rules import engine
from combat.rules.actions import parse
from combat.rules.log import plain, told
from combat.rules.questions import Sender, Table
from tests.rooms.consoles import fight, play


def lines(state, op, side="party", **fields):
    """Every die shows 10, or its highest face."""
    action, die = parse({"op": op, **fields}), lambda sides: min(10, sides)
    log = engine.run(state, "command", action, Sender(gm=True), Table(), die).log
    entries = filter(None, (told(entry, frozenset({side})) for entry in log))
    texts = [
        text
        for entry in entries
        for text in (entry.text, *(t for row in entry.rows for t in (row.text, row.sources)))
    ]
    return [plain(text) for text in texts if text]


@pytest.mark.parametrize(
    ("fields", "line"),
    [
        ({"target": "heron.wheel", "number": "hp"}, "the HP of Heron’s Wheel to 3"),
        ({"target": "heron", "number": "fish"}, "Heron’s Glyph Fish to 3"),
        ({"target": "sefa", "number": "dex"}, "Sefa’s Dexterity to 3"),
        ({"target": "sefa", "number": "slots", "level": 2}, "Sefa’s 2nd-level slots to 3"),
    ],
)
def test_a_typed_number_is_named_as_the_game_names_it(fields, line):
    assert lines(sample_battle(), "set-number", value=3, **fields) == [f"The GM sets {line}"]


@pytest.mark.parametrize(("dc", "outcome"), [(10, "saved"), (11, "failed")])
def test_each_save_says_how_it_went(dc, outcome):
    power = {"name": "", "save": {"ability": "dex", "dc": dc}}
    said = lines(sample_battle(), "inflict", targets=["brannock"], power=power)
    assert said == ["The GM calls for Dexterity saves", f"DC {dc}: {outcome}"]


def test_a_death_save_gives_the_tally_to_its_own_side_alone():
    state = play(play(fight(), "set-number", target="tamsin", number="hp", value=0), "next-turn")
    assert "1 made, 0 failed" in lines(state, "next-turn")
    assert "1 made, 0 failed" not in lines(state, "next-turn", side="pirates")


def test_the_spokes_name_who_is_on_them():
    said = lines(sample_battle(), "link-spokes", actor="isolde", targets=["isolde", "quill"])
    assert said == ["Isolde links the Spokes to Isolde, Quill"]


@pytest.mark.parametrize(
    ("kind", "ending"),
    [
        ("slashing", ["Heron’s hull takes 5 (400 → 395)", "Resistance: halved (10 → 5)"]),
        ("poison", ["Heron’s hull takes 0 (400 → 400)", "Immunity (10 → 0)"]),
        ("fire", ["fire", "Heron’s hull takes 10 (400 → 390)"]),
    ],
)
def test_damage_that_differs_from_its_roll_says_why(kind, ending):
    power = {"name": "", "damage": [{"roll": {"bonus": 10}, "type": kind}]}
    assert lines(sample_battle(), "inflict", targets=["heron"], power=power)[-2:] == ending


def test_a_mended_hull_no_longer_fights_on_as_a_wreck():
    state = play(fight(), "set-number", target="grudge", number="hp", value=0)
    state = play(state, "set-fate", target="grudge", fate="fights on")
    assert play(state, "set-number", target="grudge", number="hp", value=0).ships["grudge"].fate
    assert not play(state, "set-number", target="grudge", number="hp", value=9).ships["grudge"].fate
