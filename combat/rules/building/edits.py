"""Changes to a design's decks. Each takes a design and gives a new one, however unsound."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Literal

from msgspec.structs import replace

from combat.rules.errors import Refusal, require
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


def level_of(design: Design, deck_id: str) -> int:
    for level, deck in enumerate(design.decks):
        if deck.id == deck_id:
            return level
    raise Refusal("That deck has been removed.")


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
    furnished = _marked(design, level, laid, mark)
    if mark not in (STAIRS, HATCH):
        return _without_lone_ends(design, furnished)
    unjoined = set(laid) - _joins(furnished, level)
    for other in (level + 1, level - 1):
        if 0 <= other < len(design.decks):
            bare = unjoined & structure(design.decks[other]).marked(FLOOR)
            furnished, unjoined = _marked(furnished, other, bare, STAIRS), unjoined - bare
    return furnished


def things(design: Design, level: int) -> set[Square]:
    """The squares of a deck that aren't bare."""
    deck = design.decks[level]
    drawn = structure(deck)
    boxes = (s.box for s in design.stations if s.deck == level and s.kind != "fins")
    return {(label.x, label.y) for label in deck.labels}.union(
        drawn.squares - drawn.marked(FLOOR), *map(grid.squares_of, boxes)
    )


def erase(design: Design, level: int, squares: Sequence[Square], hull: bool = True) -> Design:
    """Clear what stands on the squares. With `hull`, if the first is bare, take the hull too."""
    deck, gone = design.decks[level], set(squares)
    stations = tuple(
        station
        for station in design.stations
        if station.deck != level
        or all(gone.isdisjoint(grid.squares_of(box)) for box in layout(design).boxes(station))
    )
    labels = tuple(label for label in deck.labels if (label.x, label.y) not in gone)
    erased = change_deck(replace(design, stations=stations), level, labels=labels)
    if hull and things(design, level).isdisjoint(squares[:1]):
        erased = _marked(erased, level, gone, VOID)
        edges = (*deck.walls, *deck.doors, *deck.slits)
        stranded = [edge for edge in edges if not _laid(erased, level, grid.sides_of(edge))]
        erased = build(erased, level, stranded, None)
    else:
        erased = _marked(erased, level, _laid(design, level, gone), FLOOR)
    return _without_lone_ends(design, erased)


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
    return with_deck(design, Deck(name, above, rows_of(dict.fromkeys(shape, FLOOR)), id=new_id))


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
    fewer = replace(
        design,
        decks=design.decks[:level] + design.decks[level + 1 :],
        stations=tuple(replace(s, deck=s.deck - (s.deck > level)) for s in stations),
    )
    return _without_lone_ends(design, fewer)


def rows_of(marks: Mapping[Square, str], under: Sequence[str] = ()) -> tuple[str, ...]:
    """The rows `under`, with these marks written over them."""
    rows = [*under, *[""] * (MOST_WIDTH - len(under))]
    for (x, y), mark in marks.items():
        rows[y] = rows[y][:x].ljust(x) + mark + rows[y][x + 1 :]
    return tuple("\n".join(row.rstrip() for row in rows).rstrip().splitlines())


def on_sheet(square: Square) -> bool:
    return 0 <= square[0] < MOST_LENGTH and 0 <= square[1] < MOST_WIDTH


def _joins(design: Design, level: int) -> frozenset[Square]:
    """A deck's stairs and hatches that lead somewhere."""
    beside = design.decks[max(level - 1, 0) : level] + design.decks[level + 1 : level + 2]
    ends = frozenset[Square]().union(*(structure(deck).stairs for deck in beside))
    return structure(design.decks[level]).stairs & ends


def _without_lone_ends(before: Design, after: Design) -> Design:
    """Stairs go when an edit has taken their other end."""
    for level, deck in enumerate(after.decks):
        lone = structure(deck).stairs - _joins(after, level)
        after = _marked(after, level, lone & _joins(before, level_of(before, deck.id)), FLOOR)
    return after


def _laid(design: Design, level: int, squares: Iterable[Square]) -> list[Square]:
    return [square for square in squares if mark_at(design.decks[level], square) != VOID]


def _marked(design: Design, level: int, squares: Iterable[Square], mark: str) -> Design:
    if marks := dict.fromkeys(filter(on_sheet, squares), mark):
        return change_deck(design, level, rows=rows_of(marks, design.decks[level].rows))
    return design
