"""A design as strangers see it: closed rooms are blank, and its numbers are stand-ins."""

from functools import lru_cache

from msgspec.structs import replace

from combat.rules.geometry.decks import layout
from combat.rules.geometry.rooms import spots_out_of_sight
from combat.rules.ships.design import (
    FLOOR,
    HATCH,
    STAIRS,
    VOID,
    Deck,
    Design,
    Edge,
    Hull,
    Spot,
    Station,
)
from combat.rules.ships.stations import WEAPONS

STAND_IN_HP = 400
STOCK_WEAPONS = {weapon.art: weapon for weapon in WEAPONS}


@lru_cache(maxsize=256)
def blank_rooms(design: Design, rooms: frozenset[int]) -> tuple[Design, frozenset[Spot]]:
    """The design with only these rooms furnished, and the squares that were left blank."""
    unseen = spots_out_of_sight(design, rooms)
    if not unseen:
        return design, unseen
    seen = layout(design).spots - unseen
    decks = tuple(_blank_deck(design, number, seen, unseen) for number in range(len(design.decks)))
    stations = tuple(s for s in design.stations if s.kind == "fins" or (s.deck, s.x, s.y) in seen)
    return replace(design, decks=decks, stations=stations), unseen


@lru_cache(maxsize=256)
def blank_numbers(design: Design, ac: bool, speed: bool) -> Design:
    """The design with stand-ins for its numbers, but for those that have been scanned."""
    real, usual = design.hull, Hull()
    hull = Hull(
        ac=real.ac if ac else usual.ac,
        hp=STAND_IN_HP,
        speed=real.speed if speed else usual.speed,
        ram=real.ram,
    )
    return Design("", hull, design.decks, tuple(_blank_station(s, ac) for s in design.stations))


def _blank_station(station: Station, ac: bool) -> Station:
    gun = station.weapon
    stock = gun and replace(STOCK_WEAPONS[gun.art], name=gun.name)
    blank = replace(station, weapon=stock, crew=(), numbers=None, label=station.name)
    return blank.fitted_with(ac=station.fitting.ac) if ac else blank


def _blank_deck(
    design: Design, number: int, seen: frozenset[Spot], unseen: frozenset[Spot]
) -> Deck:
    deck = design.decks[number]

    def joins_seen_stairs(x: int, y: int) -> bool:
        ends = (d for d in (number - 1, number + 1) if (d, x, y) in seen)
        return any(design.decks[d].rows[y][x] in (STAIRS, HATCH) for d in ends)

    def tile(mark: str, x: int, y: int) -> str:
        if mark == VOID or (number, x, y) in seen:
            return mark
        return mark if mark in (STAIRS, HATCH) and joins_seen_stairs(x, y) else FLOOR

    def in_view(edges: tuple[Edge, ...]) -> tuple[Edge, ...]:
        # An edge shows from either side, and from outside the ship when it is above deck.
        def shows(x: int, y: int) -> bool:
            return (number, x, y) in seen or (deck.above and (number, x, y) not in unseen)

        return tuple(
            (x1, y1, x2, y2)
            for x1, y1, x2, y2 in edges
            if shows(x1, y1) or shows(x1 - (x1 == x2), y1 - (y1 == y2))
        )

    whole = not any(spot[0] == number for spot in unseen)
    return Deck(
        deck.name,
        deck.above,
        tuple("".join(tile(m, x, y) for x, m in enumerate(row)) for y, row in enumerate(deck.rows)),
        in_view(deck.walls),
        in_view(deck.doors),
        in_view(deck.slits),
        tuple(label for label in deck.labels if (number, label.x, label.y) in seen),
        deck.art if whole else None,
    )
