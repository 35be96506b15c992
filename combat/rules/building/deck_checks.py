"""What can be wrong with the decks themselves: their squares, stairs and edges."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from combat.rules.building.limits import near_sheet
from combat.rules.building.problem import Problem, error, warning
from combat.rules.geometry.decks import layout
from combat.rules.geometry.grid import sides_of, well_formed
from combat.rules.geometry.joins import Strays
from combat.rules.geometry.structure import structure
from combat.rules.ships.design import Deck, Design, Square


def deck_problems(design: Design, adrift: Strays, shut_in: Strays) -> Iterator[Problem]:
    decks = layout(design).decks
    if not any(deck.squares for deck in decks):
        yield error("She has no hull", "Paint some squares.")
        return
    for level, deck in enumerate(decks):
        name, loose = design.decks[level].name, adrift[level]
        if not deck.squares:
            yield warning(f"“{name}” is empty", "Paint some squares, or remove the deck.", level)
        elif len(loose) == len(deck.squares):
            advice = "Put stairs or a hatch on the same square of this deck and the next."
            yield error(f"“{name}” isn't joined to the other decks", advice, level, loose)
        elif loose:
            title = f"{_count(loose)} {'floats' if len(loose) == 1 else 'float'} free"
            yield error(title, "Join them to the deck, add stairs, or erase them.", level, loose)
        # A sealed room with a station in it is that station's problem.
        sealed = [walk for walk in deck.structure.walks if walk <= shut_in[level]]
        if unused := {at for walk in sealed if walk.isdisjoint(deck.filled) for at in walk} - loose:
            title = f"Nobody can reach {_count(unused)}"
            yield warning(
                title, "Add a door, unless the space is meant to be sealed.", level, unused
            )
        next_decks = decks[max(level - 1, 0) : level] + decks[level + 1 : level + 2]
        if dead := deck.structure.stairs.difference(*(d.structure.stairs for d in next_decks)):
            advice = "Put them on the same square of the deck above or below, too."
            yield warning("Stairs or a hatch lead nowhere", advice, level, dead)
        yield from _edge_problems(design.decks[level], level)


@lru_cache(maxsize=64)
def _edge_problems(deck: Deck, level: int) -> list[Problem]:
    found, loose, broken = [], set(), []
    squares = structure(deck).squares
    for edge in deck.walls + deck.doors + deck.slits:
        if not (well_formed(edge) and near_sheet(*edge[:2])):
            broken.append(edge)
        elif squares.isdisjoint(sides_of(edge)):
            loose.add(edge[:2])
    if broken:
        advice = f"Each must be one side of one square, and {list(broken[0])} isn't."
        found.append(error("A wall, door or port is off the grid", advice, level))
    if loose:
        advice = "Lay deck beside them, or erase them."
        found.append(warning("Some walls, doors or ports touch no deck", advice, level, loose))
    return found


def _count(squares: Collection[Square]) -> str:
    return "1 square" if len(squares) == 1 else f"{len(squares):,} squares"
