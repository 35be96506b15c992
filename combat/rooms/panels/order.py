"""The top bar: the round, the order, and who is still to act."""

from typing import NamedTuple

from combat.rooms.board.standpoint import allegiance, own_side
from combat.rooms.console import seats
from combat.rooms.scene import Scene, Viewer
from combat.rooms.screen import macros, personal


class Place(NamedTuple):
    id: str
    name: str
    initiative: int
    allegiance: str
    hidden: bool


@personal("turns")
def order(scene: Scene, viewer: Viewer) -> str:
    view, places = scene.view, []
    for turn in view.order:
        piece = view.piece(turn.id)
        places.append(
            Place(piece.id, piece.name, turn.initiative, allegiance(scene, piece), piece.hidden)
        )
    seated = seats.seated(scene)
    # What a stranger has spent is veiled, so there is no telling whether they have acted.
    seated = [c for c in seated if not c.veiled and (scene.gm or c.side == own_side(scene))]
    awaited = [creature for creature in seated if not creature.spent.ended]
    own = viewer.person.seats
    yours = bool(view.turn) and not seated if scene.gm else any(c.id in own for c in awaited)
    acted = [creature for creature in seated if creature.spent.ended]
    html: str = macros("room/order.jinja").order(scene, places, acted, awaited, own, yours)
    return html
