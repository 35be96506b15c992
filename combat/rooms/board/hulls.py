"""The board's lowest layers: bodies, ships, and the squares by which they can be boarded."""

import itertools
import math
from collections.abc import Iterator

from combat.rooms.board import units
from combat.rooms.board.standpoint import allegiance, own_side
from combat.rooms.scene import Scene
from combat.rooms.screen import differences, macros, shared, swap
from combat.rules.geometry.decks import layout
from combat.rules.moving import rails
from combat.rules.ships import stability
from combat.rules.ships.design import Spot
from combat.rules.state import Battle, Ship
from combat.rules.terms import SQUARE_FEET
from combat.shipyard.drawing import Drawing, drawing

HULLS = "room/board/hulls.jinja"


def art_of(scene: Scene, ship: Ship) -> Drawing:
    return drawing(ship.design, scene.venue.campaign_id, ship.unseen)


def statuses(ship: Ship) -> dict[str, str]:
    return {s.id: stability.status(ship, s).slug for s in ship.design.stations}


def stance(scene: Scene, ship: Ship) -> tuple[str, str, int]:
    """What a ship's groups carry as attributes: classes, transform and heading."""
    classes = f"ship {allegiance(scene, ship)}{' is-hidden' * ship.hidden}"
    if status := stability.hull_status(ship):
        classes += f" hull-{status.slug}"
    return classes, units.pose(ship), ship.heading


def restance(layer: str, old: Scene, before: Ship, new: Scene, ship: Ship) -> str:
    """Moves a ship's group in one layer, and leaves what is in it alone."""
    if stance(old, before) == (now := stance(new, ship)):
        return ""
    key = f"{layer}-{ship.id}"
    return swap(key, macros(HULLS).posed(key, now), svg=True)


def _hull_changes(old: Scene, new: Scene) -> str | None:
    if old.view.bodies != new.view.bodies or own_side(old) != own_side(new):
        return None
    fragments = []
    for before, ship in differences(old.view.ships, new.view.ships):
        if not (before and ship):
            return None
        fragments.append(restance("hull", old, before, new, ship))
        if _build(before) == _build(ship):
            fragments += _repaint(new, before, ship)
        else:  # as each time that a boarder sees into another room
            fragments.append(swap(f"hull-{ship.id}", _picture(new, ship), "innerHTML", svg=True))
    return "".join(fragments)


def _build(ship: Ship) -> object:
    return ship.design, ship.unseen, ship.name


def _picture(scene: Scene, ship: Ship) -> str:
    html: str = macros(HULLS).picture(ship, units.origin(ship), art_of(scene, ship), statuses(ship))
    return html


def _repaint(scene: Scene, before: Ship, ship: Ship) -> Iterator[str]:
    parts, key = macros("art/parts.jinja"), f"art-{ship.id}"
    for deck, edge in sorted(before.open_doors ^ ship.open_doors):
        door = parts.door(deck, edge, key, (deck, edge) in ship.open_doors)
        yield swap(f"{key}-door-{deck}-{'-'.join(map(str, edge))}", door, svg=True)
    if (before.parts, before.effects) != (ship.parts, ship.effects):
        was, now = statuses(before), statuses(ship)
        for part in ship.design.stations:
            if was[part.id] != now[part.id]:
                station = parts.station(art_of(scene, ship), part, key, now[part.id])
                yield swap(f"{key}-{part.id}", station, svg=True)


@shared("hulls", changes=_hull_changes, svg=True)
def hulls(scene: Scene) -> str:
    draw, view = macros(HULLS), scene.view
    bodies = (draw.body(body, units.at((body.x, body.y))) for body in view.bodies.values())
    ships = (
        draw.hull(ship, stance(scene, ship), _picture(scene, ship)) for ship in view.ships.values()
    )
    return "".join([*bodies, *ships])


def moorings(view: Battle) -> list[object]:
    return [(s.id, s.x, s.y, s.heading, s.design) for s in view.ships.values()]


def _crossing_changes(old: Scene, new: Scene) -> str | None:
    still = old.view.ships is new.view.ships or moorings(old.view) == moorings(new.view)
    return "" if still else None


@shared("crossings", changes=_crossing_changes, svg=True)
def crossings(scene: Scene) -> str:
    view = scene.view
    lit: dict[str, set[Spot]] = {key: set() for key in view.ships}
    for ship, other in itertools.combinations(view.ships.values(), 2):
        if math.dist((ship.x, ship.y), (other.x, other.y)) <= _span(ship) + _span(other):
            for ours, theirs, _ in rails.crossings(view, ship, other):
                lit[ship.id].add(ours)
                lit[other.id].add(theirs)
    draw = macros(HULLS).crossings
    return "".join(
        draw(key, units.on_deck(view.ships[key]), sorted(spots))
        for key, spots in lit.items()
        if spots
    )


def _span(ship: Ship) -> float:
    """Ships whose centres are farther apart than their spans together can't be touching."""
    return (math.hypot(*layout(ship.design).bounds[2:]) / 2 + 1) * SQUARE_FEET
