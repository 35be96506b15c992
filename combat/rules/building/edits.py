"""Changes to a design's decks. Each takes a design and gives a new one, however unsound."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, Literal

from msgspec.structs import replace

from combat.rules.errors import require
from combat.rules.geometry import grid
from combat.rules.geometry.decks import layout
from combat.rules.geometry.structure import structure
from combat.rules.ships.design import (
    FLOOR,
    HATCH,
    MOST_DECKS,
    MOST_LENGTH,
    MOST_WIDTH,
    STAIRS,
    VOID,
    Deck,
    Design,
    Edge,
    Label,
    Square,
)

Barrier = Literal["walls", "doors", "slits"]
BARRIERS: tuple[Barrier, ...] = ("walls", "doors", "slits")


def change_deck(design: Design, level: int, **changes: Any) -> Design:
    decks = list(design.decks)
    decks[level] = replace(decks[level], **changes)
    return replace(design, decks=tuple(decks))


def mark_at(deck: Deck, square: Square) -> str:
    x, y = square
    return deck.rows[y][x] if 0 <= y < len(deck.rows) and 0 <= x < len(deck.rows[y]) else VOID


def lay_hull(design: Design, level: int, squares: Iterable[Square]) -> Design:
    """New squares of bare deck. What stands on the old ones stays."""
    deck = design.decks[level]
    return _marked(design, level, [s for s in squares if mark_at(deck, s) == VOID], FLOOR)


def furnish(design: Design, level: int, squares: Collection[Square], mark: str) -> Design:
    """Put an object on each square. Stairs and hatches get their other end too."""
    laid = _laid(design, level, squares)
    require(laid, "Lay some hull there first.")
    design = _marked(design, level, laid, mark)
    if mark not in (STAIRS, HATCH):
        return design
    for square in laid:
        ends = {
            other: mark_at(design.decks[other], square)
            for other in (level + 1, level - 1)
            if 0 <= other < len(design.decks)
        }
        bare = [other for other, found in ends.items() if found == FLOOR]
        if bare and {STAIRS, HATCH}.isdisjoint(ends.values()):
            design = _marked(design, bare[0], [square], STAIRS)
    return design


def erase(design: Design, level: int, squares: Sequence[Square]) -> Design:
    """Clear what stands on the squares. If the first is bare deck, take the hull away too."""
    deck, gone = design.decks[level], set(squares)
    hit = [
        station
        for station in design.stations
        if station.deck == level
        and any(gone.intersection(grid.squares_of(box)) for box in layout(design).boxes(station))
    ]
    used = {(label.x, label.y) for label in deck.labels}.union(
        *(grid.squares_of(s.box) for s in hit if s.kind != "fins")
    )
    design = replace(design, stations=tuple(s for s in design.stations if s not in hit))
    labels = tuple(label for label in deck.labels if (label.x, label.y) not in gone)
    design = change_deck(design, level, labels=labels)
    if any(first in used or mark_at(deck, first) not in (FLOOR, VOID) for first in squares[:1]):
        return _marked(design, level, _laid(design, level, gone), FLOOR)
    design = _marked(design, level, gone, VOID)
    edges = (*deck.walls, *deck.doors, *deck.slits)
    stranded = [edge for edge in edges if not _laid(design, level, grid.sides_of(edge))]
    return build(design, level, stranded, None)


def build(design: Design, level: int, edges: Collection[Edge], barrier: Barrier | None) -> Design:
    """Put walls, doors or slits on the edges, in place of what was there. None clears them."""
    deck = design.decks[level]
    kept = {kind: set(getattr(deck, kind)).difference(edges) for kind in BARRIERS}
    if barrier:
        aboard = [
            e for e in edges if grid.well_formed(e) and _laid(design, level, grid.sides_of(e))
        ]
        require(aboard, "Lay some hull there first.")
        kept[barrier].update(aboard)
    changes = {k: tuple(sorted(v)) for k, v in kept.items() if v != set(getattr(deck, k))}
    return change_deck(design, level, **changes)


def write_label(design: Design, level: int, square: Square, text: str) -> Design:
    others = tuple(old for old in design.decks[level].labels if (old.x, old.y) != square)
    return change_deck(design, level, labels=(*others, Label(text, *square)) if text else others)


def add_deck(design: Design, new_id: str, above: bool, same_shape: bool = False) -> Design:
    """A new deck over the highest, or under the lowest."""
    names = {deck.name for deck in design.decks}
    usual = ("Upper deck", "Top deck") if above else ("Below", "Hold", "Bilge")
    name = next(n for n in (*usual, *(f"Deck {i}" for i in range(2, 11))) if n not in names)
    shape = structure(design.decks[0 if above else -1]).squares if same_shape else ()
    return with_deck(design, Deck(name, above, _rows((), shape, FLOOR), id=new_id))


def with_deck(design: Design, new: Deck) -> Design:
    """An open deck goes on top, and any other at the bottom."""
    require(len(design.decks) < MOST_DECKS, f"A ship can have {MOST_DECKS} decks at most.")
    if not new.above:
        return replace(design, decks=(*design.decks, new))
    stations = tuple(replace(station, deck=station.deck + 1) for station in design.stations)
    return replace(design, decks=(new, *design.decks), stations=stations)


def remove_deck(design: Design, level: int) -> Design:
    require(len(design.decks) > 1, "A ship needs at least one deck.")
    stations = (s for s in design.stations if s.deck != level)
    return replace(
        design,
        decks=design.decks[:level] + design.decks[level + 1 :],
        stations=tuple(replace(s, deck=s.deck - (s.deck > level)) for s in stations),
    )


def shift(design: Design, right: int, down: int) -> Design:
    """Move the whole ship on its sheet, to make room on one side."""

    def moved(thing: Any) -> Any:
        return thing and replace(thing, x=thing.x + right, y=thing.y + down)

    def moved_deck(deck: Deck) -> Deck:
        rows: tuple[str, ...] = ()
        for mark in set("".join(deck.rows)) - {VOID}:
            squares = [
                (x + right, y + down) for x, y in grid.squares_in(grid.runs(deck.rows, mark))
            ]
            require(all(map(_on_sheet, squares)), "The ship is at the edge of the sheet.")
            rows = _rows(rows, squares, mark)
        edges = {
            kind: tuple(
                (a + right, b + down, c + right, d + down) for a, b, c, d in getattr(deck, kind)
            )
            for kind in BARRIERS
        }
        labels = tuple(map(moved, deck.labels))
        return replace(deck, rows=rows, labels=labels, art=moved(deck.art), **edges)

    return replace(
        design,
        decks=tuple(map(moved_deck, design.decks)),
        stations=tuple(map(moved, design.stations)),
    )


def _laid(design: Design, level: int, squares: Iterable[Square]) -> list[Square]:
    return [square for square in squares if mark_at(design.decks[level], square) != VOID]


def _on_sheet(square: Square) -> bool:
    return 0 <= square[0] < MOST_LENGTH and 0 <= square[1] < MOST_WIDTH


def _marked(design: Design, level: int, squares: Iterable[Square], mark: str) -> Design:
    if wanted := list(filter(_on_sheet, squares)):
        return change_deck(design, level, rows=_rows(design.decks[level].rows, wanted, mark))
    return design


def _rows(old: Sequence[str], squares: Iterable[Square], mark: str) -> tuple[str, ...]:
    rows = [*old, *[""] * (MOST_WIDTH - len(old))]
    for x, y in squares:
        rows[y] = rows[y][:x].ljust(x) + mark + rows[y][x + 1 :]
    return tuple("\n".join(row.rstrip() for row in rows).rstrip().splitlines())
