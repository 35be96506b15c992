"""From the battle's feet to the board's units, of which a square has twenty."""

from collections.abc import Iterable

from combat.rules.geometry.decks import layout
from combat.rules.geometry.space import Point
from combat.rules.state import Ship
from combat.rules.terms import SQUARE_FEET
from combat.shipyard.drawing_paths import UNIT

A_FOOT = UNIT // SQUARE_FEET


def at(point: Point) -> str:
    return f"{point[0] * A_FOOT:z.1f} {point[1] * A_FOOT:z.1f}"


def path(points: Iterable[Point]) -> str:
    return "M" + " ".join(map(at, points))


def pose(ship: Ship) -> str:
    """The transform to a ship's centre and heading. A glide turns about this point."""
    return f"translate({at((ship.x, ship.y))}) rotate({ship.heading * 45})"


def origin(ship: Ship) -> str:
    """The transform from a ship's centre to the corner that its squares count from."""
    x, y = layout(ship.design).centre
    return f"translate({-x * UNIT:g} {-y * UNIT:g})"


def on_deck(ship: Ship) -> str:
    return f"{pose(ship)} {origin(ship)}"
