"""The choices that a map leaves to the GM: its open portals, its outline and where its bow is."""

from msgspec.structs import replace

from combat.imports.finds import FoundDeck
from combat.rules.errors import require
from combat.rules.ships.design import MOST_WIDTH, VOID, Art, Deck, Edge, Square


def fitted(found: FoundDeck, windows: bool = False, trim: bool = False, turns: int = 0) -> Deck:
    """The deck to save. `turns` are quarter turns clockwise, which its picture needs too."""
    deck = found.deck
    if windows:
        deck = replace(deck, slits=found.openings)
    else:
        deck = replace(deck, doors=deck.doors + found.openings)
    if trim:
        deck = _trimmed(deck)
    for _ in range(turns):
        deck = _turned(deck)
    require(
        len(deck.rows) <= MOST_WIDTH,
        f"A deck can be at most {MOST_WIDTH} squares across, so this map’s bow must be up or down.",
    )
    return deck


def _trimmed(deck: Deck) -> Deck:
    """Without the squares that can be reached from beyond the map's edge."""
    barriers = {*deck.walls, *deck.doors, *deck.slits}
    width, height = len(deck.rows[0]), len(deck.rows)
    outside: set[Square] = {(-1, -1)}
    frontier = [(-1, -1)]
    while frontier:
        x, y = frontier.pop()
        for square, edge in (
            ((x + 1, y), (x + 1, y, x + 1, y + 1)),
            ((x - 1, y), (x, y, x, y + 1)),
            ((x, y + 1), (x, y + 1, x + 1, y + 1)),
            ((x, y - 1), (x, y, x + 1, y)),
        ):
            near = -1 <= square[0] <= width and -1 <= square[1] <= height
            if near and square not in outside and edge not in barriers:
                outside.add(square)
                frontier.append(square)
    rows = tuple(
        "".join(VOID if (x, y) in outside else mark for x, mark in enumerate(row))
        for y, row in enumerate(deck.rows)
    )
    require("".join(rows).strip(), "The walls enclose nothing, so keep the whole map.")
    return replace(deck, rows=rows)


def _turned(deck: Deck) -> Deck:
    height = len(deck.rows)

    def turn(edges: tuple[Edge, ...]) -> tuple[Edge, ...]:
        return tuple((height - y2, x1, height - y1, x2) for x1, y1, x2, y2 in edges)

    art = deck.art
    return replace(
        deck,
        rows=tuple(map("".join, zip(*reversed(deck.rows), strict=True))),
        walls=turn(deck.walls),
        doors=turn(deck.doors),
        slits=turn(deck.slits),
        art=art and Art(art.picture, height - art.y - art.height, art.x, art.height, art.width),
    )
