"""What follows from one deck's drawing alone, so that editing a deck costs the others nothing."""

from functools import cached_property, lru_cache

from combat.rules.geometry import grid
from combat.rules.ships.design import (
    BARREL,
    BLOCK,
    CRATE,
    FLOOR,
    HATCH,
    MAST,
    STAIRS,
    Deck,
    Square,
)

WALKABLE = FLOOR + CRATE + BARREL + STAIRS + HATCH
HULL = WALKABLE + MAST + BLOCK


class Structure:
    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.runs = grid.runs(deck.rows, HULL)
        self.squares = grid.squares_in(self.runs)
        self.solid = self.marked(MAST + BLOCK)
        self.clutter = self.marked(CRATE + BARREL)
        self.stairs = self.marked(STAIRS + HATCH)
        # An edge that is listed twice is a door before a slit, and a slit before a wall.
        self.doors = frozenset(filter(grid.well_formed, deck.doors))
        self.slits = frozenset(filter(grid.well_formed, deck.slits)) - self.doors
        self.walls = frozenset(filter(grid.well_formed, deck.walls)) - self.doors - self.slits
        self.fixed = self.walls | self.slits
        self.barriers = self.fixed | self.doors

    @cached_property
    def openings(self) -> list[tuple[Square, Square]]:
        """Where one could step off the deck: each such square, and the gap next to it."""
        found = [((start, y), (start - 1, y)) for y, start, _ in self.runs]
        found += [((end - 1, y), (end, y)) for y, _, end in self.runs]
        rows = [0] * (len(self.deck.rows) + 1)  # as bits; the spare one serves above and below
        for y, start, end in self.runs:
            rows[y] |= (1 << end) - (1 << start)
        for y, row in enumerate(rows[:-1]):
            for beyond in (y - 1, y + 1):
                if bare := row & ~rows[beyond]:
                    columns = [x for x in range(bare.bit_length()) if bare >> x & 1]
                    found += [((x, y), (x, beyond)) for x in columns]
        return [pair for pair in found if grid.edge_between(*pair) not in self.barriers]

    @cached_property
    def rooms(self) -> list[frozenset[Square]]:
        """Each stretch of squares that is closed in by walls and doors, or by the ship's sides."""
        spaces = grid.regions(self.deck.rows, WALKABLE + MAST, self.barriers)
        if not self.deck.above:
            return spaces
        edge = {square for square, _ in self.openings}
        return [space for space in spaces if space.isdisjoint(edge)]

    @cached_property
    def indoor_blocks(self) -> frozenset[Square]:
        """The solid squares that don't show from outside. They are in no room."""
        blocks = self.marked(BLOCK)
        if not (blocks and self.deck.above):
            return blocks
        outside = self.squares.difference(blocks, *self.rooms)
        showing = {square for square, _ in self.openings}
        showing.update(at for at in blocks if not outside.isdisjoint(self.faces(at)))
        patches = grid.regions(self.deck.rows, BLOCK, self.barriers)
        return blocks.difference(*(patch for patch in patches if not patch.isdisjoint(showing)))

    def faces(self, square: Square) -> list[Square]:
        """The squares that share a side with this one, with no wall, door or slit between."""
        beside = ((square[0] + dx, square[1] + dy) for dx, dy in grid.STRAIGHT)
        return [at for at in beside if grid.edge_between(square, at) not in self.barriers]

    @cached_property
    def clear(self) -> frozenset[Square]:
        """The squares that aren't solid, and have no wall, door or slit on any side."""
        return self.squares.difference(self.solid, *map(grid.sides_of, self.barriers))

    @cached_property
    def pieces(self) -> list[frozenset[Square]]:
        """The deck's squares, grouped by what holds together."""
        return grid.regions(self.deck.rows, HULL)

    @cached_property
    def walks(self) -> list[frozenset[Square]]:
        """The deck's squares, grouped by where one can walk, opening doors on the way."""
        return grid.regions(self.deck.rows, WALKABLE, self.fixed)

    def marked(self, marks: str) -> frozenset[Square]:
        return grid.squares_in(grid.runs(self.deck.rows, marks))


@lru_cache(maxsize=256)
def structure(deck: Deck) -> Structure:
    return Structure(deck)
