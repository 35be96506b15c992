"""Tells the table that the battle is over, and where its summary is."""

from combat.rooms import screen
from combat.rooms.scene import Scene


@screen.shared("ended")
def ended(scene: Scene) -> str:
    return screen.render("room/ended.jinja", venue=scene.venue) if scene.venue.ended else ""
