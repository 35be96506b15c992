"""To Your Stations, on the board: the Captain drags each hand to a station."""

import math
from typing import Any

from combat.rooms.board import units
from combat.rooms.board.pointing import Pointer
from combat.rooms.board.standpoint import drafted
from combat.rooms.scene import Scene, Viewer
from combat.rooms.screen import macros
from combat.rules import contacts, targets
from combat.rules.actions.captain import ToYourStations
from combat.rules.geometry import space
from combat.rules.state import Battle, Creature
from combat.rules.targets import Target

NEAR_FEET = 10  # how far from a station's edge a drop still counts


def who_can_be_sent(scene: Scene, viewer: Viewer) -> list[str]:
    made = drafted(scene, viewer)
    if not made or made.option.kind is not ToYourStations:
        return []
    return [c.id for c in contacts.shipmates(scene.view, made.actor) if c.id != made.actor.id]


def order(view: Battle, creature: Creature, to: Pointer) -> tuple[str, str, dict[str, Any]]:
    """A picture, some words, and the change of focus that adds the order to the console's."""
    ship, place = view.ship(creature.place.ship), to.place(view)
    posts = [Target(ship, ship, s) for s in ship.design.stations]
    point = space.circle_shape(to.point, 0)
    gaps = {
        post.part: min(space.gap(shape, point) for shape in post.shapes)
        for post in posts
        if post.deck == place.deck or post.is_fins
    }
    key = min(gaps, key=gaps.__getitem__, default="")
    key = key if gaps.get(key, math.inf) <= NEAR_FEET else ""
    change = {"op": "focus", "inputs": {f"orders.{creature.id}": key}}
    if not key:
        return "", f"Drop {creature.name} on a station.", change
    return arrow(view, creature, key), f"{creature.name} to the {ship.station(key).name}", change


def arrow(view: Battle, creature: Creature, station: str) -> str:
    ends = targets.of(view, creature), targets.find(view, f"{creature.place.ship}.{station}")
    start, end = (target.centre for target in ends)
    return str(macros("room/board/aim.jinja").order(units.path([start, end]), units.at(end)))
