"""What the autopilot has to go on during one turn: its side's view, and the hands that it runs."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from combat.autopilot import standing
from combat.rules import engine, targets
from combat.rules.actions.base import Action
from combat.rules.conditions import able
from combat.rules.ships import posts
from combat.rules.state import Battle, Creature, Piece, Ship, Temperament
from combat.rules.terms import Post

SPARE_CHARGES = 4  # are kept for Thrust, when a ship must close or run


class Step(NamedTuple):
    duty: str  # names the line of the draft that it belongs to
    action: Action


Steps = Iterator[Step]


class Watch:
    """A step may be played, changed or left out, so `view` is looked at afresh after each."""

    def __init__(
        self, look: Callable[[], Battle], hands: frozenset[str], passed_over: set[str]
    ) -> None:
        self._look, self.hands = look, hands
        self.passed_over = passed_over  # the duties that the GM has unticked, or had done otherwise
        piece = self.view.piece(self.view.turn)
        self.side = piece.side
        self.ship_id = piece.id if isinstance(piece, Ship) else piece.company
        self._quarry = self._nearest_foe() if self.has_ship else ""

    @property
    def view(self) -> Battle:
        return self._look()

    @property
    def has_ship(self) -> bool:
        return self.ship_id in self.view.ships

    @property
    def ship(self) -> Ship:
        return self.view.ship(self.ship_id)

    @property
    def temperament(self) -> Temperament:
        return "fleeing" if self.ship.fate == "flees" else self.ship.temperament

    @property
    def quarry(self) -> Piece | None:
        """The enemy that the ship is fighting, chosen as the turn began."""
        view = self.view
        piece = view.ships.get(self._quarry) or view.creatures.get(self._quarry)
        if piece and not (standing.has_struck(piece) if isinstance(piece, Ship) else not piece.hp):
            return piece
        self._quarry = self._quarry and self._nearest_foe()
        return view.piece(self._quarry) if self._quarry else None

    @property
    def has_spare_charge(self) -> bool:
        return self.ship.charges > min(SPARE_CHARGES, self.ship.design.capacity // 4)

    def gap(self, piece: Piece) -> int:
        return targets.between(self.view, self.ship, piece)

    def officer(self, post: Post) -> Creature | None:
        """Who holds a post, if the autopilot runs them."""
        holder = posts.officer(self.view, self.ship, post)
        return holder if holder and holder.id in self.hands else None

    def able_hands(self) -> list[Creature]:
        return [c for c in self.view.creatures.values() if c.id in self.hands and able(c)]

    def allows(self, action: Action) -> bool:
        return not engine.why_not(self.view, action)

    def first(self, duty: str, actions: Iterable[Action]) -> Steps:
        """The first of some actions that is legal, if any is."""
        if action := next(filter(self.allows, actions), None):
            yield Step(duty, action)

    def contacts(self) -> list[Piece]:
        """The enemy's ships, and its creatures in open space."""
        ships: list[Piece] = [
            ship
            for ship in self.view.ships.values()
            if ship.side != self.side and not standing.has_struck(ship)
        ]
        return ships + [foe for foe in self.foes() if not foe.place.ship]

    def foes(self) -> list[Creature]:
        return [c for c in standing.fighters(self.view) if c.side != self.side]

    def _nearest_foe(self) -> str:
        """Someone who has fallen overboard is no quarry while there is any other."""

        def order(piece: Piece) -> tuple[bool, int]:
            return isinstance(piece, Creature) and not piece.sheet.fly, self.gap(piece)

        found = self.contacts()
        return (min(found, key=order) if len(found) > 1 else found[0]).id if found else ""
