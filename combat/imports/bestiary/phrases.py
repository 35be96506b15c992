"""The stock phrases of a stat block: dice, distances, areas and saves.

Everything here takes text that `plain` has tidied. No pattern has an unbounded repeat that can
fail after it, so the time taken is linear in the text.
"""

import re
from typing import cast

from msgspec.structs import replace

from combat.rules.dice_text import read_roll
from combat.rules.sheets import Area, AreaShape
from combat.rules.terms import (
    ABILITY_NAMES,
    DAMAGE_TYPES,
    Ability,
    Damage,
    DamageType,
)

TYPE = "|".join(DAMAGE_TYPES)
ABILITY = "|".join(f"{name.lower()}|{short}" for short, name in ABILITY_NAMES.items())
DICE = r"\d{0,3}d\d{1,3}(?: ?[+-] ?\d{1,3}(?:d\d{1,3})?){0,4}"
AMOUNT = rf"\b(?:\d{{1,4}} ?\( ?({DICE}) ?\)|({DICE})|(\d{{1,4}}))"
NUMBER = r"\b(\d{1,5})"
FOOT = rf"{NUMBER}[- ](?:foot|feet|ft)"

DAMAGE = re.compile(rf"{AMOUNT} (?:magical )?({TYPE})(?: or (?:{TYPE}))?(?: damage)?")
ANY_DAMAGE = re.compile(rf"\dd\d[^.;]{{0,60}}?damage|\d (?:{TYPE}) damage")
EITHER_TYPE = re.compile(rf"[\d)] (?:{TYPE}) or (?:{TYPE}) damage")
ADDED = re.compile(r"(?:\bplus|\band|\+) (?:an? (?:extra|additional) )?$")
SOMETIMES = re.compile(r" (?:if|when|while|against|for (?:each|every)|per|at the (?:start|end))\b")
SAVE = re.compile(
    rf"\bdc ?(?P<dc>\d\d?) (?P<ability>{ABILITY}) sav"
    rf"|\b(?P<ability2>{ABILITY}) sav(?:e|ing throw):? \(?dc (?P<dc2>\d\d?)\b(?! ?(?:\+|plus))"
)
WITHIN = re.compile(rf"\bwithin {FOOT}")
POINT = re.compile(rf"\bpoint\b[^.]{{0,50}}?within {FOOT}|\bup to {FOOT} away")
EVERYONE = re.compile(
    r"\b(?:each|any|every|all) (?:[a-z-]{2,15} ){0,2}(?:creature|humanoid|target|enem|object)"
    r"|(?:^|\. )creatures"
)
CHOSEN = re.compile(
    r"\b(?:each|any|all|every) (?:[a-z]{2,15} )?(?:creatures?|humanoids?|targets?)"
    r" of [^.]{1,40}? choice|\beach enemy\b"
)
OBJECTS = re.compile(r"\bobjects?\b[^.]{0,100}?\btakes? (?:the|this|that) (?:same )?damage")
WIDE = re.compile(rf"{FOOT}[- ]wide")
AREAS: tuple[tuple[AreaShape, re.Pattern[str]], ...] = (
    ("cone", re.compile(rf"{FOOT}(?:[- ]long)? cone")),
    ("cube", re.compile(rf"{FOOT} (?:cube|square)")),
    ("line", re.compile(rf"{FOOT}(?: line|[- ]long\b(?=.{{0,30}}(?:line|wide)))")),
    ("sphere", re.compile(rf"{FOOT}[- ](?:radius|sphere|emanation)")),
    ("sphere", re.compile(rf"(?:{EVERYONE.pattern})[^.]{{0,70}}?within {FOOT}")),
)


def plain(text: str) -> str:
    """Lower case, with one kind of dash and space, and full stops only between sentences."""
    text = " ".join(text.lower().split())
    for fancy, simple in (("−", "-"), ("–", "-"), ("’", "'"), ("*", ""), ("ft.", "ft")):
        text = text.replace(fancy, simple)
    return re.sub(r",(?<=\d,)(?=\d{3}\b)", "", text)


def damage_from(clause: str, first: re.Match[str] | None) -> tuple[tuple[Damage, ...], int]:
    """The damage at `first` with all that is always added to it, and how many phrases that took."""
    if not first:
        return (), 0
    phrases = [first] + [
        found
        for found in DAMAGE.finditer(clause, first.end())
        if ADDED.search(clause[max(0, found.start() - 25) : found.start()])
        and not SOMETIMES.match(clause, found.end())
    ]
    damage = tuple(
        Damage(read_roll(dice), cast(DamageType, found[4]))
        for found in phrases
        for dice in re.split(r"\+ ?(?=\d+d)", found[1] or found[2] or found[3])
    )
    return damage, len(phrases)


def save_of(found: re.Match[str]) -> tuple[Ability, int]:
    ability = found["ability"] or found["ability2"]
    return cast(Ability, ability[:3]), int(found["dc"] or found["dc2"])


def area_in(text: str) -> Area | None:
    for shape, pattern in AREAS:
        if (found := pattern.search(text)) and 5 <= int(found[1]) <= 1000:
            wide = WIDE.search(text) if shape == "line" else None
            return Area(shape, int(found[1]), min(max(int(wide[1]), 5), 100) if wide else 5)
    return None


def with_provisos(area: Area, text: str) -> Area:
    """Adds whether its user chooses whom it catches, and whether it harms objects."""
    return replace(
        area, harms_objects=bool(OBJECTS.search(text)), selective=bool(CHOSEN.search(text))
    )


def feet(pattern: re.Pattern[str], text: str) -> int:
    found = pattern.search(text)
    return int(found[found.lastindex or 0]) if found else 0
