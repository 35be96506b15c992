"""Moving ships: hulls never overlap, and everyone aboard keeps their square."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from combat.rules import targets
from combat.rules.errors import require
from combat.rules.geometry import space
from combat.rules.geometry.space import Point, Shape
from combat.rules.play import Play
from combat.rules.ships import helm
from combat.rules.state import Battle, Body, Piece, Place, Ship
from combat.rules.terms import SQUARE_FEET

COMPASS = ("E", "SE", "S", "SW", "W", "NW", "N", "NE")
ASTERN_COST = 2


def obstructions(state: Battle, *but: str) -> list[Shape]:
    """Every hull and body, but for these."""
    hulls = [targets.hull_shape(ship) for ship in state.ships.values() if ship.id not in but]
    return hulls + [targets.body_shape(b) for b in state.bodies.values() if b.id not in but]


def fits(state: Battle, piece: Piece) -> bool:
    [shape] = targets.of(state, piece).shapes
    return not any(space.overlaps(shape, other) for other in obstructions(state, piece.id))


def clear_run(state: Battle, ship: Ship, backwards: bool = False) -> float:
    heading = (ship.heading + 4 * backwards) % 8
    return space.clearance(targets.hull_shape(ship), heading, obstructions(state, ship.id))


def as_far_as_she_can(state: Battle, ship: Ship, feet: int, freely: bool = False) -> int:
    """A run cut short by what is in the way and, unless she moves `freely`, by her speed."""
    astern = feet < 0
    squares = math.ceil(min(abs(feet), clear_run(state, ship, astern) - 1e-6) / SQUARE_FEET)
    if not freely:
        cost = SQUARE_FEET * (ASTERN_COST if astern else 1)
        squares = min(squares, helm.movement_left(state, ship) // cost)
    return squares * (-SQUARE_FEET if astern else SQUARE_FEET)


def at(piece: Piece, point: Point) -> Piece:
    """A ship, or a creature in open space, with its centre moved."""
    x, y = point
    if isinstance(piece, Ship):
        return replace(piece, x=x, y=y)
    return replace(piece, place=Place("", 0, round(x), round(y)))


def advanced(ship: Ship, feet: float) -> Ship:
    x, y = space.ahead((ship.x, ship.y), ship.heading, feet)
    return replace(ship, x=x, y=y)


def nudged(state: Battle, piece: Piece) -> Piece:
    """A piece at the nearest place where it overlaps nothing."""
    others = obstructions(state, piece.id)

    def is_clear(moved: Piece) -> bool:
        [shape] = targets.of(state, moved).shapes
        met = next((n for n, other in enumerate(others) if space.overlaps(shape, other)), None)
        if met:
            others.insert(0, others.pop(met))  # it is likely to be in the way of the next try too
        return met is None

    return next(filter(is_clear, _ever_wider(piece)))


def heading_to(start: Point, goal: Point) -> int:
    return round(math.atan2(goal[1] - start[1], goal[0] - start[0]) / math.tau * 8) % 8


def course_to(ship: Ship, point: Point, most: int | None = None) -> tuple[int, int]:
    """The heading and the feet that bring a ship's centre nearest to a point."""
    start = ship.x, ship.y
    if math.dist(start, point) < SQUARE_FEET / 2:
        return ship.heading, 0
    heading = heading_to(start, point)
    along_x, along_y = space.ahead((0, 0), heading, 1)
    feet = space.nearest_five((point[0] - ship.x) * along_x + (point[1] - ship.y) * along_y)
    return heading, feet if most is None else min(feet, most)


def _ever_wider(piece: Piece) -> Iterator[Piece]:
    yield piece
    feet = 0
    while True:
        feet += max(SQUARE_FEET, feet // 20)  # a huge body mustn't take thousands of tries
        for heading in range(8):
            yield at(piece, space.ahead(targets.centre(piece), heading, feet))


def put_body(play: Play, body: Body) -> None:
    shape = targets.body_shape(body)
    for ship in play.state.ships.values():
        clear = not space.overlaps(shape, targets.hull_shape(ship))
        require(clear, f"{body.name} would overlap {ship.name}.")
    play.state = replace(play.state, bodies=play.state.bodies | {body.id: body})


def bumps(play: Play, ship: Ship, feet: float) -> bool:
    """Reveal the first hidden thing in the way of a move, for a refusal would give it away free."""
    state, hull = play.state, targets.hull_shape(ship)
    heading = (ship.heading + 4 * (feet < 0)) % 8
    hidden: list[tuple[Ship | Body, Shape]] = [
        *((s, targets.hull_shape(s)) for s in state.ships.values() if s.hidden),
        *((b, targets.body_shape(b)) for b in state.bodies.values() if b.hidden),
    ]
    met = [
        (-1 if space.overlaps(hull, shape) else space.clearance(hull, heading, [shape]), thing)
        for thing, shape in hidden
        if thing.id != ship.id
    ]
    run, thing = min(met, key=lambda pair: pair[0], default=(math.inf, ship))
    if run >= abs(feet):
        return False
    if isinstance(thing, Ship):
        play.put(replace(thing, hidden=False))
    else:
        put_body(play, replace(thing, hidden=False))
    play.log.look(play.state)
    play.log.begin("sight", ship, f" comes upon {thing.name}")
    return True
