"""Whatever can be aimed at or aimed from, and how far apart two such things are."""

from functools import lru_cache
from typing import NamedTuple

from combat.rules import effects
from combat.rules.geometry import space
from combat.rules.geometry.decks import layout
from combat.rules.geometry.paths import squares_apart
from combat.rules.geometry.space import Point, Pose, Shape
from combat.rules.ships.design import Box, Design, Station
from combat.rules.state import HULL, Battle, Body, Creature, Piece, Ship
from combat.rules.terms import SQUARE_FEET, SQUARES_ACROSS

FEET_BETWEEN_DECKS = 10


def pose(ship: Ship) -> Pose:
    return Pose(ship.x, ship.y, ship.heading)


def centre(piece: Piece) -> Point:
    """Of a ship, or of a creature in open space."""
    return (piece.x, piece.y) if isinstance(piece, Ship) else (piece.place.x, piece.place.y)


def hull_shape(ship: Ship) -> Shape:
    return space.hull_shape(ship.design, pose(ship))


def box_of(creature: Creature) -> Box:
    across = SQUARES_ACROSS[creature.sheet.size]
    return creature.place.x, creature.place.y, across, across


class Target(NamedTuple):
    """A hull, a station or a creature. `piece` is the creature, or else the ship."""

    piece: Piece
    ship: Ship | None  # that it is part of, or stands on
    station: Station | None = None

    @property
    def creature(self) -> Creature | None:
        return self.piece if isinstance(self.piece, Creature) else None

    @property
    def is_hull(self) -> bool:
        return self.piece is self.ship and not self.station

    @property
    def is_fins(self) -> bool:
        return self.station is not None and self.station.kind == "fins"

    @property
    def part(self) -> str:
        return self.station.id if self.station else HULL

    @property
    def id(self) -> str:
        return f"{self.piece.id}.{self.station.id}" if self.station else self.piece.id

    @property
    def name(self) -> str:
        if self.creature:
            return self.creature.name
        return f"{self.piece.name}’s {self.station.name if self.station else 'hull'}"

    @property
    def deck(self) -> int:
        if self.creature:
            return self.creature.place.deck
        return self.station.deck if self.station else 0

    @property
    def above(self) -> bool:
        outside = self.ship is None or self.is_hull or self.is_fins
        return outside or (self.ship is not None and self.ship.design.decks[self.deck].above)

    @property
    def boxes(self) -> list[Box]:
        """Its squares on its ship: none for a hull, and one box each side for Fins."""
        if self.creature:
            return [box_of(self.creature)]
        if not (self.station and self.ship):
            return []
        return list(layout(self.ship.design).boxes(self.station))

    @property
    def centre(self) -> Point:
        if self.ship and self.is_hull:
            return self.ship.x, self.ship.y
        x, y, width, height = self.boxes[0]
        if not self.ship:
            return x, y
        return space.to_space(self.ship.design, pose(self.ship), x + width / 2, y + height / 2)

    @property
    def shapes(self) -> list[Shape]:
        return _shapes(_footing(self))

    @property
    def ac(self) -> int:
        if isinstance(self.piece, Creature):
            base = self.piece.sheet.ac
        else:
            base = self.station.fitting.ac if self.station else self.piece.design.hull.ac
        return base + effects.total(self.piece, "ac")

    @property
    def hp(self) -> int:
        piece = self.piece
        return piece.hp if isinstance(piece, Creature) else piece.parts[self.part].hp

    def shares_ship(self, other: "Target") -> bool:
        return self.ship is not None and other.ship is not None and self.ship.id == other.ship.id


def of(state: Battle, piece: Piece, station: Station | None = None) -> Target:
    if isinstance(piece, Ship):
        return Target(piece, piece, station)
    return Target(piece, state.ships.get(piece.place.ship))


def find(state: Battle, target_id: str) -> Target:
    """The target that `Target.id` names."""
    piece_id, _, station_id = target_id.partition(".")
    piece = state.piece(piece_id)
    station = piece.station(station_id) if station_id and isinstance(piece, Ship) else None
    return of(state, piece, station)


def nearest_points(a: Target, b: Target) -> tuple[Point, Point]:
    pairs = [(one, other) for one in a.shapes for other in b.shapes]
    closest = min(pairs, key=lambda pair: space.gap(*pair)) if len(pairs) > 1 else pairs[0]
    return space.nearest(*closest)


def distance(state: Battle, a: Target, b: Target) -> int:
    if a.shares_ship(b):
        return _aboard(a, b, state.options.alternating_diagonals)
    gap = _gap(_footing(a), _footing(b))
    if a.creature and b.creature and a.ship and b.ship:
        return SQUARE_FEET if gap < SQUARE_FEET - 1e-6 else max(10, space.nearest_five(gap))
    return space.nearest_five(gap)


# All that fixes where a target is: its ship's design and pose, and its own squares or its place.
Footing = tuple[Design | None, Pose | None, tuple[Box, ...]]


def _footing(target: Target) -> Footing:
    ship, boxes = target.ship, tuple(target.boxes)
    return (ship.design, pose(ship), boxes) if ship else (None, None, boxes)


def _shapes(footing: Footing) -> list[Shape]:
    design, at, boxes = footing
    if not (design and at):
        [(x, y, across, _)] = boxes
        return [space.square_shape((x, y), across * SQUARE_FEET)]
    return [space.box_shape(design, at, box) for box in boxes] or [space.hull_shape(design, at)]


@lru_cache(maxsize=1024)
def _gap(a: Footing, b: Footing) -> float:
    return min(space.gap(one, other) for one in _shapes(a) for other in _shapes(b))


def between(state: Battle, a: Piece, b: Piece) -> int:
    return distance(state, of(state, a), of(state, b))


def _aboard(a: Target, b: Target, alternating: bool) -> int:
    if a.is_hull or b.is_hull:
        return 0
    feet = min(squares_apart(one, other, alternating) for one in a.boxes for other in b.boxes)
    if a.deck == b.deck or (a.above and b.above):
        return feet
    height = abs(a.deck - b.deck) * FEET_BETWEEN_DECKS
    far_end = (feet // SQUARE_FEET, height // SQUARE_FEET, 1, 1)
    return squares_apart((0, 0, 1, 1), far_end, alternating)


def body_shape(body: Body) -> Shape:
    return space.circle_shape((body.x, body.y), body.radius)


def gap_to_body(target: Target, body: Body) -> int:
    return space.nearest_five(space.gap(target.shapes[0], body_shape(body)))
