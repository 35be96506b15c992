"""The head of the GM's console: whose turn it is, who is awaited, and what must be decided."""

from typing import NamedTuple

from combat.rooms.console import seats
from combat.rooms.scene import Scene, Viewer
from combat.rooms.screen import macros, personal
from combat.rules.names import shown_name
from combat.rules.state import Creature


class Prompt(NamedTuple):
    title: str
    note: str
    awaited: Creature | None = None  # whom the GM could act for


@personal("gm-head")
def head(scene: Scene, viewer: Viewer) -> str:
    if not viewer.person.gm:
        return ""
    wrecks = [ship for ship in scene.view.ships.values() if ship.fate == "undecided"]
    acting = seats.by_hand(scene, viewer)
    html: str = macros("room/gm/head.jinja").head(scene, _prompt(scene, acting), wrecks, acting)
    return html


def _prompt(scene: Scene, acting: Creature | None) -> Prompt | None:
    view = scene.view
    if not view.round:
        return None
    if helmsman := seats.empty_helm(scene):
        return Prompt("Waiting on you", f"{helmsman.name} has no player")
    seated = seats.seated(scene)
    if awaited := [creature for creature in seated if not creature.spent.ended]:
        first = next((c for c in awaited if acting and c.id == acting.id), awaited[0])
        who = " · ".join(filter(None, (scene.players[first.id].name, (first.post or "").title())))
        note = f"and {len(awaited) - 1} more" if awaited[1:] else who
        return Prompt(f"Waiting on {first.name}", note, None if first is acting else first)
    ids = [turn.id for turn in view.order]
    if view.turn not in ids:
        return Prompt("Nobody’s turn", "")
    keys = view.turn, ids[(ids.index(view.turn) + 1) % len(ids)]
    now, following = (shown_name(view, view.piece(key)) for key in keys)
    return Prompt(f"{now}’s turn", f"Then {following}")
