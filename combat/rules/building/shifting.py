"""Moving a ship, or one of her decks, on the sheet."""

from collections.abc import Collection
from typing import TypeVar

from msgspec.structs import replace

from combat.rules.building import edits
from combat.rules.errors import require
from combat.rules.geometry.decks import layout
from combat.rules.geometry.structure import structure
from combat.rules.ships.design import (
    MOST_LENGTH,
    MOST_WIDTH,
    VOID,
    Art,
    Deck,
    Design,
    Edge,
    Label,
    Square,
    Station,
)

Placed = TypeVar("Placed", Art, Label, Station)


def moved(thing: Placed, right: int, down: int) -> Placed:
    return replace(thing, x=round(thing.x + right, 6), y=round(thing.y + down, 6))


def moved_edge(edge: Edge, right: int, down: int) -> Edge:
    return edge[0] + right, edge[1] + down, edge[2] + right, edge[3] + down


def marks_of(deck: Deck, right: int, down: int) -> dict[Square, str]:
    """What is on each square of a deck, were it moved."""
    return {
        (x, y): mark
        for y, row in enumerate(deck.rows, down)
        for x, mark in enumerate(row, right)
        if mark != VOID
    }


def shift(design: Design, right: int, down: int, level: int | None = None) -> Design:
    """Move the whole ship, or one deck with what stands on it."""
    if not (right or down):
        return design
    levels = range(len(design.decks)) if level is None else (level,)
    decks = (_shifted(d, right, down) if n in levels else d for n, d in enumerate(design.decks))
    stations = (moved(s, right, down) if s.deck in levels else s for s in design.stations)
    return replace(design, decks=tuple(decks), stations=tuple(stations))


def room_for(squares: Collection[Square]) -> Square:
    """How far a ship must move for these squares to clear the sheet's left and top edges."""
    xs, ys = zip((0, 0), *squares, strict=True)
    return -min(xs), -min(ys)


def with_deck_amidships(design: Design, new: Deck) -> Design:
    """Add a deck that was drawn on another sheet, with its middle on hers."""
    x, y, length, beam = layout(design).bounds
    if not (length and (squares := structure(new).squares)):
        return edits.with_deck(design, new)
    xs, ys = zip(*squares, strict=True)
    right, ship_right = _centred(min(xs), max(xs) + 1, 2 * x + length, MOST_LENGTH)
    down, ship_down = _centred(min(ys), max(ys) + 1, 2 * y + beam, MOST_WIDTH)
    return edits.with_deck(shift(design, ship_right, ship_down), _shifted(new, right, down))


def _centred(start: int, end: int, twice_middle: int, sheet: int) -> tuple[int, int]:
    """How far a deck and the ship each move along one axis. She gives way at the sheet's edge."""
    wanted = (twice_middle - start - end) // 2
    possible = min(max(wanted, -start), sheet - end)
    return possible, possible - wanted


def _shifted(deck: Deck, right: int, down: int) -> Deck:
    marks = marks_of(deck, right, down)
    require(all(map(edits.on_sheet, marks)), f"“{deck.name}” is at the edge of the sheet.")
    edges = {
        kind: tuple(moved_edge(edge, right, down) for edge in getattr(deck, kind))
        for kind in edits.BARRIERS
    }
    return replace(
        deck,
        rows=edits.rows_of(marks),
        labels=tuple(moved(label, right, down) for label in deck.labels),
        art=deck.art and moved(deck.art, right, down),
        offset=(deck.offset[0] + right, deck.offset[1] + down),
        **edges,
    )
