"""Whether something is within range of any of a side's lookouts, with few exact measurements."""

import math
from itertools import repeat

from combat.rules import targets
from combat.rules.geometry.decks import layout
from combat.rules.geometry.space import Point
from combat.rules.state import Battle, Body, Piece, Ship
from combat.rules.terms import SQUARE_FEET, SQUARES_ACROSS


class Lookouts:
    """Ships, and creatures in open space, that see so many feet."""

    def __init__(self, state: Battle, pieces: list[Piece], feet: int) -> None:
        self._state, self._feet, self._pieces = state, feet, pieces
        self._centres = [targets.centre(piece) for piece in pieces]
        self._spans = [span(piece) for piece in pieces]
        self._widest = max(self._spans, default=0)

    def reach(self, thing: Piece | Body) -> bool:
        """Only those near the limit are measured from edge to edge."""
        if not self._pieces:
            return False
        point, margin = centre(thing), span(thing) + SQUARE_FEET
        if math.dist(point, self._centres[0]) + margin + self._widest <= self._feet:
            return True
        apart = list(map(math.dist, self._centres, repeat(point)))
        if min(apart) - margin - self._widest > self._feet:
            return False
        return any(
            self._gap(self._pieces[n], thing) <= self._feet
            for n in sorted(range(len(apart)), key=apart.__getitem__)
            if apart[n] - margin - self._spans[n] <= self._feet
        )

    def _gap(self, lookout: Piece, thing: Piece | Body) -> int:
        if isinstance(thing, Body):
            return targets.gap_to_body(targets.of(self._state, lookout), thing)
        return targets.between(self._state, lookout, thing)


def centre(thing: Piece | Body) -> Point:
    return (thing.x, thing.y) if isinstance(thing, Body) else targets.centre(thing)


def span(thing: Piece | Body) -> float:
    """No part of it is farther than this from its centre."""
    if isinstance(thing, Body):
        return thing.radius
    if isinstance(thing, Ship):
        return math.hypot(*layout(thing.design).bounds[2:]) * SQUARE_FEET / 2
    return SQUARES_ACROSS[thing.sheet.size] * SQUARE_FEET / math.sqrt(2)
