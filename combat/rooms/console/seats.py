"""Whom a page acts for."""

from combat.rooms.scene import Scene, Viewer
from combat.rules import turns
from combat.rules.questions import Seat, Table
from combat.rules.ships import helm
from combat.rules.state import Battle, Creature

Groups = tuple[tuple[str, tuple[tuple[str, str], ...]], ...]  # ids and names, under headings


def runs(viewer: Viewer, creature: Creature) -> bool:
    return viewer.person.gm or creature.id in viewer.person.seats


def runnable(scene: Scene, viewer: Viewer) -> list[Creature]:
    creatures = scene.view.creatures
    if viewer.person.gm:
        return [creature for creature in creatures.values() if not creature.dead]
    return [creatures[key] for key in viewer.person.seats if key in creatures]


def is_up(view: Battle, creature: Creature) -> bool:
    return not turns.why_waiting(view, creature)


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
    if not viewer.person.gm:
        return next((c for c in theirs if is_up(view, c)), theirs[0] if theirs else None)
    # The guns wait for the helm, so the helm comes first.
    return min(
        [c for c in theirs if _leads(c) and is_up(view, c)] or theirs,
        key=lambda c: (c.id in scene.players, c.spent.action, c.post != "spelljammer"),
        default=None,
    )


def others(scene: Scene, viewer: Viewer, actor: Creature) -> Groups:
    """Whom they could act for, by ship or side. Crew are many, so are picked on the board."""
    view, groups = scene.view, dict[str, list[tuple[str, str]]]()
    for creature in runnable(scene, viewer):
        if _leads(creature) or creature is actor or creature.id in viewer.person.seats:
            home = view.ships.get(creature.company) or view.sides[creature.side]
            groups.setdefault(home.name, []).append((creature.id, creature.name))
    return tuple((name, tuple(members)) for name, members in groups.items())


def _leads(creature: Creature) -> bool:
    return bool(creature.post or creature.taken or not (creature.grade and creature.company))


def by_hand(scene: Scene, viewer: Viewer) -> Creature | None:
    """Whom the console acts for, if the GM has asked for it in place of the drafted turn."""
    focus, token = viewer.focus, selected(scene, viewer)
    asked = focus.by_hand or focus.actor or (token and is_up(scene.view, token))
    return acting(scene, viewer) if asked else None


def empty_helm(scene: Scene) -> Creature | None:
    """The Spelljammer whom the GM must play before the players in this turn can fire."""
    view, ship = scene.view, scene.view.ships.get(scene.view.turn)
    if not ship or ship.veiled or not helm.awaits_helm(view, ship):
        return None
    pilot, shared = helm.pilot(view, ship), any(not c.spent.ended for c in seated(scene))
    return pilot if pilot and shared and pilot.id not in scene.players else None


def seated(scene: Scene) -> list[Creature]:
    """The players' characters whose turn it is, whether or not they have ended it."""
    return turns.seated(scene.view, Table(dict.fromkeys(scene.players, Seat())))
