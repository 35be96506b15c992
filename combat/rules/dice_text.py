"""Dice as people type them: roll commands in chat, and dice or damage in a form."""

import re
from math import floor
from typing import cast

from msgspec import ValidationError, convert

from combat.rules.dice_grammar import SIGNS, SPELLING, Grammar
from combat.rules.dice_terms import Die, Roller, Term
from combat.rules.errors import Refusal, require
from combat.rules.terms import DAMAGE_TYPES, MOST_DICE, Damage, DamageType, Record, Roll

MOST_CHARACTERS = 2000

COMMAND = re.compile(r"(?:/(gmroll|gr)|[/!](?:roll|r))(?:(?![a-z])|(?=d[\d%]))", SPELLING)
# The long words count only at the end, so that "take advantage of it" stays a comment.
EDGE = re.compile(
    r"(?<![^\s\d])(?:with )?(adv|dis)(?:(?![^\s+-])|(?:antage|advantage|adv)$)", SPELLING
)
# What follows a roll and looks like more of it is a mistake, not a comment.
MORE_DICE = re.compile(r"[^\s,:;]| (?:[\d!<>=%^)\[{]|\.\d|(?:d|x|e|rr|ma|max|cs|cf) ?\d)", SPELLING)
PART = re.compile(r"([-+−–]?) ?(?:(?:(\d+) ?)?d ?(\d+|%)|(\d+)) ?", SPELLING)


class Result(Record, frozen=True):
    dice: tuple[Die, ...]
    total: int


class Expression(Record, frozen=True):
    term: Term
    secret: bool = False
    comment: str = ""

    @property
    def reading(self) -> str:
        """How the roll was understood, to show beside its result."""
        return str(self.term)

    def roll(self, die: Roller) -> Result:
        """Rolls it with `die(sides)`. Only the total is rounded, and downwards."""
        rolled: list[Die] = []
        total = self.term.total(die, rolled)
        return Result(tuple(rolled), floor(total))


def read(text: str) -> Expression | None:
    """The roll that a chat line asks for, or None if the line isn't a roll command."""
    command = COMMAND.match(text := text.strip())
    if not command:
        return None
    typed, _, remark = _tidy(text[command.end() :]).partition("#")
    edges = {word.lower() for word in EDGE.findall(typed.strip())}
    edge = ("adv" in edges) - ("dis" in edges)
    grammar = Grammar(_tidy(EDGE.sub("", typed.strip())), edge)
    require(grammar.rest, f"Say what to roll, as in {command[0]} d20 + 5.")
    term = grammar.sum()
    require(
        not MORE_DICE.match(grammar.rest),
        f"“{grammar.rest.strip()[:20]}” wasn’t understood after {term}. "
        "Join dice with + or −, and put # before a comment.",
    )
    require(not grammar.edge, "adv and dis need a single d20, as in d20 + 5 adv.")
    return Expression(term, bool(command[1]), _tidy(f"{grammar.rest.lstrip(',:;')} {remark}"))


def read_roll(text: str) -> Roll:
    """One kind of dice and a flat bonus, such as "3d10 + 2"."""
    text = _tidy(text)
    advice = f"“{text[:40]}” isn’t dice of one kind plus a number, such as 3d10 + 2."
    require(text, "Give some dice or a number, such as 3d10 + 2.")
    count = bonus = at = 0
    kinds = set()
    while at < len(text):
        part = PART.match(text, at)
        if not part or (at and not part[1]):
            raise Refusal(advice)
        sign = -1 if SIGNS.get(part[1]) == "−" else 1
        if part[3]:
            count += int(part[2] or 1)
            kinds.add(int(part[3].replace("%", "100")))
            require(sign > 0 and len(kinds) == 1, advice)
        else:
            bonus += sign * int(part[4])
        at = part.end()
    try:
        return convert({"count": count, "sides": min(kinds, default=6), "bonus": bonus}, Roll)
    except ValidationError:
        raise Refusal(
            f"A roll can have at most {MOST_DICE} dice, of 1 to 1,000 sides, and a bonus of 10,000."
        ) from None


def read_damage(text: str) -> tuple[Damage, ...]:
    """Rolls that each end in their type, such as "2d6+3 fire + 1d6 cold". Blank is no damage."""
    plain = _tidy(re.sub(r"[\[\]]|\bdamage\b", " ", text.lower()))
    *parts, rest = re.split(f"({'|'.join(DAMAGE_TYPES)})", plain)
    require(
        not rest.strip(" ."),
        f"“{rest.strip(' +,')[:40]}” needs a damage type, as in 2d6 + 3 fire. "
        f"The types are {', '.join(DAMAGE_TYPES)}.",
    )
    damage = tuple(
        Damage(read_roll(re.sub(r"^ ?,? ?(?:plus|and)?", "", dice)), cast(DamageType, kind))
        for dice, kind in zip(parts[::2], parts[1::2], strict=True)
    )
    dice = sum(part.roll.count for part in damage)
    require(dice <= MOST_DICE, f"A roll can have at most {MOST_DICE} dice.")
    return damage


def _tidy(text: str) -> str:
    require(len(text) <= MOST_CHARACTERS, f"A roll can be at most {MOST_CHARACTERS:,} characters.")
    return " ".join(text.split())
