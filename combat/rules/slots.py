"""Spell slots."""

from msgspec.structs import replace

from combat.rules.errors import require
from combat.rules.state import Creature

ORDINALS = ("no", "1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th", "9th")


def levels(creature: Creature, least: int = 1) -> list[int]:
    """The levels at which it has a slot left."""
    return [level for level, left in enumerate(creature.slots, 1) if left and level >= least]


def choices(creature: Creature, least: int = 1) -> dict[str, str]:
    return {
        str(level): f"{ORDINALS[level]} level ({creature.slots[level - 1]} left)"
        for level in levels(creature, least)
    }


def check(creature: Creature, level: int) -> None:
    if level:
        reason = f"{creature.name} has no {ORDINALS[level]}-level slot left."
        require(level in levels(creature), reason)


def with_slots(creature: Creature, level: int, left: int) -> Creature:
    slots = [*creature.slots, *[0] * (level - len(creature.slots))]
    slots[level - 1] = max(0, left)
    return replace(creature, slots=tuple(slots))


def gained(creature: Creature, level: int, count: int) -> Creature:
    left = creature.slots[level - 1] if level <= len(creature.slots) else 0
    return with_slots(creature, level, left + count)


def spent(creature: Creature, level: int) -> Creature:
    return gained(creature, level, -1) if level else creature
