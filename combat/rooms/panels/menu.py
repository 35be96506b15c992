"""The part of the room's menu that follows a change of seat."""

from combat.rooms.scene import Scene, Viewer
from combat.rooms.screen import macros, personal


@personal("own-sheets")
def own_sheets(scene: Scene, viewer: Viewer) -> str:
    creatures = scene.view.creatures
    own = [creatures[key] for key in viewer.person.seats if key in creatures]
    return str(macros("room/menu-items.jinja").sheets(scene.venue.campaign_id, own))
