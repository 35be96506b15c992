"""What a tap does: it picks a piece or a place, or swings a door."""

from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from combat.rooms.board.pointing import Pointer
from combat.rooms.board.standpoint import drafted, own_creatures
from combat.rooms.console import seats
from combat.rooms.console.drafts import Draft
from combat.rooms.messages import Call, message, preview
from combat.rooms.panels.page import refocus
from combat.rooms.scene import Focus, Scene, Viewer
from combat.rules import contacts
from combat.rules.actions.base import Action
from combat.rules.actions.gm_pieces import SwingDoor
from combat.rules.actions.on_foot import Door
from combat.rules.engine import why_not
from combat.rules.errors import require
from combat.rules.names import shown_name
from combat.rules.ships.design import Edge
from combat.rules.state import Creature, Piece
from combat.rules.targets import Target
from combat.rules.terms import Name, Record


class Pick(Record, frozen=True):
    at: Pointer
    add: bool = False  # to what is selected, or take it out
    aim: bool = False  # at it, friend or foe, and leave the selection alone


class Cycle(Record, frozen=True):
    by: Literal[1, -1] = 1


class Doorway(Record, frozen=True):
    ship: Name
    deck: int
    edge: Edge
    at: Pointer | None = None  # where it was tapped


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
    made = drafted(scene, viewer)
    if _sets_place(scene, viewer, tap):
        return replace(focus, place=tap.at.place(view), target=tap.at.on)
    if tap.aim:
        inputs = {**focus.inputs, "picked": tap.at.on}
        return replace(focus, target=target.id, inputs=inputs) if target else focus
    if not target:
        return replace(focus, selected=(key,) if key else ())
    if made and _only_aims(scene, viewer, made, target):
        return replace(focus, target=target.id)
    creature = target.creature
    if creature and made and _takes_over(scene, viewer, made, creature):
        focus = replace(focus, actor="", action="", inputs={})
    ship = key if key in view.ships else focus.ship
    return replace(focus, target=target.id, selected=(key,), ship=ship)


def _sets_place(scene: Scene, viewer: Viewer, tap: Pick) -> bool:
    """A second tap on one place is an ordinary one, so that an area never traps the pointer."""
    made = drafted(scene, viewer)
    if not (made and made.is_aimed_by_tap):
        return False
    return tap.aim or tap.at.place(scene.view) != viewer.focus.place


def _only_aims(scene: Scene, viewer: Viewer, made: Draft, target: Target) -> bool:
    """The GM acts for the selected token, so aiming mustn't unselect it. A second tap does."""
    by_selection = scene.gm and scene.view.round and viewer.focus.selected == (made.actor.id,)
    helps = made.option.kind.friendly or bool(made.power and not made.power.is_harmful)
    suits = (target.piece.side == made.actor.side) == helps and target.id != made.actor.id
    return bool(by_selection and made.target and suits and target.id != viewer.focus.target)


def _takes_over(scene: Scene, viewer: Viewer, made: Draft, creature: Creature) -> bool:
    """Whether selecting a creature hands it the console."""
    another = creature.id != made.actor.id and creature.side == made.actor.side
    return another and seats.runs(viewer, creature) and seats.is_up(scene.view, creature)


@preview("next-target", Cycle)
def next_target(scene: Scene, viewer: Viewer, cycle: Cycle) -> dict[str, Any]:
    """The keys go through every target in turn, the likeliest first."""
    view, actor = scene.view, seats.acting(scene, viewer)
    names = contacts.target_choices(view, actor) if actor else {}
    pieces: list[Piece] = [*view.ships.values(), *view.creatures.values()]
    for piece in pieces:
        names.setdefault(piece.id, shown_name(view, piece))
    require(names, "There is nothing to pick.")
    keys, now = list(names), viewer.focus.target
    key = keys[(keys.index(now) + cycle.by) % len(keys) if now in names else 0]
    return {"id": key, "words": names[key]}


@preview("doorway", Doorway, "players")
def doorway(scene: Scene, viewer: Viewer, door: Doorway) -> dict[str, Any]:
    """The command that swings a door, by whichever of a player's characters is beside it."""
    if door.at and _sets_place(scene, viewer, Pick(door.at)):
        return {"action": {"op": "pick", "at": msgspec.to_builtins(door.at)}}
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
