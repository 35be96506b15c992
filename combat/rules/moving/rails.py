"""The edges of a ship's open decks, and where two ships' are near enough to cross."""

import math
from collections import defaultdict
from functools import lru_cache

from combat.rules import targets
from combat.rules.geometry import space
from combat.rules.geometry.decks import layout
from combat.rules.geometry.grid import squares_round
from combat.rules.geometry.space import Point, Pose
from combat.rules.ships.design import Design, Spot, Square
from combat.rules.state import Battle, Ship
from combat.rules.terms import SQUARE_FEET

TOUCHING_FEET, CROSSING_FEET = 5, 15


def crossings(state: Battle, ship: Ship, other: Ship) -> list[tuple[Spot, Spot, int]]:
    """Each pair of squares by which one ship can be boarded from another, with its cost."""
    if targets.between(state, ship, other) > TOUCHING_FEET:
        return []
    return _crossings(ship.design, targets.pose(ship), other.design, targets.pose(other))


@lru_cache(maxsize=128)
def _crossings(
    design: Design, pose: Pose, other: Design, other_pose: Pose
) -> list[tuple[Spot, Spot, int]]:
    theirs = defaultdict(list)
    for b, there in rim(other, other_pose).items():
        theirs[_cell(there)].append((b, there))
    return [
        (a, b, max(SQUARE_FEET, space.nearest_five(feet)))
        for a, here in rim(design, pose).items()
        for cell in squares_round((*_cell(here), 1, 1))
        for b, there in theirs.get(cell, ())
        if (feet := math.dist(here, there)) <= CROSSING_FEET + 1e-6
    ]


def _cell(point: Point) -> Square:
    """On a grid so coarse that a crossing ends in the same cell, or one that touches it."""
    return int(point[0] // (CROSSING_FEET + 1)), int(point[1] // (CROSSING_FEET + 1))


def rim(design: Design, pose: Pose) -> dict[Spot, Point]:
    return {
        (number, x, y): space.to_space(design, pose, x + 0.5, y + 0.5)
        for number, deck in enumerate(layout(design).decks)
        for x, y in sorted(deck.rim)
    }
