"""The single steps that a ship's structure allows to a creature of one size, whoever is aboard."""

from functools import lru_cache
from typing import NamedTuple

from combat.rules.geometry.decks import DeckLayout, OpenDoors, layout
from combat.rules.geometry.grid import AROUND, edge_between, edges_within, squares_of, squares_round
from combat.rules.ships.design import Design, Spot, Square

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
        self._arrivals: dict[Spot, tuple[Move, Move] | None] = {}

    def __missing__(self, spot: Spot) -> tuple[Move, ...]:
        level, x, y = spot
        if not 0 <= level < len(self.decks):
            return ()
        deck, here = self.decks[level], squares_of((x, y, self.size, self.size))
        near = squares_round((x, y, self.size, self.size))
        if deck.structure.clear.issuperset(near):  # as most of a large deck is
            found = [self._arrive((level, x + dx, y + dy), bool(dx and dy)) for dx, dy in AROUND]
        else:
            found = [self._walk(level, here, dx, dy) for dx, dy in AROUND]
        if stairs := deck.structure.stairs.intersection(here):
            for other in (level - 1, level + 1):
                if 0 <= other < len(self.decks) and stairs & self.decks[other].structure.stairs:
                    found.append(self._arrive((other, x, y), diagonal=False))
        self[spot] = tuple(filter(None, found))
        return self[spot]

    def _walk(self, level: int, here: list[Square], dx: int, dy: int) -> Move | None:
        deck, crossed = self.decks[level], set()
        move = self._arrive((level, here[0][0] + dx, here[0][1] + dy), bool(dx and dy))
        if not move:
            return None
        for x, y in here:
            end = x + dx, y + dy
            if not move.diagonal:
                crossed.add(edge_between((x, y), end))
                continue
            sides = (x + dx, y), (x, y + dy)
            if not _can_pass_between(deck, sides):
                return None
            if deck.structure.barriers:
                crossed |= {edge_between(side, at) for side in sides for at in ((x, y), end)}
        if not deck.structure.fixed.isdisjoint(crossed):
            return None
        doors = [(level, edge) for edge in crossed & deck.structure.doors]
        return move._replace(doors=move.doors.union(doors)) if doors else move

    def _arrive(self, spot: Spot, diagonal: bool) -> Move | None:
        if spot not in self._arrivals:
            move = self._standing_at(spot)
            self._arrivals[spot] = move and (move, Move(spot, move.space, True, *move[3:]))
        both = self._arrivals[spot]
        return both and both[diagonal]

    def _standing_at(self, spot: Spot) -> Move | None:
        """A straight move to a spot, with nothing crossed on the way, if the creature fits."""
        level, left, top = spot
        deck, box = self.decks[level], (left, top, self.size, self.size)
        there, within = squares_of(box), edges_within(box) if self.size > 1 else ()
        if not deck.squares.issuperset(there) or not deck.solid.isdisjoint(there):
            return None
        if not deck.structure.fixed.isdisjoint(within):
            return None
        doors = frozenset((level, edge) for edge in deck.structure.doors.intersection(within))
        space = tuple((level, x, y) for x, y in there)
        return Move(spot, space, False, not deck.difficult.isdisjoint(there), doors or NO_DOORS)


def _can_pass_between(deck: DeckLayout, sides: tuple[Square, Square]) -> bool:
    """A diagonal may skirt the rail, but cuts no solid corner and leaps no gap."""
    return deck.solid.isdisjoint(sides) and not deck.squares.isdisjoint(sides)


@lru_cache(maxsize=48)
def moves(design: Design, size: int) -> Moves:
    return Moves(design, size)
