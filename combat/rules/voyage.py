"""Between battles: travel, fuel, repairs and rest."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from combat.rules import conditions, slots
from combat.rules.errors import require
from combat.rules.refitting import whole_hp
from combat.rules.ships import charges
from combat.rules.ships.stability import unwrecked
from combat.rules.state import Creature, Ship

MILES_A_DAY, MILES_A_CHARGE = 100_000_000, 10_000_000
BERTH_HP_A_DAY, BERTH_GP_A_DAY = 1, 20


class Leg(NamedTuple):
    ship: Ship  # as she arrives, or stops
    needed: int  # charges, for the whole way
    burned: int
    miles: int  # that she covers
    short: int  # miles still to go where she runs dry
    time: Fraction  # in days

    @property
    def days(self) -> int:
        """How far the date moves."""
        return math.ceil(self.time)


class Bill(NamedTuple):
    """What repairs come to at the suggested berth rate."""

    hp: int
    days: int
    gold: int


def daily_miles(ship: Ship) -> int:
    """The Core is filled once a day, so a small one holds her back."""
    return min(MILES_A_DAY, ship.design.capacity * MILES_A_CHARGE)


def reach(ship: Ship) -> int:
    return (ship.charges + ship.reserve) * MILES_A_CHARGE


def why_stranded(ship: Ship) -> str:
    if not unwrecked(ship, "helm"):
        return "Her Helm is wrecked. Repair it first."
    if not unwrecked(ship, "core"):
        return "Her Core is wrecked. Repair it first."
    if not daily_miles(ship):
        return "Her Core can hold no charges."
    return "" if reach(ship) else "She has no charges. Refuel first."


def travel(ship: Ship, miles: int) -> Leg:
    require(not why_stranded(ship), why_stranded(ship))
    require(miles > 0, "Give a distance of a mile or more.")
    covered = min(miles, reach(ship))
    needed, burned = (-(-distance // MILES_A_CHARGE) for distance in (miles, covered))
    left = ship.charges + ship.reserve - burned
    after = topped_up(replace(ship, charges=0, reserve=left))
    return Leg(
        after, needed, burned, covered, miles - covered, Fraction(covered, daily_miles(ship))
    )


def topped_up(ship: Ship) -> Ship:
    """On a new day, the reserve fills the Core."""
    return charges.fuelled(replace(ship, reserve=0), ship.reserve)


def fed_fish(ship: Ship, count: int) -> Ship:
    require(count <= ship.fish, f"There are only {ship.fish} Glyph Fish aboard.")
    return charges.fuelled(replace(ship, fish=ship.fish - count), count * charges.FISH_CHARGES)


def fed_items(ship: Ship, rarity: charges.Rarity, count: int) -> Ship:
    return charges.fuelled(ship, count * charges.ITEM_CHARGES[rarity])


def fed_slots(ship: Ship, caster: Creature, level: int, count: int) -> tuple[Ship, Creature]:
    require(conditions.able(caster), f"{caster.name} is in no state to cast.")
    slots.check(caster, level)
    left = caster.slots[level - 1]
    require(count <= left, f"{caster.name} has only {left} of those slots left.")
    return charges.fuelled(ship, count * level), slots.gained(caster, level, -count)


def missing_hp(ship: Ship) -> dict[str, int]:
    """By part, for those that lack any."""
    lacking = {key: most - ship.parts[key].hp for key, most in whole_hp(ship.design).items()}
    return {key: hp for key, hp in lacking.items() if hp > 0}


def repaired(ship: Ship, wanted: Mapping[str, int]) -> tuple[Ship, Bill]:
    """No part goes past its maximum, and only what is mended is billed."""
    mended = {key: min(wanted.get(key, 0), most) for key, most in missing_hp(ship).items()}
    for key, hp in mended.items():
        ship = ship.with_part(key, hp=ship.parts[key].hp + hp)
    days = math.ceil(sum(mended.values()) / BERTH_HP_A_DAY)
    return ship, Bill(sum(mended.values()), days, days * BERTH_GP_A_DAY)


def unfortified(ship: Ship) -> Ship:
    """Fortify ends with a long rest."""
    return replace(ship, parts={key: replace(p, temporary=0) for key, p in ship.parts.items()})


def rested(creature: Creature, nights: int = 1) -> Creature:
    if creature.dead or not nights:
        return creature
    creature = replace(creature, exhaustion=max(0, creature.exhaustion - nights), temporary=0)
    return replace(creature, hp=conditions.most_hp(creature), slots=creature.sheet.slots)
