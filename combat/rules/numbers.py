"""Each number of a hull, a station or a creature that the GM can type over.

A statistic belongs to a design or a sheet, and one out of range is refused. Any other number
stops at its limits, as hit points do when they are healed.
"""

from typing import Literal

from msgspec.structs import replace

from combat.rules import slots
from combat.rules.errors import Refusal, require
from combat.rules.fighting import damage, dying
from combat.rules.sheets import Sheet
from combat.rules.ships.design import Design
from combat.rules.ships.jamming import JAMMING_TURNS
from combat.rules.state import HULL, Creature, Piece, Ship
from combat.rules.terms import ABILITIES, ABILITY_NAMES

Number = Literal[
    "hp", "most hp", "temporary", "ac", "speed", "moved", "charges", "reserve", "fish", "readied",
    "jamming", "exhaustion", "slots", "successes", "failures", "fly", "proficiency", "threshold",
    "str", "dex", "con", "int", "wis", "cha",
]  # fmt: skip
NOUNS = {
    "hp": "HP", "most hp": "maximum HP", "temporary": "temporary HP", "ac": "AC",
    "moved": "feet moved", "reserve": "reserve charges", "fish": "Glyph Fish",
    "readied": "loading and aiming", "jamming": "jamming count", "fly": "flying speed",
    "successes": "death saves made", "failures": "death saves failed",
    "proficiency": "proficiency bonus", "threshold": "damage threshold",
    **{str(ability): name for ability, name in ABILITY_NAMES.items()},
}  # fmt: skip
MAX_STATISTIC, MAX_SCORE, MAX_SLOTS, MAX_COUNT = 100_000, 30, 99, 10**9

Statistics = dict[Number, int]


def noun(number: Number, level: int = 0) -> str:
    if number == "slots" and level:
        return f"{slots.ORDINALS[level]}-level slots"
    return NOUNS.get(number, number)


def of_sheet(sheet: Sheet) -> Statistics:
    return {
        "most hp": sheet.hp, "ac": sheet.ac, "speed": sheet.speed, "fly": sheet.fly,
        "proficiency": sheet.proficiency, **dict(zip(ABILITIES, sheet.scores, strict=True)),
    }  # fmt: skip


def of_design(design: Design) -> dict[str, Statistics]:
    """By part."""
    hull = design.hull
    return {
        HULL: {"most hp": hull.hp, "ac": hull.ac, "speed": hull.speed, "threshold": hull.threshold},
        **{s.id: {"most hp": s.fitting.hp, "ac": s.fitting.ac} for s in design.stations},
    }


def sheet_with(sheet: Sheet, number: Number, value: int) -> Sheet:
    if number not in ABILITIES:
        return replace(sheet, **_field(number, value))
    require(1 <= value <= MAX_SCORE, f"An ability score is from 1 to {MAX_SCORE}.")
    changed = of_sheet(sheet) | {number: value}
    return replace(sheet, scores=tuple(changed[ability] for ability in ABILITIES))


def design_with(design: Design, part: str, number: Number, value: int) -> Design:
    field = _field(number, value)
    if of_design(design)[part][number] == value:
        return design
    if part == HULL:
        return replace(design, hull=replace(design.hull, **field))
    stations = (s.fitted_with(**field) if s.id == part else s for s in design.stations)
    return replace(design, stations=tuple(stations))


def read(piece: Piece, part: str, number: Number, level: int = 0) -> int:
    found = _of_creature(piece, level) if isinstance(piece, Creature) else _of_part(piece, part)
    if number not in found:
        raise Refusal(f"{piece.name} has no such number.")
    return found[number]


def creature_with(creature: Creature, number: Number, value: int, level: int = 0) -> Creature:
    if number in of_sheet(creature.sheet):
        return resheeted(creature, sheet_with(creature.sheet, number, value))
    value = min(max(value, 0), MAX_COUNT)
    match number:
        case "hp":
            return dying.with_hp(creature, value)
        case "moved":
            return replace(creature, spent=replace(creature.spent, feet=value))
        case "exhaustion":
            return dying.with_exhaustion(creature, value)
        case "slots":  # the helm grants 1st-level slots beyond the sheet's
            most = MAX_SLOTS if level == 1 else _at_level(creature.sheet.slots, level)
            return slots.with_slots(creature, level, min(value, most))
        case "successes" | "failures":
            creature = replace(creature, **{number: min(value, dying.SETTLED)})
            return dying.killed(creature) if creature.failures == dying.SETTLED else creature
    return replace(creature, **{number: value})


def ship_with(ship: Ship, part: str, number: Number, value: int) -> Ship:
    statistics = of_design(ship.design)[part]
    if number in statistics:
        ship = replace(ship, design=design_with(ship.design, part, number, value))
        return ship_with(ship, part, "hp", ship.parts[part].hp)
    value = min(max(value, 0), MAX_COUNT)
    match number:
        case "hp":
            return damage.set_hp(ship, part, min(value, statistics["most hp"]))
        case "temporary":
            return ship.with_part(part, temporary=value)
        case "readied" if gun := ship.station(part).weapon:
            return ship.with_part(part, readied=min(value, gun.load + gun.aim))
        case "charges":
            return replace(ship, charges=min(value, ship.design.capacity))
        case "jamming":
            return replace(ship, jamming=min(value, JAMMING_TURNS - 1))
    return replace(ship, **{number: value})


def resheeted(creature: Creature, sheet: Sheet) -> Creature:
    """Its wounds and spent slots carry over."""
    old = creature.sheet
    for level in range(1, max(len(old.slots), len(sheet.slots)) + 1):
        more = _at_level(sheet.slots, level) - _at_level(old.slots, level)
        creature = slots.gained(creature, level, more)
    hp = creature.hp and max(1, creature.hp + sheet.hp - old.hp)
    return dying.with_exhaustion(replace(creature, sheet=sheet, hp=hp), creature.exhaustion)


def _of_creature(creature: Creature, level: int) -> dict[Number, int]:
    found = of_sheet(creature.sheet)
    found |= {
        "hp": creature.hp, "temporary": creature.temporary, "moved": creature.spent.feet,
        "exhaustion": creature.exhaustion, "successes": creature.successes,
        "failures": creature.failures,
    }  # fmt: skip
    if level:
        found["slots"] = _at_level(creature.slots, level)
    return found


def _of_part(ship: Ship, part: str) -> dict[Number, int]:
    found, component = of_design(ship.design)[part], ship.parts[part]
    found |= {"hp": component.hp, "temporary": component.temporary}
    if part == HULL:
        found |= {"charges": ship.charges, "reserve": ship.reserve, "fish": ship.fish}
        found |= {"moved": ship.moved, "jamming": ship.jamming or 0}
    elif ship.station(part).weapon:
        found["readied"] = component.readied
    return found


def _at_level(by_level: tuple[int, ...], level: int) -> int:
    return sum(by_level[level - 1 : level])


def _field(number: Number, value: int) -> dict[str, int]:
    least = 1 if number == "most hp" else 0
    fits = least <= value <= MAX_STATISTIC
    require(fits, f"The {noun(number)} must be from {least} to {MAX_STATISTIC:,}.")
    return {number.removeprefix("most "): value}
