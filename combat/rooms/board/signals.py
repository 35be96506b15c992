"""Pings and rulers: shown to the table, and never stored."""

from typing import Annotated

from msgspec import Meta

from combat.rooms.board import units
from combat.rooms.board.pointing import Pointer
from combat.rooms.messages import Origin, relay
from combat.rooms.scene import Scene
from combat.rooms.screen import macros, swap
from combat.rules import targets
from combat.rules.geometry.polygons import part_way
from combat.rules.geometry.space import Point
from combat.rules.moving import routes
from combat.rules.state import Battle
from combat.rules.terms import Record

SIGNALS = "room/board/signals.jinja"


class Ping(Record, frozen=True):
    at: Pointer


class Ruler(Record, frozen=True):
    ends: Annotated[tuple[Pointer, ...], Meta(max_length=2)] = ()  # none takes it away


@relay("ping", Ping)
def ping(scene: Scene, origin: Origin, ping: Ping) -> str | None:
    if _is_secret(scene.view, ping.at):
        return None
    picture = macros(SIGNALS).ping(origin.person, units.at(ping.at.point))
    return swap("signals", picture, "beforeend", svg=True)


@relay("ruler", Ruler)
def ruler(scene: Scene, origin: Origin, ruler: Ruler) -> str | None:
    view, draw = scene.view, macros(SIGNALS)
    if len(ruler.ends) < 2:
        return swap(f"ruler-{origin.person.id}", how="delete")
    if any(_is_secret(view, end) for end in ruler.ends):
        return None
    start, end, feet = _measured(view, *ruler.ends)
    line, middle = units.path([start, end]), units.at(part_way(start, end, 0.5))
    picture = draw.ruler(origin.person, line, (units.at(start), units.at(end)), middle, feet)
    return swap("signals", picture, "beforeend", svg=True)


def _is_secret(view: Battle, pointer: Pointer) -> bool:
    """Pointing at something that an audience can't see would show them where it is."""
    return bool(pointer.on) and not pointer.target(view) and pointer.on not in view.bodies


def _measured(view: Battle, start: Pointer, end: Pointer) -> tuple[Point, Point, int]:
    """From one thing to another as the rules measure range; otherwise from place to place."""
    one, other = start.target(view), end.target(view)
    if one and other and not (one.shares_ship(other) and (one.is_hull or other.is_hull)):
        near = one.shares_ship(other)
        ends = (one.centre, other.centre) if near else targets.nearest_points(one, other)
        return *ends, 0 if one.id == other.id else targets.distance(view, one, other)
    here, there = start.place(view), end.place(view)
    return (
        routes.point_of(view, here),
        routes.point_of(view, there),
        routes.measure(view, here, there),
    )
