"""`deck-cover` on a ship's deck: what stands in the way, and how much cover it gives."""

from collections.abc import Iterable
from functools import lru_cache

from combat.rules.geometry.decks import OpenDoors, layout
from combat.rules.geometry.grid import joined, runs
from combat.rules.geometry.shadows import cover_map
from combat.rules.geometry.sightlines import Cover, Line, Obstacles, Sightline, deck_cover
from combat.rules.ships.design import BLOCK, MAST, Box, Design

__all__ = ["Cover", "Line", "Obstacles", "Sightline", "cover_map", "deck_cover", "obstacles"]


def obstacles(
    design: Design, deck: int, open_doors: OpenDoors = frozenset(), creatures: Iterable[Box] = ()
) -> Obstacles:
    walls, slits, solid, low, _ = _built(design, deck, open_doors)
    return Obstacles(walls, slits, solid, low, tuple(creatures))


@lru_cache(maxsize=256)
def _built(design: Design, level: int, open_doors: OpenDoors) -> Obstacles:
    deck = layout(design).decks[level]
    drawn = deck.structure
    closed = {door for door in drawn.doors if (level, door) not in open_doors}
    solid = tuple((x, y, end - x, 1) for y, x, end in runs(drawn.deck.rows, MAST + BLOCK))
    return Obstacles(joined(drawn.walls | closed), joined(drawn.slits), solid, deck.low)
