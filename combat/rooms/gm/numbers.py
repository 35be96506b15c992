"""Every number of a piece that the GM can type over."""

from typing import NamedTuple

from combat.rules.numbers import Number
from combat.rules.slots import ORDINALS
from combat.rules.state import HULL, Creature, Piece, Ship
from combat.rules.terms import ABILITIES


class Cell(NamedTuple):
    label: str
    number: Number
    value: int
    level: int = 0


def cells(piece: Piece) -> list[Cell]:
    return _of_ship(piece) if isinstance(piece, Ship) else _of_creature(piece)


def _of_ship(ship: Ship) -> list[Cell]:
    hull, built = ship.parts[HULL], ship.design.hull
    return [
        Cell("Hull", "hp", hull.hp),
        Cell("Of", "most hp", built.hp),
        Cell("Temporary", "temporary", hull.temporary),
        Cell("AC", "ac", built.ac),
        Cell("Threshold", "threshold", built.threshold),
        Cell("Speed", "speed", built.speed),
        Cell("Ft moved", "moved", ship.moved),
        Cell("Charges", "charges", ship.charges),
        Cell("Reserve", "reserve", ship.reserve),
        Cell("Fish", "fish", ship.fish),
        *([] if ship.jamming is None else [Cell("Jamming", "jamming", ship.jamming)]),
    ]


def _of_creature(creature: Creature) -> list[Cell]:
    sheet, left = creature.sheet, dict(enumerate(creature.slots, 1))
    found = [
        Cell("HP", "hp", creature.hp),
        Cell("Of", "most hp", sheet.hp),
        Cell("Temporary", "temporary", creature.temporary),
        Cell("AC", "ac", sheet.ac),
        Cell("Proficiency", "proficiency", sheet.proficiency),
        Cell("Exhaustion", "exhaustion", creature.exhaustion),
        Cell("Speed", "speed", sheet.speed),
        Cell("Fly", "fly", sheet.fly),
        Cell("Ft moved", "moved", creature.spent.feet),
        *(Cell(a.capitalize(), a, score) for a, score in zip(ABILITIES, sheet.scores, strict=True)),
    ]
    levels = range(1, max(len(sheet.slots), len(left)) + 1)
    found += (Cell(f"{ORDINALS[n]} slots", "slots", left.get(n, 0), n) for n in levels)
    if creature.character and not creature.hp:
        found.append(Cell("Saves made", "successes", creature.successes))
        found.append(Cell("Saves failed", "failures", creature.failures))
    return found
