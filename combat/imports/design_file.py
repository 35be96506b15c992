"""Our own file for a design. docs/building-ships.md describes it."""

import msgspec

from combat import upgrades
from combat.imports.finds import FoundShip, Haul
from combat.rules.building.checks import errors
from combat.rules.building.limits import enforce_limits
from combat.rules.errors import Refusal, require
from combat.rules.ships.design import Design
from combat.rules.terms import Record

FORMAT, VERSION = "spelljam-ship", upgrades.VERSION


class DesignFile(Record, frozen=True):
    format: str
    version: int
    design: Design
    pictures: dict[str, bytes] = {}  # by the key that a deck's art names

    @property
    def art(self) -> set[str]:
        return {deck.art.picture for deck in self.design.decks if deck.art}


def recognises(data: object) -> bool:
    return isinstance(data, dict) and data.get("format") == FORMAT


def understand(data: object) -> DesignFile:
    if not isinstance(data, dict) or not recognises(data):
        raise Refusal(f"That isn’t a Spelljam ship: its “format” should be “{FORMAT}”.")
    version = {str(n): n for n in range(1, VERSION + 1)}.get(str(data.get("version")))
    said = f"{data.get('version')!s:.20}"
    require(version, f"That file is version {said}, and this Spelljam reads up to {VERSION}.")
    try:
        design = upgrades.upgrade("design", data.get("design"), version)
        file = msgspec.convert(data | {"design": design, "version": VERSION}, DesignFile)
        msgspec.json.encode(file.design)  # JSON can spell half a character, which nothing stores
    except (msgspec.ValidationError, UnicodeError, upgrades.Unreadable) as error:
        raise Refusal(f"That ship can’t be read. {str(error)[:300]}.") from error
    enforce_limits(file.design)
    return file


def read(data: object) -> Haul:
    file = understand(data)
    for key in file.art - file.pictures.keys():
        raise Refusal(f"A deck’s art is “{key}”, but “pictures” doesn’t hold it.")
    ship = FoundShip(file.design.name, tuple(draft_warnings(file.design)), file.design)
    return Haul("Spelljam ship", (ship,), pictures={key: file.pictures[key] for key in file.art})


def draft_warnings(design: Design) -> list[str]:
    faults = "; ".join(dict.fromkeys(problem.title for problem in errors(design)))
    return [f"It is a draft, and can’t sail until it is mended in the builder: {faults}."] * bool(
        faults
    )
