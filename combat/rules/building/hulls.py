"""A ship-shaped hull from a keel and a beam, and the carpentry that makes decks habitable."""

from collections.abc import Iterable
from math import dist

from msgspec.structs import replace

from combat.rules.errors import require
from combat.rules.geometry.grid import STRAIGHT, edge_between, sides_of, squares_of, squares_round
from combat.rules.geometry.space import Point, nearest_five
from combat.rules.geometry.structure import WALKABLE, structure
from combat.rules.ships.design import (
    FLOOR,
    MAST,
    MOST_DECKS,
    MOST_LENGTH,
    MOST_WIDTH,
    STAIRS,
    VOID,
    Box,
    Deck,
    Square,
)
from combat.rules.terms import SQUARE_FEET


def generate_hull(keel_ft: int, beam_ft: int, decks: int = 1) -> tuple[Deck, ...]:
    """An open main deck, and the rest below it, joined by stairs."""
    length, width = (max(nearest_five(feet) // SQUARE_FEET, 1) for feet in (keel_ft, beam_ft))
    require(length <= MOST_LENGTH, f"A keel can be up to {MOST_LENGTH * SQUARE_FEET} ft.")
    require(width <= MOST_WIDTH, f"A beam can be up to {MOST_WIDTH * SQUARE_FEET} ft.")
    require(1 <= decks <= MOST_DECKS, f"A ship has from 1 to {MOST_DECKS} decks.")
    lower = ["Below"] if decks == 2 else [*(f"Deck {n}" for n in range(2, decks)), "Hold"]
    names = ["Main deck", *lower][:decks]
    return with_stairs(
        Deck(name, not level, _rows(length, width, level)) for level, name in enumerate(names)
    )


def _rows(length: int, width: int, level: int) -> tuple[str, ...]:
    """A blunt stern and a fine bow. Each deck down is a little shorter than the last."""
    length -= level * (length // 20)
    stern, bow = min(length * 0.15, width * 0.6), min(length * 0.4, width * 1.6)

    def breadth(x: float) -> float:
        aft, fore = max(1 - x / stern, 0), max(1 - (length - x) / bow, 0)
        return width * (1 - 0.45 * aft**2 - fore**2)

    def inside(x: int, y: int) -> bool:
        off_centre = abs(2 * y + 1 - width)  # in half squares
        return off_centre <= 1 or x == length // 3 or off_centre <= breadth(x + 0.5) - 0.25

    return tuple(
        "".join(FLOOR if inside(x, y) else VOID for x in range(length)).rstrip()
        for y in range(width)
    )


def with_stairs(decks: Iterable[Deck]) -> tuple[Deck, ...]:
    """Stairs between each pair of neighbouring decks that has none, and has a square for them."""
    built = list(decks)
    for level in range(1, len(built)):
        upper, lower = built[level - 1 : level + 1]
        shared = structure(upper).marked(FLOOR + STAIRS) & structure(lower).marked(FLOOR + STAIRS)
        if shared and structure(upper).stairs.isdisjoint(structure(lower).stairs):
            amidships = (min(shared)[0] + max(shared)[0]) * 0.55, (len(upper.rows) - 1) / 2
            foot = min(sorted(shared), key=lambda square: dist(square, amidships))
            built[level - 1 : level + 1] = (_painted(d, [foot], STAIRS) for d in (upper, lower))
    return tuple(built)


def with_deck_house(deck: Deck, near: Point) -> Deck:
    """A closed room that is big enough for Helm and Core, if the deck has a clear place for one."""
    floor = structure(deck).marked(FLOOR)
    width = 2 + len(deck.rows) % 2 + 2 * (len(deck.rows) > 7)
    sites = sorted(floor, key=lambda at: (dist((at[0] + 3, at[1] + width / 2), near), at))
    for x, y in sites:
        if floor.issuperset(squares_of(house := (x, y, 6, width))):
            return _walled(deck, house)
    return deck


def with_masts(deck: Deck, busy: set[Square]) -> Deck:
    """Masts along the keel, each where there is room to walk all round it."""
    drawn, width = structure(deck), len(deck.rows)
    length = max(map(len, deck.rows), default=0)
    walled = {square for edge in drawn.barriers for square in sides_of(edge)}
    clear, footing = (
        structure(deck).marked(WALKABLE).difference(*drawn.rooms),
        structure(deck).marked(FLOOR) - busy,
    )
    count = min(length // 10, 4)
    for number in range(count):
        wanted = round(length * (0.35 + 0.45 * (number + 0.5) / count))
        for x in (wanted + shift for shift in (0, 1, -1, 2, -2)):
            mast = x, (width - 1) // 2, 1, 2 - width % 2
            if clear.issuperset(squares_round(mast)) and (footing - walled) >= {*squares_of(mast)}:
                deck = _painted(deck, squares_of(mast), MAST)
                clear -= {*squares_round(mast)}
                break
    return deck


def _walled(deck: Deck, house: Box) -> Deck:
    """Walls round a box, with a door in the middle of each side that has deck outside it."""
    inside, outside = set(squares_of(house)), structure(deck).marked(WALKABLE)
    walls, doors = set(), set()
    for dx, dy in STRAIGHT:
        side = sorted((x, y) for x, y in inside if (x + dx, y + dy) not in inside)
        walls |= {edge_between((x, y), (x + dx, y + dy)) for x, y in side}
        if exits := [(x, y) for x, y in side if (x + dx, y + dy) in outside]:
            x, y = exits[len(exits) // 2]
            doors.add(edge_between((x, y), (x + dx, y + dy)))
    return replace(deck, walls=tuple(sorted(walls - doors)), doors=tuple(sorted(doors)))


def _painted(deck: Deck, squares: Iterable[Square], mark: str) -> Deck:
    rows = list(deck.rows)
    for x, y in squares:
        rows[y] = rows[y][:x] + mark + rows[y][x + 1 :]
    return replace(deck, rows=tuple(rows))
