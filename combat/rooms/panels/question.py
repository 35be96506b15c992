"""The open question: a prompt for whoever can answer it, and a line for those who wait."""

from combat.rooms.scene import Scene, Viewer
from combat.rooms.screen import macros, personal


@personal("question")
def question(scene: Scene, viewer: Viewer) -> str:
    if not (asking := scene.asking):
        return ""
    asked, person = asking.question, viewer.person
    theirs = bool(asked and (person.gm or asked.who in person.seats))
    who = scene.view.creatures.get(asked.who) if asked and theirs else None
    stands_in = bool(person.gm and asked and asked.who in scene.players)
    html: str = macros("room/console/question.jinja").question(
        asking, theirs, who, stands_in, viewer.may_cancel
    )
    return html
