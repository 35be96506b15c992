"""What even a draft must keep to, beyond its types. A file or an edit that doesn't is refused."""

from collections.abc import Iterator

from combat.rules.building.weapons import custom_weapons
from combat.rules.errors import Refusal
from combat.rules.geometry.grid import well_formed
from combat.rules.ships.design import MOST_LENGTH, MOST_WIDTH, Deck, Design, Station

MOST_STATIONS, MOST_WEAPONS, MOST_LABELS, MOST_DECKHANDS = 200, 50, 100, 500
MOST_EDGES = 2 * MOST_LENGTH * MOST_WIDTH + MOST_LENGTH + MOST_WIDTH
OVERHANG = 8  # the squares beyond the sheet that Fins may reach
MOST_ART = 1000  # squares


def enforce_limits(design: Design, checked: Design | None = None) -> None:
    """Decks that `checked` shares with the design are taken as read."""
    for place, fault in _faults(design, checked.decks if checked else ()):
        raise Refusal(f"{place}: {fault}.")


def _faults(design: Design, checked: tuple[Deck, ...]) -> Iterator[tuple[str, str]]:
    if not design.name.strip() or any(letter < " " for letter in design.name):
        yield "Name", "a ship needs one, on one line"
    for what, found, most in (
        ("stations", len(design.stations), MOST_STATIONS),
        ("custom weapons", len(design.weapons), MOST_WEAPONS),
        ("deckhands", design.deckhands, MOST_DECKHANDS),
    ):
        if found > most:
            yield what.capitalize(), f"a design can have {most} {what} at most"
    for number, deck in enumerate(design.decks, start=1):
        if any(deck.id == earlier.id for earlier in design.decks[: number - 1]):
            yield f"Deck {number} ({deck.name})", "it needs an id, or a name, of its own"
        if deck not in checked:
            yield from ((f"Deck {number} ({deck.name})", fault) for fault in _deck_faults(deck))
    if len(custom_weapons(design)) < len(set(design.weapons)):
        yield "Custom weapons", "two have the same id"
    ids = {"hull"}
    for number, station in enumerate(design.stations, start=1):
        place = f"Station {number} ({station.id})"
        if station.id in ids:
            yield place, f"the id “{station.id}” is taken"
        ids.add(station.id)
        yield from ((place, fault) for fault in _station_faults(station, len(design.decks)))


def _deck_faults(deck: Deck) -> Iterator[str]:
    edges = (*deck.walls, *deck.doors, *deck.slits)
    if len(edges) > MOST_EDGES:
        yield "it has more walls, doors and slits than a deck has edges"
    for edge in edges:
        if not (well_formed(edge) and near_sheet(*edge[:2])):
            yield f"{list(edge)} isn’t one side of a square on the sheet, from its top or left end"
    if len(deck.labels) > MOST_LABELS:
        yield f"a deck can have {MOST_LABELS} labels at most"
    for label in deck.labels:
        if not near_sheet(label.x, label.y):
            yield f"the label “{label.text}” is off the sheet"
    if art := deck.art:
        placed = abs(art.x) <= MOST_ART and abs(art.y) <= MOST_ART
        if not (placed and 0 < art.width <= MOST_ART and 0 < art.height <= MOST_ART):
            yield f"its art must have a size, and keep within {MOST_ART} squares"


def _station_faults(station: Station, decks: int) -> Iterator[str]:
    if not 0 <= station.deck < decks:
        yield f"its deck is {station.deck}, but the decks run from 0 to {decks - 1}"
    if not near_sheet(station.x, station.y):
        yield "it is off the sheet"
    if (station.kind == "weapon") != bool(station.weapon):
        yield "only a station of the kind “weapon” has a weapon, and it must"
    elif len(station.crew) > station.fitting.crew:
        yield f"it takes {station.fitting.crew} crew at most"


def near_sheet(x: int, y: int) -> bool:
    return -OVERHANG <= x <= MOST_LENGTH + OVERHANG and -OVERHANG <= y <= MOST_WIDTH + OVERHANG
