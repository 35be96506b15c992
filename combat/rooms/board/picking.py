"""What a tap does: it picks a piece or a place, or swings a door."""

from typing import Any

import msgspec
from msgspec.structs import replace

from combat.rooms.board.pointing import Pointer
from combat.rooms.board.standpoint import own_creatures
from combat.rooms.messages import Call, message, preview
from combat.rooms.panels.page import refocus
from combat.rooms.scene import Focus, Scene, Viewer
from combat.rules.actions.base import Action
from combat.rules.actions.gm_pieces import SwingDoor
from combat.rules.actions.on_foot import Door
from combat.rules.engine import why_not
from combat.rules.errors import require
from combat.rules.ships.design import Edge
from combat.rules.terms import Name, Record


class Pick(Record, frozen=True):
    at: Pointer
    add: bool = False  # to what is selected, or take it out


class Doorway(Record, frozen=True):
    ship: Name
    deck: int
    edge: Edge


@message("pick", Pick, "anyone", looks=True)
async def pick(call: Call, tap: Pick) -> None:
    await refocus(call, picked(call.scene, call.viewer, tap))


def picked(scene: Scene, viewer: Viewer, tap: Pick) -> Focus:
    view, focus = scene.view, viewer.focus
    target = tap.at.target(view)
    key = target.piece.id if target else tap.at.on if tap.at.on in view.bodies else ""
    if tap.add and scene.gm:
        others = tuple(other for other in focus.selected if other != key)
        return replace(focus, selected=others if key in ("", *focus.selected) else (*others, key))
    if not target:
        return replace(focus, selected=(key,) if key else ())
    ship = key if key in view.ships else focus.ship
    return replace(focus, target=target.id, selected=(key,), ship=ship)


@preview("doorway", Doorway, "players")
def doorway(scene: Scene, viewer: Viewer, door: Doorway) -> dict[str, Any]:
    """The command that swings a door, by whichever of a player's characters is beside it."""
    action: Action = SwingDoor(ship=door.ship, deck=door.deck, edge=door.edge)
    if not scene.gm:
        tries = [
            Door(actor=creature.id, edge=door.edge)
            for creature in own_creatures(scene, viewer)
            if (creature.place.ship, creature.place.deck) == (door.ship, door.deck)
        ]
        require(tries, "You must be beside the door.")
        action = min(tries, key=lambda each: bool(why_not(scene.view, each)))
    return {"action": msgspec.to_builtins(action)}
