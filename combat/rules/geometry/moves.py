"""The single steps that a ship's structure allows to a creature of one size, whoever is aboard."""

from functools import lru_cache
from typing import NamedTuple

from combat.rules.geometry.decks import DeckLayout, OpenDoors, layout
from combat.rules.geometry.grid import AROUND, edge_between, edges_within, squares_of
from combat.rules.ships.design import Design, Edge, Spot, Square

NO_DOORS: OpenDoors = frozenset()


class Move(NamedTuple):
    to: Spot
    space: tuple[Spot, ...]  # all that the creature fills there
    diagonal: bool
    difficult: bool
    doors: OpenDoors  # those in the way, if they are closed


class Moves(dict[Spot, tuple[Move, ...]]):
    """The moves from each spot, worked out when it is first visited."""

    def __init__(self, design: Design, size: int) -> None:
        self.decks = layout(design).decks
        self.size = size

    def __missing__(self, spot: Spot) -> tuple[Move, ...]:
        level, x, y = spot
        if not 0 <= level < len(self.decks):
            return ()
        here = squares_of((x, y, self.size, self.size))
        found = [self._walk(level, here, dx, dy) for dx, dy in AROUND]
        stairs = self.decks[level].structure.stairs.intersection(here)
        for other in (level - 1, level + 1):
            if 0 <= other < len(self.decks) and stairs & self.decks[other].structure.stairs:
                found.append(self._arrive(other, here, set(), diagonal=False))
        self[spot] = tuple(filter(None, found))
        return self[spot]

    def _walk(self, level: int, here: list[Square], dx: int, dy: int) -> Move | None:
        crossed = set()
        for x, y in here:
            end = x + dx, y + dy
            if not (dx and dy):
                crossed.add(edge_between((x, y), end))
                continue
            sides = (x + dx, y), (x, y + dy)
            if not _can_pass_between(self.decks[level], sides):
                return None
            crossed |= {edge_between(side, at) for side in sides for at in ((x, y), end)}
        return self._arrive(level, [(x + dx, y + dy) for x, y in here], crossed, bool(dx and dy))

    def _arrive(
        self, level: int, there: list[Square], crossed: set[Edge], diagonal: bool
    ) -> Move | None:
        deck = self.decks[level]
        if not deck.squares.issuperset(there) or not deck.solid.isdisjoint(there):
            return None
        if self.size > 1:
            crossed.update(edges_within((*there[0], self.size, self.size)))
        if not deck.structure.fixed.isdisjoint(crossed):
            return None
        doors = frozenset((level, edge) for edge in crossed & deck.structure.doors) or NO_DOORS
        space = tuple((level, x, y) for x, y in there)
        return Move(space[0], space, diagonal, not deck.difficult.isdisjoint(there), doors)


def _can_pass_between(deck: DeckLayout, sides: tuple[Square, Square]) -> bool:
    """A diagonal may skirt the rail, but cuts no solid corner and leaps no gap."""
    return deck.solid.isdisjoint(sides) and not deck.squares.isdisjoint(sides)


@lru_cache(maxsize=48)
def moves(design: Design, size: int) -> Moves:
    return Moves(design, size)
