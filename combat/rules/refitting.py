"""What a ship keeps when her design changes. A part is the same part for as long as its id is."""

from msgspec.structs import replace

from combat.rules.ships import charges
from combat.rules.ships.design import Design
from combat.rules.state import HULL, Component, Ship


def whole_hp(design: Design) -> dict[str, int]:
    return {HULL: design.hull.hp} | {s.id: s.fitting.hp for s in design.stations}


def refitted(ship: Ship, new: Design) -> Ship:
    """Each part lacks the HP that it lacked, but a refit neither mends a wreck nor makes one."""
    was, parts = whole_hp(ship.design), {}
    for key, most in whole_hp(new).items():
        old = ship.parts.get(key, Component(most))
        lacking = was.get(key, most) - old.hp
        parts[key] = replace(old, hp=old.hp and max(most - lacking, 1))
    return within_capacity(replace(ship, design=new, parts=parts))


def within_capacity(ship: Ship) -> Ship:
    """What her Core can't hold goes to the reserve."""
    held, reserve = charges.filled(0, ship.reserve, ship.design.capacity, ship.charges)
    return replace(ship, charges=held, reserve=reserve)
