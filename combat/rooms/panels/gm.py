"""The GM's tools: their panels and messages, and their items in a piece's menu."""

from msgspec.structs import replace

from combat.rooms.gm import arrivals, drawers, head, quick, selection  # noqa: F401
from combat.rooms.panels.piece_menu import items
from combat.rooms.scene import Scene, Viewer
from combat.rooms.screen import macros


@items
def gm_items(scene: Scene, viewer: Viewer, target: str) -> str:
    """They apply to the whole selection, if what was pressed is part of it."""
    if not viewer.person.gm:
        return ""
    key, focus = target.partition(".")[0], viewer.focus
    pressed = focus if key in focus.selected else replace(focus, selected=(key,))
    things = selection.things(scene.view, pressed)
    ids, hidden = [thing.id for thing in things], all(thing.hidden for thing in things)
    html: str = macros("room/ships/gm.jinja").menu(ids, target, hidden, key in scene.view.bodies)
    return html
