"""The top bar: the round, the order, and who is still to act."""

from typing import NamedTuple

from combat.rooms.board.standpoint import allegiance, own_side
from combat.rooms.console import seats
from combat.rooms.scene import Scene, Viewer
from combat.rooms.screen import macros, personal
from combat.rules.names import shown_name
from combat.rules.state import Creature


class Place(NamedTuple):
    id: str
    name: str
    initiative: int
    allegiance: str
    hidden: bool
    dead: bool


class Face(NamedTuple):
    id: str
    name: str
    post: str | None


@personal("turns")
def order(scene: Scene, viewer: Viewer) -> str:
    view, places = scene.view, []
    for turn in view.order:
        piece = view.piece(turn.id)
        side, dead = allegiance(scene, piece), isinstance(piece, Creature) and piece.dead
        name = shown_name(view, piece)
        places.append(Place(piece.id, name, turn.initiative, side, piece.hidden, dead))
    seated = seats.seated(scene)
    # What a stranger has spent is veiled, so there is no telling whether they have acted.
    seated = [c for c in seated if not c.veiled and (scene.gm or c.side == own_side(scene))]
    awaited = tuple(Face(c.id, c.name, c.post) for c in seated if not c.spent.ended)
    own = viewer.person.seats
    yours = bool(view.turn) and not seated if scene.gm else any(c.id in own for c in awaited)
    if helmsman := seats.empty_helm(scene):
        awaited = (Face(helmsman.id, f"{helmsman.name} (GM)", "spelljammer"), *awaited)
        yours = yours or scene.gm
    acted = tuple(Face(c.id, c.name, c.post) for c in seated if c.spent.ended)
    html: str = macros("room/order.jinja").order(
        scene.venue.ended, view.round, view.turn, tuple(places), acted, awaited, own, yours
    )
    return html
