"""How one design differs from another, in words. No field of theirs goes unmentioned."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import asdict, replace

from combat.rules.ships.design import Deck, Design, Station

LABELS = {
    "ac": "AC", "hp": "HP", "mounts": "standard mounts", "threshold": "damage threshold",
    "capacity": "Core capacity", "crew": "room for crew", "long_range": "long range",
    "min_range": "least range", "load": "actions to load", "aim": "actions to aim", "art": "look",
}  # fmt: skip
UNLISTED = {"id", "name", "ram"}  # an id is no difference, and the others have their own words


def differences(old: Design, new: Design) -> Iterator[str]:
    if old.name != new.name:
        yield f"Her design is renamed from {old.name} to {new.name}."
    was, now = (
        asdict(d.hull) | {"capacity": d.capacity, "deckhands": d.deckhands} for d in (old, new)
    )
    was["hull HP"], now["hull HP"] = was.pop("hp"), now.pop("hp")
    yield from (f"Her {change}." for change in _changed_fields(was, now))
    if old.hull.ram != new.hull.ram:
        yield "She gains a ram." if new.hull.ram else "She loses her ram."
    yield from _of_decks(old, new)
    yield from _of_stations(old, new)
    if old.weapons != new.weapons:
        names = ", ".join(weapon.name for weapon in new.weapons) or "none"
        yield f"The custom weapons on offer in her design change: {names}."
    if old.blurb != new.blurb:
        yield "Her description changes."


def _changed_fields(was: dict[str, object], now: dict[str, object]) -> Iterator[str]:
    for name, value in now.items():
        if name not in UNLISTED and was.get(name) != value:
            start, end = (f"{v:,}" if isinstance(v, int) else v for v in (was.get(name), value))
            verb = "go" if name in ("mounts", "deckhands", "load", "aim") else "goes"
            yield f"{LABELS.get(name, name)} {verb} from {start} to {end}"


def _of_decks(old: Design, new: Design) -> Iterator[str]:
    before, after = ({deck.id: deck for deck in design.decks} for design in (old, new))
    yield from (f"Deck removed: {deck.name}." for deck in old.decks if deck.id not in after)
    for deck in new.decks:
        if deck.id in before:
            yield from _of_deck(before[deck.id], deck)
        else:
            yield f"Deck added: {deck.name}."
    if [key for key in before if key in after] != [key for key in after if key in before]:
        yield f"Her decks now run: {', '.join(deck.name for deck in new.decks)}."


def _of_deck(old: Deck, new: Deck) -> Iterator[str]:
    if old.name != new.name:
        yield f"Renamed: {old.name}, to {new.name}."
    if old.above != new.above:
        yield f"{new.name} is now {'above' if new.above else 'below'} deck."
    if replace(old, name=new.name, above=new.above) != new:
        yield f"Redrawn: {new.name}."


def _of_stations(old: Design, new: Design) -> Iterator[str]:
    before, after = ({s.id: s for s in design.stations} for design in (old, new))
    yield from (f"Removed: {s.name}." for s in old.stations if s.id not in after)
    for station in new.stations:
        if not (earlier := before.get(station.id)):
            yield f"Added: {station.name}."
            continue
        if earlier.name != station.name:
            yield f"Renamed: {earlier.name}, to {station.name}."
        if _position(old, earlier) != _position(new, station):
            yield f"Moved: {station.name}."
        if changes := [*_of_station(earlier, station)]:
            yield f"{station.name}: {'; '.join(changes)}."


def _position(design: Design, station: Station) -> tuple[str, int, int, int]:
    """Aboard her, wherever her deck lies on the sheet."""
    deck = design.decks[station.deck]
    return deck.id, station.x - deck.offset[0], station.y - deck.offset[1], station.facing


def _of_station(old: Station, new: Station) -> Iterator[str]:
    if old.fitting.name != new.fitting.name and old.name == new.name:
        yield f"its kind goes from {old.fitting.name} to {new.fitting.name}"
    yield from _changed_fields(asdict(old.fitting), asdict(new.fitting))
    if Counter(old.crew) != Counter(new.crew):
        yield f"its crew as drawn go from {_crew(old)} to {_crew(new)}"


def _crew(station: Station) -> str:
    counts = Counter(station.crew).items()
    return " and ".join(f"{count} {grade.capitalize()}" for grade, count in counts) or "none"
