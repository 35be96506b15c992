"""Rebuilding a ship in service to a newer design."""

from collections import Counter
from collections.abc import Iterator

from django.db import transaction
from msgspec.structs import asdict

from combat.rules.ships.design import Design
from combat.rules.state import HULL
from combat.shipyard.fleet import hire
from combat.shipyard.models import CampaignShip

NUMBERS = {
    "ac": "AC",
    "hp": "Hull HP",
    "speed": "Speed",
    "tonnage": "Tonnage",
    "cargo": "Cargo",
    "mounts": "Standard mounts",
    "threshold": "Damage threshold",
    "capacity": "Core capacity",
}


def kept_stations(old: Design, new: Design) -> set[str]:
    """The ids of those that are the same thing in both designs, wherever they now stand."""
    before, after = ({(s.id, s.fitting.name) for s in design.stations} for design in (old, new))
    return {station_id for station_id, _ in before & after}


def carried_damage(hp: dict[str, int], old: Design, new: Design) -> dict[str, int]:
    """Each part lacks the HP that it lacked. A refit neither mends a wreck nor makes one."""
    was, now = ({HULL: d.hull.hp} | {s.id: s.fitting.hp for s in d.stations} for d in (old, new))
    return {
        part: max(now[part] - max(was[part] - hp[part], 0), 1) if hp[part] else 0
        for part in hp.keys() & {HULL, *kept_stations(old, new)}
    }


@transaction.atomic
def refit(ship: CampaignShip, new: Design) -> None:
    """Nobody is paid off: crew whose place has gone become deckhands."""
    kept = kept_stations(ship.design, new)
    room = Counter({s.id: s.fitting.crew for s in new.stations if s.id in kept})
    for hand in ship.crew.exclude(station=""):
        room[hand.station] -= 1
        if room[hand.station] < 0:
            hand.station = ""
            hand.save(update_fields=["station"])
    hire(ship, (station for station in new.stations if station.id not in kept))
    ship.hp = carried_damage(ship.hp, ship.design, new)
    ship.reserve += max(ship.charges - new.capacity, 0)
    ship.charges = min(ship.charges, new.capacity)
    ship.design = new
    ship.save()


def changes(old: Design, new: Design) -> Iterator[str]:
    """What the GM is asked to accept."""
    was, now = (asdict(design.hull) | {"capacity": design.capacity} for design in (old, new))
    for number, label in NUMBERS.items():
        if was[number] != now[number]:
            yield f"{label} goes from {was[number]:,} to {now[number]:,}."
    if old.hull.ram != new.hull.ram:
        yield "She gains a ram." if new.hull.ram else "She loses her ram."
    kept, before = kept_stations(old, new), {station.id: station for station in old.stations}
    yield from (f"Removed: {s.name}." for s in old.stations if s.id not in kept)
    for station in new.stations:
        if station.id not in kept:
            yield f"Added: {station.name}."
            continue
        earlier = before[station.id]
        if earlier.fitting != station.fitting:
            yield f"New numbers: {station.name}."
        if (earlier.deck, earlier.box) != (station.deck, station.box):
            yield f"Moved: {station.name}."
    yield from (f"Redrawn: {deck.name}." for deck in new.decks if deck not in old.decks)
    if len(old.decks) != len(new.decks):
        yield f"Her decks go from {len(old.decks)} to {len(new.decks)}."
