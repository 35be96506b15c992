"""Spheres, cones, lines and cubes: whom one catches, and with what cover."""

import math
from typing import NamedTuple

from msgspec.structs import replace

from combat.rules import targets
from combat.rules.errors import require
from combat.rules.fighting.shelter import area_cover
from combat.rules.geometry import areas, space
from combat.rules.geometry.cover import Cover
from combat.rules.geometry.grid import squares_of
from combat.rules.geometry.space import Point
from combat.rules.sheets import Area, Power, Sheet
from combat.rules.ships.design import Box
from combat.rules.state import Battle, Creature, Place, Ship
from combat.rules.targets import Target
from combat.rules.terms import SQUARE_FEET

Caught = list[tuple[Target, Cover]]


class Template(NamedTuple):
    area: Area
    source: Target  # what cover is worked out from
    origin: Point
    towards: Point
    user: Target
    around: bool = False  # it is "all within so many feet" of its user, measured from their edge

    @property
    def outline(self) -> tuple[Point, ...]:
        if not self.around:
            return areas.outline(self.area, self.origin, self.towards)
        side, ship = self.user.boxes[0][2] * SQUARE_FEET, self.user.ship
        return areas.outline_round(self.origin, side, ship.heading if ship else 0, self.area.feet)


def surrounds_user(power: Power) -> bool:
    """Whether it is a sphere that is centred on its user, and so needs no aiming."""
    return bool(power.area and power.area.shape == "sphere" and not power.range)


def marker(state: Battle, user: Creature, at: Place) -> Target:
    """A place as a target, to measure to and to work out cover from."""
    if at.ship:
        require(at.deck < len(state.ship(at.ship).design.decks), "There is no such deck.")
    return targets.of(state, replace(user, id="", place=at, sheet=Sheet("")))


def lay(state: Battle, user: Creature, area: Area, at: Place, from_user: bool) -> Template:
    """An area that starts at its user and points at a place, or else is set on that place."""
    here, there = targets.of(state, user), marker(state, user, at)
    if area.shape == "cube" and (ship := there.ship or (here.ship if from_user else None)):
        return _cube_on_deck(area, ship, here, there, from_user)
    (x, y), (far_x, far_y) = here.centre, there.centre
    feet = math.dist((x, y), (far_x, far_y))
    dx, dy = ((far_x - x) / feet, (far_y - y) / feet) if feet else (1, 0)
    if from_user and area.shape == "sphere":
        return Template(area, here, (x, y), (x, y), here, around=True)
    if from_user:
        half_width = here.boxes[0][2] * SQUARE_FEET / 2
        out = half_width if area.shape == "cube" else half_width - SQUARE_FEET / 2
        origin = x + dx * out, y + dy * out
    else:
        back = area.feet / 2 if area.shape == "cube" else 0
        origin = far_x - dx * back, far_y - dy * back
    towards = origin[0] + dx, origin[1] + dy
    return Template(area, here if from_user else there, origin, towards, here)


def _cube_on_deck(area: Area, ship: Ship, user: Target, aim: Target, from_user: bool) -> Template:
    """Square with a ship's grid, so that it holds whole squares at any heading."""
    side, here, there = area.feet // SQUARE_FEET, _on_grid(user, ship), _on_grid(aim, ship)[:2]
    x, y, _, _ = (
        areas.cube_beside(here, side, there) if from_user else areas.cube_on(there, side, here)
    )
    origin, towards = (
        space.to_space(ship.design, targets.pose(ship), x + on, y + side / 2) for on in (0, side)
    )
    whole = replace(area, feet=side * SQUARE_FEET)
    return Template(whole, user if from_user else aim, origin, towards, user)


def _on_grid(target: Target, ship: Ship) -> Box:
    """The squares of a ship's grid, extended outwards, that are nearest to a creature's own."""
    across = target.boxes[0][2]
    x, y = space.to_deck(ship.design, targets.pose(ship), target.centre)
    return math.floor(x - (across - 1) / 2), math.floor(y - (across - 1) / 2), across, across


def caught(state: Battle, template: Template) -> Caught:
    """Each hull that it touches, and each station and creature within it that is exposed."""
    ends = template.source.creature, template.user.creature
    key = "caught", template.area, template.origin, template.towards, ends
    if key not in state.memo:  # the console, the board and the rules all ask
        state.memo[key] = _caught(state, template)
    return list(state.memo[key])


def _caught(state: Battle, template: Template) -> Caught:
    ships = [s for s in state.ships.values() if _covers(template, targets.of(state, s))]
    near = {"", *(ship.id for ship in ships)}
    found = [
        Target(ship, ship, station)
        for ship in state.ships.values()
        for station in ship.design.stations
        if (ship.id in near or station.kind == "fins") and ship.parts[station.id].hp
    ]
    creatures = (c for c in state.creatures.values() if c.place.ship in near and not c.dead)
    found += [targets.of(state, c) for c in creatures if c.id != template.source.id]
    found = [Target(s, s) for s in ships] + [t for t in found if _covers(template, t)]
    sheltered = [(t, area_cover(state, template.source, template.user, t)) for t in found]
    return [(target, cover) for target, cover in sheltered if cover is not Cover.TOTAL]


def _covers(template: Template, target: Target) -> bool:
    area, origin, towards = template.area, template.origin, template.towards
    if not target.ship or target.is_hull:
        if template.around:
            return _is_within(template, target.shapes[0])
        return space.overlaps(areas.area_shape(area, origin, towards), target.shapes[0])
    design, pose = target.ship.design, targets.pose(target.ship)
    squares = (square for box in target.boxes for square in squares_of(box))
    centres = (space.to_space(design, pose, x + 0.5, y + 0.5) for x, y in squares)
    if template.around:
        return any(_is_within(template, space.circle_shape(centre, 0)) for centre in centres)
    return any(areas.covers(area, origin, towards, centre) for centre in centres)


def _is_within(template: Template, shape: space.Shape) -> bool:
    return space.gap(template.user.shapes[0], shape) <= template.area.feet
