"""Whom a page acts for."""

from combat.rooms.scene import Scene, Viewer
from combat.rules import conditions
from combat.rules.state import Battle, Creature


def runs(viewer: Viewer, creature: Creature) -> bool:
    return viewer.person.gm or creature.id in viewer.person.seats


def runnable(scene: Scene, viewer: Viewer) -> list[Creature]:
    creatures = scene.view.creatures
    if viewer.person.gm:
        return [creature for creature in creatures.values() if not creature.dead]
    return [creatures[key] for key in viewer.person.seats if key in creatures]


def is_up(view: Battle, creature: Creature) -> bool:
    """Whether it may act now."""
    its_turn = not view.round or view.turn == view.turn_of(creature)
    return its_turn and not creature.spent.ended and conditions.able(creature)


def selected(scene: Scene, viewer: Viewer) -> Creature | None:
    """The one token that is selected, if it is theirs to run."""
    keys = viewer.focus.selected
    creature = scene.view.creatures.get(keys[0]) if len(keys) == 1 else None
    return creature if creature and runs(viewer, creature) else None


def acting(scene: Scene, viewer: Viewer) -> Creature | None:
    """The one that they chose; else the selected token on its turn; else the likeliest."""
    view = scene.view
    if viewer.person.role == "spectator":
        return None
    if (chosen := view.creatures.get(viewer.focus.actor)) and runs(viewer, chosen):
        return chosen
    if (token := selected(scene, viewer)) and is_up(view, token):
        return token
    theirs = runnable(scene, viewer)
    up = [creature for creature in theirs if is_up(view, creature)]
    if not viewer.person.gm:
        return next(iter(up or theirs), None)
    # The guns wait for the helm, so the helm comes first.
    return min(
        [c for c in up if c.post or c.taken or not c.company] or up or theirs,
        key=lambda c: (c.id in scene.players, c.spent.action, c.post != "spelljammer"),
        default=None,
    )
