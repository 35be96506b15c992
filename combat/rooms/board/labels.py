"""The names written beside what is on the board, and the box that holds it all."""

import math
from collections import defaultdict
from typing import NamedTuple

from combat.rooms.board import units
from combat.rooms.board.standpoint import allegiance
from combat.rooms.scene import Scene
from combat.rooms.screen import macros, shared
from combat.rules import targets
from combat.rules.geometry import space
from combat.rules.geometry.decks import layout
from combat.rules.geometry.space import Point
from combat.rules.moving.sailing import COMPASS
from combat.rules.names import shown_name
from combat.rules.ships import stability
from combat.rules.state import HULL, Creature, Ship
from combat.rules.terms import SQUARE_FEET, SQUARES_ACROSS

FIN_SQUARES = 3  # of the fins, how much the first view keeps in sight
SHOAL_FEET = 300  # creatures of a kind within a patch this wide share one label


class Label(NamedTuple):
    name: str
    note: str
    classes: str
    point: Point
    outward: Point  # the way from what it names, as a unit vector


@shared("labels")
def labels(scene: Scene) -> str:
    view = scene.view
    found = [_of_ship(scene, ship) for ship in view.ships.values()] + _of_shoals(scene)
    found += [
        Label(b.name, "Hidden from players" * b.hidden, "place", (b.x, b.y - b.radius), (0, -1))
        for b in view.bodies.values()
    ]
    html: str = macros("room/board/labels.jinja").labels(found, _extent(scene), units.at)
    return html


def _of_ship(scene: Scene, ship: Ship) -> Label:
    """On the side that is clear of her nearest neighbour: off the bow, unless that is crossed."""
    (left, top, length, beam), pose = layout(ship.design).bounds, targets.pose(ship)
    others = [(other.x, other.y) for other in scene.view.ships.values() if other.id != ship.id]
    nearest = min(others, key=lambda point: math.dist(point, (ship.x, ship.y)), default=None)
    along, across = space.to_deck(ship.design, pose, nearest) if nearest else (left, top)
    to_port = across > top + beam / 2
    crossed = along > left + length and abs(across - top - beam / 2) < length / 2
    at, out = (left + length * 0.55, 1.5) if crossed else (left + length - 1, 0)
    point = space.to_space(ship.design, pose, at, top - out if to_port else top + beam + out)
    status, fate = stability.hull_status(ship), "" if ship.fate == "undecided" else ship.fate
    whose = scene.view.sides[ship.side].name
    if scene.gm:
        whose = f"{ship.parts[HULL].hp:,} / {ship.design.hull.hp:,}"
    state = status.label if status else f"heading {COMPASS[ship.heading]}"
    note = " · ".join(filter(None, (whose, fate or state, "hidden" * ship.hidden)))
    outward = space.ahead((0, 0), (ship.heading + (6 if to_port else 2)) % 8, 1)
    return Label(shown_name(scene.view, ship), note, allegiance(scene, ship), point, outward)


def _of_shoals(scene: Scene) -> list[Label]:
    shoals: dict[tuple[str, int, int], list[Creature]] = defaultdict(list)
    for creature in (c for c in _adrift(scene) if not c.is_hand):
        place, kind = creature.place, creature.name.rstrip("0123456789").strip()
        shoals[kind, round(place.x / SHOAL_FEET), round(place.y / SHOAL_FEET)].append(creature)
    found = []
    for (kind, _, _), shoal in shoals.items():
        first, alone = min(shoal, key=lambda creature: creature.place.y), len(shoal) == 1
        hidden = "hidden" * all(creature.hidden for creature in shoal)
        note = " · ".join(filter(None, ("" if alone else f"{len(shoal)} creatures", hidden)))
        point = first.place.x, first.place.y - SQUARES_ACROSS[first.sheet.size] * SQUARE_FEET
        found.append(Label(first.name if alone else kind, note, "shoal", point, (0, -1)))
    return found


def _adrift(scene: Scene) -> list[Creature]:
    return [c for c in scene.view.creatures.values() if not c.place.ship and not c.dead]


def _extent(scene: Scene) -> str:
    """The corners of the box that the first view fits."""
    points: list[Point] = []
    for creature in _adrift(scene):
        points += [(creature.place.x + way, creature.place.y + way) for way in (-30, 30)]
    for ship in scene.view.ships.values():
        x, y, length, beam = layout(ship.design).bounds
        points += [
            space.to_space(ship.design, targets.pose(ship), along, across)
            for along, out in ((x - 1.5, 0.5), (x + length / 4, FIN_SQUARES), (x + length + 4, 0))
            for across in (y - out, y + beam + out)
        ]
    xs, ys = zip(*points or [(-100, -100), (100, 100)], strict=True)
    return f"{units.at((min(xs), min(ys)))} {units.at((max(xs), max(ys)))}"
