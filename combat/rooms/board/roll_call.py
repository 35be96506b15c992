"""The board as a list, for whoever can't, or would rather not, read the picture."""

from combat.rooms.board.previews import slow_preview
from combat.rooms.board.standpoint import home_ship, mover
from combat.rooms.board.tokens import token_of
from combat.rooms.scene import Scene, Viewer
from combat.rooms.screen import macros, swap
from combat.rules import targets
from combat.rules.moving.sailing import COMPASS, heading_to
from combat.rules.names import shown_name
from combat.rules.ships import stability
from combat.rules.targets import Target
from combat.rules.terms import Record


class RollCall(Record, frozen=True):
    pass


@slow_preview("roll-call", RollCall, "anyone")
def roll_call(scene: Scene, viewer: Viewer, _: RollCall) -> str:
    view = scene.view
    origin = mover(scene, viewer) or home_ship(scene, viewer)
    here = targets.of(view, origin) if origin else None
    groups: dict[str, tuple[str, list[Target]]] = {"": ("In open space", [])}
    for ship in view.ships.values():
        parts = [Target(ship, ship, station) for station in (None, *ship.design.stations)]
        groups[ship.id] = f"{shown_name(view, ship)}, heading {COMPASS[ship.heading]}", parts
    for creature in sorted(view.creatures.values(), key=lambda c: bool(c.grade)):
        groups[creature.place.ship][1].append(targets.of(view, creature))
    listed = [
        (title, [(target.id, *_describe(scene, target, here)) for target in found])
        for title, found in groups.values()
        if found
    ]
    html = macros("room/board/roll-call.jinja").roll_call(origin, listed, view.bodies.values())
    return swap("dialog-content", html, "innerHTML")


def _describe(scene: Scene, target: Target, here: Target | None) -> tuple[str, str]:
    view, ship = scene.view, target.ship
    words = [view.sides[target.piece.side].name] if not target.station else []
    if target.creature:
        token = token_of(scene, target.creature)
        words += [target.creature.post or "", token.fate, *token.conditions]
    elif ship:
        station = target.station
        status = stability.status(ship, station) if station else stability.hull_status(ship)
        words.append(status.label * bool(status))
    if ship and not target.is_hull:
        words.append(ship.design.decks[target.deck].name)
    if here and here.id != target.id and (feet := targets.distance(view, here, target)):
        words.append(f"{feet:,} ft {COMPASS[heading_to(here.centre, target.centre)]}")
    words.append("hidden" * target.piece.hidden)
    name = target.station.name if target.station else shown_name(view, target)
    return name, " · ".join(filter(None, words))
