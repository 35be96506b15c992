"""One ship or creature, rebuilt from only what an audience may know of it.

What is `veiled` is built field by field, never copied and blanked, so a new field stays secret
until it is listed here.
"""

from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from combat.rules.modifiers import Charm
from combat.rules.sheets import Sheet
from combat.rules.ships import stability
from combat.rules.ships.outside import STAND_IN_HP, blank_numbers, blank_rooms
from combat.rules.sight import Sight
from combat.rules.state import HULL, Component, Creature, Effect, Ship
from combat.rules.terms import Roll

NOTHING = Roll()


class Lens(NamedTuple):
    """All that decides how a piece in sight looks to an audience."""

    senses: list[Sight]
    known: Container[tuple[str, str]]  # the scanned numbers, by whose and which
    nameable: Container[str]  # the ids of the pieces and sides in sight
    open_sides: Container[str]  # whose creatures' numbers are no secret

    def ship(self, ship: Ship) -> Ship:
        return _ship(ship, self.senses, self.known, self.nameable)

    def creature(self, creature: Creature) -> Creature:
        if creature.side in self.open_sides:
            return _creature(creature, self.nameable)
        return _stranger(creature, self.known, self.nameable)


def _effects(
    effects: tuple[Effect, ...], shown: Container[str], veiled: bool
) -> tuple[Effect, ...]:
    found = []
    for effect in effects:
        if effect.against and effect.against not in shown:
            continue
        charm = _without_numbers(effect.charm) if veiled else effect.charm
        clock, by = (name if name in shown else "" for name in (effect.clock, effect.by))
        found.append(replace(effect, charm=charm, clock=clock, by=by))
    return tuple(found)


@lru_cache(maxsize=1024)
def _without_numbers(charm: Charm) -> Charm:
    blank = (m if m.change == "ac" else replace(m, amount=NOTHING) for m in charm.modifiers)
    return replace(charm, modifiers=tuple(blank), escape_dc=0)


def _ship(
    ship: Ship, senses: list[Sight], known: Container[tuple[str, str]], shown: Container[str]
) -> Ship:
    rooms = frozenset.intersection(*(sense.rooms[ship.id] for sense in senses))
    design, unseen = blank_rooms(ship.design, rooms)
    veiled = not all(sense.knows_all(ship) for sense in senses)
    in_sight = {"", *(station.id for station in design.stations)}
    effects = _effects(tuple(e for e in ship.effects if e.station in in_sight), shown, veiled)
    doors = frozenset((d, edge) for d, edge in ship.open_doors if edge in design.decks[d].doors)
    fate = None if ship.fate == "undecided" else ship.fate
    if not veiled:
        return replace(
            ship,
            design=design,
            parts={key: part for key, part in ship.parts.items() if key in in_sight or key == HULL},
            effects=effects,
            open_doors=doors,
            spokes=tuple(linked for linked in ship.spokes if linked in shown),
            hailing=tuple(other for other in ship.hailing if other in shown),
            fate=fate,
            temperament=ship.temperament if ship.side == senses[0].side else "aggressive",
            hidden=False,
            revealed=False,
            unseen=unseen,
        )
    design = blank_numbers(design, (ship.id, "ac") in known, (ship.id, "speed") in known)
    parts = {HULL: _stand_in(stability.hull_status(ship), STAND_IN_HP)}
    imposed = stability.imposed_by_core(ship)
    for station in design.stations:
        status = stability.own_status(ship, ship.station(station.id))
        shows = status if station.kind == "core" else max(status, imposed)
        parts[station.id] = _stand_in(shows, station.fitting.hp)
    return Ship(
        ship.id, ship.name, ship.side, design, parts, charges=0,
        x=ship.x, y=ship.y, heading=ship.heading, effects=effects, open_doors=doors,
        jamming=ship.jamming, fate=fate, veiled=True, unseen=unseen,
        hailing=tuple(o for o in ship.hailing if all(o in s.own_ships for s in senses)),
    )  # fmt: skip


def _stand_in(status: stability.Status, most: int) -> Component:
    return Component(stability.tops(most)[status])


def _creature(c: Creature, shown: Container[str]) -> Creature:
    if not (c.effects or c.hidden or c.revealed) and c.company in shown:
        return c
    company = c.company if c.company in shown else ""
    effects = _effects(c.effects, shown, veiled=False)
    return replace(c, effects=effects, company=company, hidden=False, revealed=False)


def _stranger(c: Creature, known: Container[tuple[str, str]], shown: Container[str]) -> Creature:
    sheet = _stand_in_sheet(c.sheet, (c.id, "ac") in known, (c.id, "speed") in known)
    return Creature(
        c.id, c.name, c.side, sheet, sheet.hp if c.hp else 0, c.place,
        company=c.company if c.company in shown else "", post=c.post, taken=c.taken,
        grade=c.grade and "standard", character=c.character, dead=c.dead, veiled=True,
        effects=c.effects and _effects(c.effects, shown, veiled=True),
    )  # fmt: skip


@lru_cache(maxsize=2048)
def _stand_in_sheet(sheet: Sheet, ac: bool, speed: bool) -> Sheet:
    blank = Sheet("", sheet.size, portrait=sheet.portrait)
    if ac:
        blank = replace(blank, ac=sheet.ac)
    return replace(blank, speed=sheet.speed, fly=sheet.fly) if speed else blank
