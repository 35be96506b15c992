"""What waits on this reader, but isn't a question: a helm with no player, or a ship's hail."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from combat.rooms.console import seats
from combat.rooms.scene import Scene, Viewer
from combat.rooms.screen import macros, personal
from combat.rules.actions.base import Deed
from combat.rules.actions.manoeuvres import HoldCourse
from combat.rules.actions.wheel import Hail
from combat.rules.names import shown_name
from combat.rules.ships import posts
from combat.rules.state import Battle, Creature, Ship


class Prompt(NamedTuple):
    id: str
    words: str
    answers: dict[str, Deed]  # by label

    @property
    def commands(self) -> dict[str, Any]:
        return {label: msgspec.to_builtins(deed) for label, deed in self.answers.items()}


@personal("prompts")
def prompts(scene: Scene, viewer: Viewer) -> str:
    if scene.venue.ended or scene.asking:
        return ""
    found = [*_empty_helm(scene, viewer), *_hails(scene, viewer)]
    return str(macros("room/console/prompts.jinja").prompts(found)) if found else ""


def _empty_helm(scene: Scene, viewer: Viewer) -> Iterator[Prompt]:
    if viewer.person.gm and (helmsman := seats.empty_helm(scene)):
        words = f"The guns wait for you: {helmsman.name}, at the helm, has no player."
        yield Prompt("helm", words, {HoldCourse.label: HoldCourse(actor=helmsman.id)})


def _hails(scene: Scene, viewer: Viewer) -> Iterator[Prompt]:
    view, ships = scene.view, scene.view.ships
    for caller in ships.values():
        for called in (ships[key] for key in caller.hailing if key in ships):
            speaker = None if caller.id in called.hailing else _speaker(view, called)
            if speaker and _plays(scene, viewer, speaker):
                answers: dict[str, Deed] = {
                    "Accept": Hail(actor=speaker.id, target=caller.id),
                    "Decline": Hail(actor=speaker.id, target=caller.id, close=True),
                }
                words = f"{shown_name(view, caller)} is hailing {shown_name(view, called)}."
                yield Prompt(f"hail-{caller.id}-{called.id}", words, answers)


def _speaker(view: Battle, ship: Ship) -> Creature | None:
    """The Captain; or with nobody at the Wheel, one whom the GM could push an answer through as."""
    company = (c for c in view.aboard(ship) if c.company == ship.id and not c.character)
    return posts.officer(view, ship, "captain") or next(company, None)


def _plays(scene: Scene, viewer: Viewer, creature: Creature) -> bool:
    if creature.id in scene.players:
        return creature.id in viewer.person.seats
    return viewer.person.gm
