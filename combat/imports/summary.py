"""The few figures by which a find can be checked against its source."""

import io

from combat.imports.files import read_file
from combat.imports.finds import Find, FoundDeck, FoundShip, Haul
from combat.imports.shapes import Json


def summarise_file(content: bytes, name: str) -> list[Json]:
    return summaries(read_file(io.BytesIO(content), name))


def summaries(haul: Haul) -> list[Json]:
    """What was skipped has no item of its own, so the first item's warnings tell of it."""
    items = [summary(find) for find in haul.finds]
    items[0]["warnings"] += [f"Elsewhere in the file: {reason}" for reason in haul.skipped]
    return items


def summary(find: Find) -> Json:
    figures: Json
    if isinstance(find, FoundDeck):
        rows = find.deck.rows
        figures = {"width": len(rows[0]), "height": len(rows), "doors": find.portals}
    elif isinstance(find, FoundShip):
        hull = find.design.hull
        weapons = [station.weapon.name for station in find.design.stations if station.weapon]
        figures = {"ac": hull.ac, "hp": hull.hp, "speed": hull.speed, "weapons": weapons}
    else:
        figures = {"ac": find.sheet.ac, "hp": find.sheet.hp, "speed": find.fastest}
    return {"kind": find.kind, "name": find.name, **figures, "warnings": list(find.warnings)}
