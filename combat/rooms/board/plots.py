"""What a drag would come to: a picture, some words, and the command that its drop sends."""

import math
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from combat.rooms.board import orders, units
from combat.rooms.board.hulls import art_of
from combat.rooms.board.pointing import Pointer
from combat.rooms.board.previews import slow_preview
from combat.rooms.board.standpoint import helmsman
from combat.rooms.console.seats import runs
from combat.rooms.scene import Scene, Viewer
from combat.rooms.screen import macros
from combat.rules import conditions, targets
from combat.rules.actions.base import Action
from combat.rules.actions.gm_pieces import Put, Some
from combat.rules.actions.on_foot import Walk, leaving_post
from combat.rules.actions.spelljammer import Sail
from combat.rules.engine import why_not
from combat.rules.errors import Refusal, require
from combat.rules.geometry import space
from combat.rules.geometry.decks import layout
from combat.rules.geometry.paths import MAX_VISITS
from combat.rules.geometry.space import Point
from combat.rules.moving import routes, sailing
from combat.rules.ships import helm
from combat.rules.state import Battle, Creature, Place, Ship
from combat.rules.terms import SQUARE_FEET, SQUARES_ACROSS, Record
from combat.shipyard.drawing_paths import area_path

PLOTS = "room/board/plots.jinja"


class Drag(Record, frozen=True):
    pieces: Some  # the one in hand comes first
    to: Pointer
    by_handle: bool = False  # a ship is led by the bow, and not carried


class Plot(NamedTuple):
    picture: str = ""
    words: str = ""
    action: Action | None = None
    legal: bool = True
    stands: bool = True  # False where a creature could pass, at most
    warning: str = ""  # its sender is asked before the command goes


@slow_preview("plot", Drag, "players")
def plot(scene: Scene, viewer: Viewer, drag: Drag) -> dict[str, Any]:
    view, [key, *others] = scene.view, drag.pieces
    creature, ship = view.creatures.get(key), view.ships.get(key)
    if creature and key in orders.who_can_be_sent(scene, viewer):
        picture, words, change = orders.order(view, creature, drag.to)
        return {"picture": picture, "words": words, "action": change}
    if creature and not others:
        require(runs(viewer, creature), "That isn’t yours to move.")
        found = walk(scene, creature, drag.to)
    elif ship and (drag.by_handle or not scene.gm):
        found = _sail(scene, viewer, ship, drag)
    else:
        require(scene.gm, "That isn’t yours to move.")
        found = _carry(scene, drag)
    command = found.action and msgspec.to_builtins(found.action)
    return {**found._asdict(), "picture": str(found.picture), "action": command}


def walk(scene: Scene, creature: Creature, to: Pointer) -> Plot:
    view, across = scene.view, SQUARES_ACROSS[creature.sheet.size]
    step = Walk(actor=creature.id, to=to.place(view, across))
    reach = _reach(view, creature, to.decks.get(creature.place.ship, 0))
    if step.to == creature.place:
        return Plot(reach)
    try:
        route, why = step.route(view), why_not(view, step)
    except Refusal as refusal:
        route, why = (), str(refusal)
    picture = reach + trail(view, step, route, not why)
    if why and scene.gm:
        pushed = replace(step, force=True) if route else Put(targets=(creature.id,), to=step.to)
        warning = leaving_post(view, creature, step.to)
        return Plot(picture, f"{why} Let go to move anyway.", pushed, False, bool(route), warning)
    warning = "" if why else step.preview(view).risk
    words = why or warning or _way(view, creature.place, step.to)
    return Plot(picture, words, step, not why, bool(route), warning)


def trail(view: Battle, step: Walk, route: routes.Route, legal: bool) -> str:
    """A walk's path, where it ends, and its cost."""
    creature = view.creature(step.actor)
    across = SQUARES_ACROSS[creature.sheet.size]
    left = step.feet_left(view)
    places = [creature.place, *(leg.place for leg in route)]
    points = [routes.point_of(view, place, across) for place in places]
    afforded = 1 + sum(leg.feet <= left for leg in route)
    cost = f"{route[-1].feet:,} ft" if route else ""
    if view.round and legal:
        cost += f" · {left - route[-1].feet:,} left"
    way = macros(PLOTS).walk(
        units.path(points[:afforded]),
        units.path(points[afforded - 1 :]),
        units.at(routes.point_of(view, step.to, across)),
        view.ships[step.to.ship].heading if step.to.ship else 0,
        across,
        cost,
        legal,
    )
    return str(way)


def _way(view: Battle, start: Place, goal: Place) -> str:
    if start.ship != goal.ship:
        return f"Board {view.ships[goal.ship].name}" if goal.ship else "Over the side"
    if goal.ship and start.deck != goal.deck:
        return f"By the stairs: {view.ships[goal.ship].design.decks[goal.deck].name}"
    return ""


def _reach(view: Battle, creature: Creature, deck: int) -> str:
    """The squares that a creature can still get to, while it is its turn."""
    ship, key = view.ships.get(creature.place.ship), ("reach", creature.id, deck)
    if not (ship and view.round and view.turn == view.turn_of(creature)):
        return ""
    across = 2 * conditions.movement_left(creature) // SQUARE_FEET + 1
    if sum(min(len(each.squares), across**2) for each in layout(ship.design).decks) > MAX_VISITS:
        return ""  # the search would stop short, and so shade too little
    if key not in view.memo:
        squares = {(x, y) for n, x, y in routes.within_reach(view, creature) if n == deck}
        view.memo[key] = str(
            macros(PLOTS).reach(units.on_deck(ship), area_path(frozenset(squares)))
        )
    picture: str = view.memo[key]
    return picture


def handle_feet(ship: Ship) -> float:
    """How far ahead of a ship's centre her handle is."""
    return (layout(ship.design).bounds[2] // 2 + 4) * SQUARE_FEET


def _sail(scene: Scene, viewer: Viewer, ship: Ship, drag: Drag) -> Plot:
    view, pilot = scene.view, helmsman(scene, viewer, ship)
    require(pilot or scene.gm, "Only her Spelljammer can move her.")
    heading, feet = sailing.course_to(ship, drag.to.point)
    if drag.by_handle:  # pushed towards the stern, it backs her up
        feet = space.nearest_five(feet - handle_feet(ship))
        feet = feet if heading == ship.heading else max(0, feet)
    turned = replace(ship, heading=heading)
    feet = sailing.as_far_as_she_can(view, turned, feet, freely=scene.gm or not view.round)
    there = sailing.advanced(turned, feet)
    sail = Sail(actor=pilot.id, heading=heading, feet=feet) if pilot else None
    why = why_not(view, sail) if sail else "Nobody is at her helm."
    words = f"{abs(feet):,} ft {'astern' if feet < 0 else sailing.COMPASS[heading]}"
    picture = course(scene, ship, there, words, not why)
    if there == ship:
        return Plot(picture)
    if why and scene.gm:
        put = Put(targets=(ship.id,), to=_open_space((there.x, there.y)), heading=heading)
        return Plot(picture, f"{why} Let go to move anyway.", put, False)
    return Plot(picture, why or (sail.preview(view).risk if sail else ""), sail, not why)


def course(scene: Scene, ship: Ship, there: Ship, words: str, legal: bool = True) -> str:
    """A ship's ghost at the end of a move, with how far she could go on each heading."""
    view, here = scene.view, (ship.x, ship.y)
    left = helm.movement_left(view, ship) if view.round else 0
    spokes = [units.path([here, space.ahead(here, way, left or 60)]) for way in range(8)]
    draw = macros(PLOTS)
    rose = draw.rose(units.at(here), left * units.A_FOOT, spokes)
    run = draw.run(
        units.path([here, (there.x, there.y)]), units.at((there.x, there.y)), words, legal
    )
    return "".join([rose, _ghost(scene, there, legal), run])


def _ghost(scene: Scene, ship: Ship, legal: bool = True) -> str:
    ghost: str = macros(PLOTS).ghost(units.on_deck(ship), art_of(scene, ship).outline, legal)
    return ghost


def _carry(scene: Scene, drag: Drag) -> Plot:
    """The GM sets down a ship, a body, or several things at once."""
    view, first, point = scene.view, drag.pieces[0], drag.to.point
    if body := view.bodies.get(first):
        start, radius = (body.x, body.y), float(body.radius)
    else:
        start, radius = targets.of(view, view.piece(first)).centre, 1.5 * SQUARE_FEET
    to = drag.to.place(view) if first in view.creatures else _open_space(point)
    words = f"{space.nearest_five(math.dist(start, point)):,} ft"
    if len(drag.pieces) > 1:
        words = f"Move {len(drag.pieces)}"
    draw, end = macros(PLOTS), units.at(point)
    if ship := view.ships.get(first):
        outline = _ghost(scene, replace(ship, x=point[0], y=point[1]))
    else:
        outline = draw.disc(end, radius * units.A_FOOT)
    picture = "".join([outline, draw.run(units.path([start, point]), end, words, True)])
    carried = [view.creatures[key] for key in drag.pieces if key in view.creatures]
    risks = (leaving_post(view, c, to) for c in carried if c.place.ship not in drag.pieces)
    warning = next(filter(None, risks), "")
    return Plot(picture, warning, Put(targets=drag.pieces, to=to), warning=warning)


def _open_space(point: Point) -> Place:
    return Place("", 0, round(point[0]), round(point[1]))
