"""A 5etools monster as a sheet. Most fields come as a scalar, a list or an object."""

import re
from collections.abc import Iterator
from typing import Any, cast

from msgspec.structs import replace

from combat.imports.bestiary.statblock import DefenceKind, Feature, StatBlock
from combat.imports.finds import FoundCreature
from combat.imports.fivetools.entries import text_of
from combat.imports.shapes import Json, Shape, Whole, as_name, listed, shaped
from combat.rules.errors import Refusal
from combat.rules.sheets import Power, Sheet, Takes
from combat.rules.terms import ABILITIES, ABILITY_NAMES, SIZES

SECTIONS: dict[str, tuple[Takes, str]] = {
    "trait": ("nothing", ""),
    "action": ("action", ""),
    "bonus": ("bonus action", ""),
    "reaction": ("reaction", ""),
    "legendary": ("nothing", "Legendary: "),
    "mythic": ("nothing", "Mythic: "),
}
DEFENCES: dict[str, DefenceKind] = {
    "resist": "resistance",
    "immune": "immunity",
    "vulnerable": "vulnerability",
}
MODES = ("walk", "fly", "swim", "climb", "burrow")
UNREAD = {
    "variant": "variants",
    "_versions": "variants",
    "legendaryGroup": "lair actions",
    "alternate": "alternative speeds",
    "choose": "alternative speeds",
}
HOW_OFTEN = {"daily": "day", "rest": "rest", "restLong": "long rest", "weekly": "week"}


class Initiative(Shape):
    initiative: Whole | None = None
    proficiency: Whole = 0
    advantage_mode: str = ""


def read_monster(entry: Json, warnings: list[str]) -> FoundCreature:
    sizes = [size for size in SIZES for code in listed(entry.get("size")) if _is(code, size)]
    if not sizes:
        warnings.append("It has no size that could be read, so it is Medium.")
    rating = text_of(_inner(entry.get("cr"), "cr"))
    level = int(rating) if re.fullmatch(r"\d\d?", rating) else 1
    # A copy of a stored monster keeps whatever 5etools has no field for.
    base = stored if isinstance(stored := entry.get("stored"), Sheet) else Sheet("")
    sheet = replace(
        base,
        name=as_name(text_of(entry.get("name"))),
        size=sizes[-1] if sizes else "medium",
        ac=_figure("AC", entry.get("ac"), "ac", warnings),
        hp=_figure("HP", entry.get("hp"), "average", warnings),
        scores=cast(Any, tuple(_score(entry, ability, warnings) for ability in ABILITIES)),
        proficiency=2 + max(level - 1, 0) // 4 if rating else base.proficiency,
        defences=(),
    )
    if (initiative := entry.get("initiative")) is not None:
        sheet = replace(sheet, initiative=_initiative(initiative, sheet, warnings))
    block = StatBlock(sheet, warnings)
    block.facts += _facts(entry, rating)
    block.move(speeds_of(entry.get("speed")))
    block.state(shaped(entry.get("save") or {}, Json) | shaped(entry.get("skill") or {}, Json))
    for key, kind in DEFENCES.items():
        for words in _provisos(entry.get(key), key):
            block.defend(kind, words)
    block.withstand(_provisos(entry.get("conditionImmune"), "conditionImmune"))
    for key, (takes, prefix) in SECTIONS.items():
        block.features += [_feature(part, takes, prefix) for part in listed(entry.get(key))]
    for casting in shaped(listed(entry.get("spellcasting")), list[Json]):
        _add_spells(block, casting)
    speed = entry.get("speed")
    given = {
        key for key, value in (entry | (speed if isinstance(speed, dict) else {})).items() if value
    }
    block.warnings += [
        f"Its {what} aren’t imported." for key, what in UNREAD.items() if key in given
    ]
    return block.finish(text_of(entry.get("source")))


def speeds_of(speed: Any) -> dict[str, int]:
    if isinstance(speed, str):
        written = re.findall(r"(?:\b([a-z]{3,6}) )?\b(\d{1,5})\b", speed.lower())
        return {mode if mode in MODES else "walk": int(feet) for mode, feet in reversed(written)}
    modes = speed if isinstance(speed, dict) else {"walk": speed}
    speeds: dict[str, int] = {}
    for mode in MODES:
        feet = _inner(modes.get(mode), "number")
        if feet is True:  # equal to its walking speed
            feet = speeds.get("walk")
        if number := re.match(r"\d{1,5}", str(feet)):
            speeds[mode] = int(number[0])
    return speeds


def _is(code: object, size: str) -> bool:
    return str(code).lower() in (size, size[0])


def _inner(value: Any, key: str) -> Any:
    return value.get(key, value) if isinstance(value, dict) else value


def _figure(what: str, given: Any, key: str, warnings: list[str]) -> int:
    """The first AC or HP listed, or the number that a formula in words begins with."""
    first, *others = [_inner(value, key) for value in listed(given)] or [None]
    if others:
        warnings.append(
            f"Its other {what} ({as_name(', '.join(map(text_of, others)))}) isn’t used."
        )
    words = text_of(first).replace(",", "")
    number = re.match(r"\d{1,6}\b", words)
    if not number and not words:
        raise Refusal(f"It has no {what}.")
    figure = int(number[0]) if number else 10
    if not words.isdigit():
        warnings.append(f"Its {what} is “{as_name(words)}”, taken as {figure}. Set the real one.")
    return figure


def _initiative(given: Any, sheet: Sheet, warnings: list[str]) -> int:
    """What it adds beyond Dexterity. The file gives a total, or a multiple of proficiency."""
    stated = shaped(given if isinstance(given, dict) else {"initiative": given}, Initiative)
    if stated.advantage_mode:
        warnings.append("Its advantage or disadvantage on initiative is left to the GM.")
    if stated.initiative is None:
        return stated.proficiency * sheet.proficiency
    return stated.initiative - sheet.modifier("dex")


def _score(entry: Json, ability: Any, warnings: list[str]) -> int:
    given = re.fullmatch(r"(\d{1,3})(?:\.0)?", str(entry.get(ability)))
    score = min(max(int(given[1]), 1), 30) if given else 10
    if not given or score != int(given[1]):
        warnings.append(
            f"Its {ABILITY_NAMES[ability]} isn’t from 1 to 30, and is taken as {score}."
        )
    return score


def _provisos(given: Any, key: str) -> Iterator[str]:
    """Each resistance or immunity, with the words that qualify it."""
    for item in listed(given):
        if not isinstance(item, dict) or key not in item:
            yield text_of(item)
            continue
        inner = listed(item[key])
        before, after = text_of(item.get("preNote")), text_of(item.get("note"))
        groups = [", ".join(word for word in inner if isinstance(word, str))]
        groups += _provisos([group for group in inner if isinstance(group, dict)], key)
        yield from (f"{before} {group} {after}".strip() for group in groups if group)


def _feature(part: Any, takes: Takes, prefix: str) -> Feature:
    if not isinstance(part, dict):
        return Feature(f"{prefix}Note", text_of(part), takes)
    ready = part.get("power")
    return Feature(
        prefix + (text_of(part.get("name")) or "Note"),
        text_of(part | {"name": None}),
        takes,
        ready if isinstance(ready, Power) else None,
    )


def _add_spells(block: StatBlock, casting: Json) -> None:
    levels = shaped(casting.get("spells") or {}, dict[str, Json])
    lists = {"At will": casting.get("will"), "Constant": casting.get("constant")}
    for key, period in HOW_OFTEN.items():
        for times, spells in shaped(casting.get(key) or {}, Json).items():
            lists[f"{times.replace('e', ' each')} a {period}"] = spells
    lists |= {f"Level {level}": known.get("spells") for level, known in levels.items()}
    lines = [
        f"{how}: {', '.join(map(text_of, listed(some)))}" for how, some in lists.items() if some
    ]
    text = text_of([casting.get("headerEntries"), lines, casting.get("footerEntries")])
    name = text_of(casting.get("name")) or "Spellcasting"
    block.features.append(Feature(name if "pellcasting" in name else f"Spellcasting: {name}", text))
    slots = shaped(
        [levels.get(str(level), {}).get("slots", 0) for level in range(1, 10)], list[int]
    )
    spells = (
        text_of(spell).partition(" (")[0] for some in lists.values() for spell in listed(some)
    )
    block.cast_with(casting.get("ability"), slots, spells)


def _facts(entry: Json, rating: str) -> list[str]:
    languages = ", ".join(map(text_of, listed(entry.get("languages"))))
    facts = [
        text_of(_inner(entry.get("type"), "type")).capitalize(),
        rating and f"Challenge {rating}",
        *(text_of(sense).capitalize().rstrip(".") for sense in listed(entry.get("senses"))),
        languages and f"Languages: {languages}",
    ]
    return [fact for fact in facts if fact]
