"""A 5etools file: lists of vehicles and monsters among other things, or bare entries."""

from collections.abc import Callable

from combat.imports.finds import Find, Haul
from combat.imports.fivetools.copies import Originals
from combat.imports.fivetools.monsters import read_monster
from combat.imports.fivetools.stored import as_entry
from combat.imports.fivetools.vehicles import read_vehicle
from combat.imports.shapes import Json, as_name, listed, read_each
from combat.rules.errors import require
from combat.rules.sheets import Sheet

MOST_VEHICLES = 300

Bestiary = Callable[[str], Sheet | None]  # finds a campaign's monster by name


def recognises(data: object) -> bool:
    if isinstance(data, dict) and {"monster", "vehicle", "_meta"} & {*data}:
        return True
    return any(_is_vehicle(entry) or _is_monster(entry) for entry in listed(data))


def read(data: object, bestiary: Bestiary) -> Haul:
    if isinstance(data, dict) and not _is_vehicle(data) and not _is_monster(data):
        book = data
    else:
        book = {
            "vehicle": [entry for entry in listed(data) if _is_vehicle(entry)],
            "monster": [entry for entry in listed(data) if not _is_vehicle(entry)],
        }

    def stored(name: str) -> Json | None:
        sheet = bestiary(name)
        return as_entry(sheet) if sheet else None

    too_many = f"A file can hold at most {MOST_VEHICLES} vehicles."
    require(len(listed(book.get("vehicle"))) <= MOST_VEHICLES, too_many)
    ships, unfit = _read_list(book, "vehicle", read_vehicle, lambda name: None)
    monsters, unread = _read_list(book, "monster", read_monster, stored)
    others = [
        f"Its “{as_name(key)}” list ({len(entries)}) is skipped: only ships and monsters are read."
        for key, entries in book.items()
        if key not in ("vehicle", "monster") and isinstance(entries, list) and entries
    ]
    return Haul("5etools", (*ships, *monsters), (*unfit, *unread, *others))


def _read_list(
    book: Json,
    key: str,
    reader: Callable[[Json, list[str]], Find],
    elsewhere: Callable[[str], Json | None],
) -> tuple[list[Find], list[str]]:
    entries = listed(book.get(key))
    originals = Originals(entries, elsewhere)

    def read_one(entry: Json) -> Find:
        warnings: list[str] = []
        return reader(originals.whole(entry, warnings), warnings)

    return read_each(entries, read_one)


def _is_vehicle(entry: object) -> bool:
    return isinstance(entry, dict) and bool({"vehicleType", "capCrew", "dimensions"} & {*entry})


def _is_monster(entry: object) -> bool:
    fields = {*entry} if isinstance(entry, dict) else set()
    return "objectType" not in fields and ("_copy" in fields or {"name", "hp", "ac"} <= fields)
