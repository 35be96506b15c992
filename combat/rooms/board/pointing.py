"""What a point on the board stands for."""

import math
from typing import Annotated

from msgspec import Meta

from combat.rooms.board.units import A_FOOT
from combat.rules import targets
from combat.rules.geometry import space
from combat.rules.geometry.decks import layout
from combat.rules.geometry.space import Point
from combat.rules.state import MOST_SHIPS, Battle, Place, Ship
from combat.rules.targets import Target
from combat.rules.terms import Name, Record

Units = Annotated[float, Meta(ge=-(10**9), le=10**9)]
RAIL = 0.6  # of a square: a hull is drawn this much wider than its deck


class Pointer(Record, frozen=True):
    """A point on one page's board."""

    x: Units
    y: Units
    on: Name = ""  # the id of the target or the body that is drawn there
    decks: Annotated[dict[Name, int], Meta(max_length=MOST_SHIPS)] = {}  # each ship's, on show

    @property
    def point(self) -> Point:
        return self.x / A_FOOT, self.y / A_FOOT

    def target(self, view: Battle) -> Target | None:
        key, _, station = self.on.partition(".")
        piece = view.ships.get(key) or view.creatures.get(key)
        known = not station or (isinstance(piece, Ship) and station in piece.parts)
        return targets.find(view, self.on) if piece and known else None

    def place(self, view: Battle, across: int = 1) -> Place:
        """Where a creature of so many squares would stand, with its middle here."""
        for slack in 0, RAIL:
            for ship in view.ships.values():
                if place := self._aboard(ship, across, slack):
                    return place
        x, y = self.point
        return Place("", 0, round(x), round(y))

    def _aboard(self, ship: Ship, across: int, slack: float) -> Place | None:
        plan, decks = layout(ship.design), ship.design.decks
        x, y = space.to_deck(ship.design, targets.pose(ship), self.point)
        shown = min(max(self.decks.get(ship.id, 0), 0), len(decks) - 1)
        open_air = [n for n in range(shown, len(decks)) if decks[shown].above and decks[n].above]
        nudges = (0, -slack, slack) if slack else (0,)
        for near_x, near_y in ((x + dx, y + dy) for dx in nudges for dy in nudges):
            square = math.floor(near_x), math.floor(near_y)
            if any(square in deck.squares for deck in plan.decks):
                deck = next((n for n in open_air if square in plan.decks[n].squares), shown)
                corner = (math.floor(middle - (across - 1) / 2) for middle in (near_x, near_y))
                return Place(ship.id, deck, *corner)
        return None
