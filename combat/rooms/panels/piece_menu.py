"""The menu that a long press or a right click opens. Other panels add to it with `@items`."""

from collections.abc import Callable
from typing import Any

import msgspec

from combat.rooms.board import plots
from combat.rooms.board.pointing import Pointer
from combat.rooms.board.previews import slow_preview
from combat.rooms.board.standpoint import mover
from combat.rooms.console import seats
from combat.rooms.scene import Scene, Viewer
from combat.rooms.screen import macros
from combat.rules.names import shown_name
from combat.rules.terms import Record

Items = Callable[[Scene, Viewer, str], str]
ITEMS: list[Items] = []


class Press(Record, frozen=True):
    at: Pointer


def items(draw: Items) -> Items:
    """Adds `<li>`s for the target or body with this id. It is empty in open space."""
    ITEMS.append(draw)
    return draw


@slow_preview("piece-menu", Press, "players")
def piece_menu(scene: Scene, viewer: Viewer, press: Press) -> dict[str, Any]:
    view, at = scene.view, press.at
    target, walker, actor = at.target(view), mover(scene, viewer), seats.acting(scene, viewer)
    named = target or view.bodies.get(at.on)
    key, place = named.id if named else "", msgspec.to_builtins(at)
    commands: dict[str, object] = {}
    warnings: dict[str, str] = {}
    title = shown_name(view, target) if target else named.name if named else "Open space"
    if walker and not (target and target.creature):
        plot = plots.walk(scene, walker, at)
        if plot.action and plot.stands:
            label = f"Move {shown_name(view, walker)} here"
            commands[label], warnings[label] = msgspec.to_builtins(plot.action), plot.warning
    if target and actor and target.id != actor.id:
        commands[f"Aim {shown_name(view, actor)} at this"] = {
            "op": "pick",
            "at": place,
            "aim": True,
        }
    if (
        target
        and target.creature
        and seats.runs(viewer, target.creature)
        and target.creature != actor
    ):
        commands[f"Act for {title}"] = {"op": "focus", "actor": key, "selected": [key]}
    if key and scene.gm and viewer.focus.selected:
        label = (
            "Take out of the selection" if key in viewer.focus.selected else "Add to the selection"
        )
        commands[label] = {"op": "pick", "at": place, "add": True}
    commands["Ping"] = {"op": "ping", "at": place}
    own = macros("room/board/piece-menu.jinja").menu(title, commands, warnings)
    return {"html": "".join([own, *(draw(scene, viewer, key) for draw in ITEMS)])}
