"""What the console's drafted action would do, drawn on the board."""

import math
from contextlib import suppress

from msgspec.structs import replace

from combat.rooms.board import orders, plots, units
from combat.rooms.board.standpoint import drafted
from combat.rooms.console import seats
from combat.rooms.console.drafts import Draft
from combat.rooms.scene import Scene, Viewer
from combat.rooms.screen import macros, personal
from combat.rules import targets
from combat.rules.actions.captain import ToYourStations
from combat.rules.actions.manoeuvres import Ram
from combat.rules.actions.on_foot import Walk
from combat.rules.actions.powers import Use
from combat.rules.actions.ship_spells import MistyStep
from combat.rules.actions.spelljammer import Sail
from combat.rules.errors import Refusal
from combat.rules.fighting import templates
from combat.rules.fighting.attacks import Attack
from combat.rules.geometry import space
from combat.rules.geometry.cover import Cover
from combat.rules.geometry.polygons import part_way
from combat.rules.geometry.space import Point
from combat.rules.moving import ramming, sailing
from combat.rules.state import Creature, Ship
from combat.rules.targets import Target

AIM = "room/board/aim.jinja"
COVER_MARKS = ("none", "half", "three-quarters", "total")
COVER_WORDS = ("No cover", "½ cover", "¾ cover", "Total cover")


@personal("aim")
def aim(scene: Scene, viewer: Viewer) -> str:
    """Out of turn, only what has been picked on purpose is drawn."""
    made, focus, picture = drafted(scene, viewer), viewer.focus, ""
    if made and (focus.target or focus.action or _is_due(scene, made)):
        with suppress(Refusal):  # the console says why
            picture = _picture(scene, made)
    return f'<svg class="layer">{picture}</svg>'


def _is_due(scene: Scene, made: Draft) -> bool:
    return bool(scene.view.round) and seats.is_up(scene.view, made.actor)


def _picture(scene: Scene, made: Draft) -> str:
    view, legal = scene.view, not made.why
    match action := made.action:
        case Walk():
            return plots.trail(view, action, action.route(view), legal)
        case Sail():
            there = sailing.advanced(action.turned(view), action.feet)
            return plots.course(scene, action.ship(view), there, made.preview.note, legal)
        case Ram():
            run, ship = action.run(view), action.ship(view)
            there = sailing.advanced(replace(ship, heading=run.heading), run.feet)
            words = f"Ram: a run of {ramming.length(run):,} ft"
            return plots.course(scene, ship, there, words, legal)
        case MistyStep() if isinstance(landing := action.landing(view), Ship):
            return plots.course(scene, action.ship(view), landing, f"{action.feet} ft", legal)
        case ToYourStations():
            sent = ((view.creature(key), station) for key, station in action.orders.items())
            return "".join(orders.arrow(view, *order) for order in sent)
        case Use() if template := action.template(view):
            return _area(made.actor, template, [target for target, _ in action.caught(view)])
    if made.preview.attack:
        return _shot(made.preview.attack, made.why)
    return _reticle(made.target) if made.target else ""


def _reticle(target: Target, at: Point | None = None) -> str:
    squares = target.boxes[0][2] if target.boxes else 1
    return str(macros(AIM).reticle(units.at(at or target.centre), squares * 10 + 6))


def _shot(attack: Attack, why: str) -> str:
    """Solid in the open, and dotted from where cover begins."""
    source, target, shelter = attack.source, attack.target, attack.shelter
    start, end = source.centre, target.centre
    if target.is_hull or target.is_fins:
        end = targets.nearest_points(source, target)[1]
    aboard = _rail(start, end, target.ship) if target.ship and not source.shares_ship(target) else 0
    stop = part_way(start, end, aboard or 0.5) if shelter.cover else end
    lines = [(units.path([part_way(a, b, aboard), b]), bool(by)) for a, b, by in shelter.lines]
    reach = "long range" if attack.is_long else "normal range" if attack.ranged else "melee"
    words, draw = f"{attack.feet:,} ft" + f" · {reach}" * (not why), macros(AIM)
    close = math.dist(start, stop) < 40
    label = (start[0], min(start[1], end[1]) - 12) if close else part_way(start, stop, 0.5)
    parts = [
        draw.shot(
            units.path([start, stop]), units.path([stop, end]), lines, units.at(label), words
        ),
        _reticle(target, end),
    ]
    if cover := shelter.cover:
        title = COVER_WORDS[cover] + f" · +{cover.bonus} AC" * (cover is not Cover.TOTAL)
        mark, leftward = COVER_MARKS[cover], end[0] <= start[0]
        parts.append(draw.cover(units.at(stop), mark, title, shelter.why, leftward))
    return "".join(parts)


def _rail(start: Point, end: Point, ship: Ship) -> float:
    """The share of a line from outside that is gone when it comes aboard."""
    hull, length, share = targets.hull_shape(ship), math.dist(start, end) or 1, 0.0
    for _ in range(8):
        gap = space.gap(space.circle_shape(part_way(start, end, share), 0), hull)
        share = min(share + gap / length, 1)
        if gap < 1:
            break
    return share


def _area(actor: Creature, template: templates.Template, caught: list[Target]) -> str:
    rings = [
        (units.at(target.centre), target.boxes[0][2] * 10 + 2, target.piece.side == actor.side)
        for target in caught
        if not target.is_hull
    ]
    friends = sum(target.piece.side == actor.side for target in caught)
    words = f"Catches {len(caught) or 'nothing'}" + f" · {friends} on your side" * bool(friends)
    top = min(template.outline, key=lambda point: point[1])
    return str(macros(AIM).area(units.path(template.outline), rings, units.at(top), words))
