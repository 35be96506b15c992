import random
from contextlib import suppress

import pytest

from combat.rules.dice_text import read, read_damage, read_roll
from combat.rules.errors import Refusal
from combat.rules.terms import Damage, Roll


def rolled(text, *faces):
    left = list(faces)
    result = read(text).roll(lambda sides: left.pop(0))
    assert not left
    return result


@pytest.mark.parametrize(
    ("text", "reading", "faces", "total"),
    [
        ("/r d20+5", "1d20 + 5", [12], 17),
        ("  /ROLL 2 D 6 - 1 ", "2d6 − 1", [3, 4], 6),
        ("!r d%", "1d100", [73], 73),
        ("/r1d4", "1d4", [2], 2),
        ("/r 2d20kh1", "2d20kh1", [4, 15], 15),
        ("/r 2d20kl", "2d20kl1", [4, 15], 4),
        ("/r 4d6k3", "4d6kh3", [1, 5, 3, 6], 14),
        ("/r 4d6dl1", "4d6kh3", [2, 2, 3, 6], 11),
        ("/r 4d6d1", "4d6kh3", [2, 2, 3, 6], 11),
        ("/r 4d6 dh1", "4d6kl3", [2, 2, 3, 6], 7),
        ("/r d20+5 adv", "2d20kh1 + 5", [4, 15], 20),
        ("/r 1d20dis+5", "2d20kl1 + 5", [4, 15], 9),
        ("/r d20+d4 with advantage", "2d20kh1 + 1d4", [4, 15, 2], 17),
        ("/r d20 adv dis", "1d20", [4], 4),
        ("/r 2d6ro1", "2d6ro1", [1, 4, 1], 5),
        ("/r 2d6ro<=2", "2d6ro<=2", [2, 3, 6], 9),
        ("/r 3d6min2", "3d6min2", [1, 2, 5], 9),
        ("/r (2d6+3)*2", "(2d6 + 3) × 2", [1, 2], 12),
        ("/r 1+2*3-4", "1 + 2 × 3 − 4", [], 3),
        ("/r 2d6/2", "2d6 ÷ 2", [3, 4], 3),
        ("/r d6+-2", "1d6 + −2", [1], -1),
        ("/r 2d6[fire] + 3 [cold]", "2d6[fire] + 3[cold]", [3, 4], 10),
    ],
)
def test_rolls(text, reading, faces, total):
    assert read(text).reading == reading
    assert rolled(text, *faces).total == total


def test_dropped_and_rerolled_dice_are_shown():
    dice = rolled("/r 3d6ro1kh2", 1, 4, 2, 6).dice
    assert [(die.face, die.kept) for die in dice] == [(1, False), (6, True), (4, True), (2, False)]


@pytest.mark.parametrize(
    "comment", ["to hit", "dex save", "kill it", "ram them", "mind blast", "take advantage of it"]
)
def test_a_trailing_comment(comment):
    for text in (f"/r d20 {comment}", f"/r d20 # {comment}", f"/r d20, {comment}"):
        assert (read(text).reading, read(text).comment) == ("1d20", comment)


def test_only_gm_rolls_are_secret():
    secret = [read(f"{word} d6").secret for word in ("/gr", "/GMroll", "/r", "/roll", "!r")]
    assert secret == [True, True, False, False, False]


@pytest.mark.parametrize("text", ["", "d20", "/rules", "/ready", "/grr", "I /r d20", "!run"])
def test_other_lines_are_not_rolls(text):
    assert read(text) is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Say what to roll"),
        ("2d6r1", "2d6ro1"),
        ("2d6r", "2d6ro1"),
        ("2d6ro<2", "ro<=2 to include it, or ro<=1"),
        ("201d6", "200 dice"),
        ("150d6 + 51d4", "200 dice"),
        ("d0", "sides"),
        ("2d6kh3", "keep 3"),
        ("2d6 adv", "single d20"),
        ("3d6!", "“!”"),
        ("2d6 x2", "“x2”"),
        ("d20 5", "“5”"),
        ("d20 d6", "“d6”"),
        ("d20 > 10", "“> 10”"),
        ("d6*1.5", "“.5”"),
        ("d20 + str", "“str”"),
        ("d6/0", "above 0"),
        ("(d6", "not closed"),
        ("(" * 500, "60 parts"),
        ("99999*99999*99999", "too large"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(f"/r {text}")


def test_any_text_is_refused_or_read_the_same_as_its_reading():
    chance = random.Random(1)
    bits = [
        *"0123456789d+-*/() []%#<=٣",
        "d6",
        "2d20",
        "kh",
        "kl",
        "dl",
        "ro",
        "min",
        "adv",
        "fire",
    ]
    understood = 0
    for _ in range(8000):
        text = "".join(chance.choices(bits, k=chance.randint(1, 7)))
        for reader in (read_roll, read_damage):
            with suppress(Refusal):
                reader(text)
        try:
            expression = read(f"/r {text}")
        except Refusal:
            continue
        understood += 1
        assert read(f"/r {expression.reading}").term == expression.term
        assert all(die.face == die.sides for die in expression.roll(lambda sides: sides).dice)
    assert understood > 500


def test_form_dice():
    assert read_roll("3d10 + 2") == Roll(3, 10, 2)
    assert read_roll(" D8−1") == Roll(1, 8, -1)
    assert read_roll("7") == Roll(bonus=7)
    for text in ("", "1d6 + 1d8", "2 - d6", "3d10 2", "201d6", "fire"):
        with pytest.raises(Refusal):
            read_roll(text)


def test_form_damage():
    both = (Damage(Roll(2, 6, 3), "fire"), Damage(Roll(1, 6), "cold"))
    assert read_damage("2d6+3 fire + 1d6 cold") == both
    assert read_damage("2d6 + 3 Fire damage plus 1d6[cold]") == both
    assert read_damage(", ".join(map(str, both))) == both
    assert read_damage(" ") == ()
    with pytest.raises(Refusal, match="“1d6” needs a damage type"):
        read_damage("2d6 fire + 1d6")
