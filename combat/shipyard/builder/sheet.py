"""The squared paper: what its squares are called, and the cover on them."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from combat.rules.geometry.cover import Cover, cover_map, obstacles
from combat.rules.geometry.decks import layout
from combat.rules.ships.design import MOST_WIDTH, Design, Square
from combat.shipyard.builder.view import read_square

LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"  # I and O would be taken for digits
ROWS = [*LETTERS, *(first + second for first in "AB" for second in LETTERS)][:MOST_WIDTH]
STANDOFF = 12  # squares from the hull to whoever fires on her
FARTHEST = 200  # squares from the sheet's corner to a square that is fired from
EMPTY_KEEL = 10  # the row line that an empty sheet is mirrored about


class Heat(NamedTuple):
    origin: Square
    paths: dict[int, str]  # by level of cover
    from_outside: bool


def square_name(square: Square) -> str:
    x, y = square
    return f"{ROWS[y]}{x + 1}" if x >= 0 and 0 <= y < len(ROWS) else "off the sheet"


def where(squares: Collection[Square]) -> str:
    """One or two squares by name, or the corners round more."""
    if len(squares) <= 2:
        return ", ".join(dict.fromkeys(map(square_name, sorted(squares))))
    xs, ys = zip(*squares, strict=True)
    first, last = (max(min(xs), 0), max(min(ys), 0)), (max(xs), max(ys))
    return "–".join(dict.fromkeys(map(square_name, (first, last))))


def keel(design: Design) -> int:
    """Twice the y of her centre line, so that row y mirrors to row `keel - 1 - y`."""
    _, y, _, height = layout(design).bounds
    return 2 * y + height if height else 2 * EMPTY_KEEL


def guide(design: Design) -> str:
    """The outline of a hull of her beam, to paint along. None once she is long enough."""
    x, y, length, beam = layout(design).bounds
    if not beam:
        x, y, beam = 2, EMPTY_KEEL - 3, 6
    if length >= 2.5 * beam:
        return ""
    fore, bow = max(2 * beam, length) - length, 1.3 * beam
    x, y, fore, bow, half = (round(20 * n) for n in (x + length, y, fore, bow, beam / 2))
    port, starboard = f"q{bow * 0.6:g} 0 {bow} {half}", f"q{bow * -0.4:g} {half} {-bow} {half}"
    return f"M{x} {y}h{fore}{port}{starboard}H{x}" + ("" if length else "z")


def heat(design: Design, level: int, cover: str) -> Heat | None:
    x, y, width, height = layout(design).bounds
    sides = {
        "port": (x + width // 2, y - STANDOFF),
        "starboard": (x + width // 2, y + height - 1 + STANDOFF),
        "ahead": (x + width - 1 + STANDOFF, y + height // 2),
        "astern": (x - STANDOFF, y + height // 2),
    }
    origin = sides.get(cover) or read_square(cover)
    if not origin or max(map(abs, origin)) > FARTHEST:
        return None
    deck = layout(design).decks[level]
    wanted = deck.squares - deck.solid - deck.filled - {origin}
    from_outside = origin not in deck.squares
    if from_outside and not design.decks[level].above:
        covers = dict.fromkeys(wanted, Cover.TOTAL)
    else:
        covers = cover_map((*origin, 1, 1), wanted, obstacles(design, level))
    return Heat(origin, _paths(covers), from_outside)


def _paths(covers: dict[Square, Cover]) -> dict[int, str]:
    """A rectangle for each run of like squares along a row."""
    runs = defaultdict(list)
    for (x, y), cover in covers.items():
        if cover and covers.get((x - 1, y)) != cover:
            length = 1
            while covers.get((x + length, y)) == cover:
                length += 1
            runs[int(cover)].append(f"M{x * 20} {y * 20}h{length * 20}v20H{x * 20}z")
    return {cover: "".join(found) for cover, found in runs.items()}
