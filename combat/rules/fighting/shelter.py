"""The cover that one thing has from another, by the ship's hull and by what stands on deck."""

import math
from typing import NamedTuple

from combat.rules import conditions, targets
from combat.rules.geometry import space
from combat.rules.geometry.cover import Cover, Obstacles, cover_map, deck_cover, obstacles
from combat.rules.geometry.decks import OPEN_AIR, layout
from combat.rules.geometry.grid import squares_of
from combat.rules.geometry.rooms import can_shoot_out
from combat.rules.geometry.space import Point
from combat.rules.lookouts import span
from combat.rules.ships.design import Box, Square
from combat.rules.ships.stability import Status, hull_status
from combat.rules.state import Battle, Body, Piece, Ship
from combat.rules.targets import Target

BELOW_DECK = {
    Status.SOUND: Cover.TOTAL,
    Status.DAMAGED: Cover.THREE_QUARTERS,
    Status.MALFUNCTIONING: Cover.HALF,
    Status.WRECKED: Cover.NONE,
}


class Shelter(NamedTuple):
    cover: Cover
    why: str = ""
    rule: str = "deck-cover"
    lines: tuple[tuple[Point, Point, Cover], ...] = ()  # in open space, and what blocks each


def shelter(state: Battle, source: Target, target: Target, ranged: bool = True) -> Shelter:
    whole = _by_ship(state, source, target, ranged)
    ship = target.ship
    if not ship or not _has_deck_cover(source, target) or whole.cover is Cover.TOTAL:
        return whole
    sightline = deck_cover(
        _seen_from(source, ship), target.boxes[0], on_deck(state, ship, target.deck)
    )
    design, pose = ship.design, targets.pose(ship)
    lines = tuple(
        (space.to_space(design, pose, x1, y1), space.to_space(design, pose, x2, y2), blocked)
        for x1, y1, x2, y2, blocked in sightline.lines
    )
    if sightline.cover > whole.cover:
        return Shelter(sightline.cover, "Behind what stands on deck", lines=lines)
    return whole._replace(lines=lines)


def area_cover(state: Battle, origin: Target, user: Target, target: Target) -> Cover:
    """Cover from an area's origin; and the hull's, against a user who isn't aboard."""
    least, ship = _by_ship(state, origin, target, ranged=True).cover, target.ship
    if ship and not (target.is_hull or user.shares_ship(target)):
        least = max(least, by_hull(hull_status(ship), target.above, ranged=True))
    if not ship or not _has_deck_cover(origin, target) or least is Cover.TOTAL:
        return least
    standing = on_deck(state, ship, target.deck)
    if least is Cover.THREE_QUARTERS:  # nothing else could better it
        standing = Obstacles(standing.walls, solid=standing.solid)
    return max(least, deck_cover(_seen_from(origin, ship), target.boxes[0], standing).cover)


def deck_shelter(state: Battle, source: Target, ship: Ship, deck: int) -> dict[Square, Cover]:
    """The cover that a creature on each square of a deck would have from a ranged attack."""
    plan, above = layout(ship.design), ship.design.decks[deck].above
    squares, roofed = plan.decks[deck].squares, dict[Square, Cover]()
    if source.ship and source.ship.id == ship.id:
        least = Cover.NONE
        if source.deck != deck:
            if not (above and _is_outdoors(source)):
                return dict.fromkeys(squares, Cover.TOTAL)
            roofed = {at: Cover.TOTAL for at in squares if plan.room((deck, *at)) != OPEN_AIR}
    elif _is_shut_in(source):
        return dict.fromkeys(squares, Cover.TOTAL)
    else:
        least = by_hull(hull_status(ship), above, ranged=True)
        if not above:
            return dict.fromkeys(squares, least)
    found = cover_map(_seen_from(source, ship), squares, on_deck(state, ship, deck))
    return {square: max(least, cover) for square, cover in found.items()} | roofed


def on_deck(state: Battle, ship: Ship, deck: int) -> Obstacles:
    if (key := ("on deck", ship.id, deck)) not in state.memo:
        state.memo[key] = tuple(
            targets.box_of(c)
            for c in state.aboard(ship)
            if c.place.deck == deck and not c.hidden and conditions.standing(c)
        )
    return obstacles(ship.design, deck, ship.open_doors, state.memo[key])


def _has_deck_cover(source: Target, target: Target) -> bool:
    if target.is_hull or target.is_fins or source.id == target.id:
        return False
    return target.above or source.shares_ship(target)


def _by_ship(state: Battle, source: Target, target: Target, ranged: bool) -> Shelter:
    if source.shares_ship(target):
        level = source.deck == target.deck and not target.is_fins
        if target.is_hull or level or (_is_outdoors(source) and _is_outdoors(target)):
            return Shelter(Cover.NONE)
        return Shelter(Cover.TOTAL, "It is on another deck", "ship-cover")
    if bodies := _bodies_between(state, source.ship or source.piece, target.ship or target.piece):
        line = targets.nearest_points(source, target)
        for body in bodies:
            if space.crosses(*line, (body.x, body.y), body.radius):
                return Shelter(Cover.TOTAL, f"{body.name} is in the way", "ship-cover")
    if _is_shut_in(source):
        why = "There is no gun port, window or open door to aim through"
        return Shelter(Cover.TOTAL, why, "ship-cover")
    if not target.ship or target.is_hull:
        return Shelter(Cover.NONE)
    status = hull_status(target.ship)
    hull = f"hull is {status.label}" if status else "hull is above half"
    cover = by_hull(status, target.above, ranged)
    why = f"Her {hull}" if target.above else f"Below deck, and her {hull}"
    return Shelter(cover, why if cover else "", "ship-cover")


def _bodies_between(state: Battle, one: Piece, other: Piece) -> list[Body]:
    """Those that could block a shot from any part of one to any part of the other."""
    if not state.bodies:
        return []
    ends, margin = (targets.centre(one), targets.centre(other)), max(span(one), span(other))
    if (key := ("bodies between", ends, margin)) not in state.memo:
        state.memo[key] = [
            body
            for body in state.bodies.values()
            if not body.hidden and space.crosses(*ends, (body.x, body.y), body.radius + margin)
        ]
    found: list[Body] = state.memo[key]
    return found


def by_hull(status: Status, above: bool, ranged: bool) -> Cover:
    if not above:
        return BELOW_DECK[status]
    return Cover.THREE_QUARTERS if ranged and status is Status.SOUND else Cover.NONE


def _is_outdoors(target: Target) -> bool:
    """Above deck, and in no closed-in room."""
    if not (target.ship and target.above) or target.is_fins or target.is_hull:
        return target.above
    plan, squares = layout(target.ship.design), squares_of(target.boxes[0])
    return any(plan.room((target.deck, *square)) == OPEN_AIR for square in squares)


def _is_shut_in(source: Target) -> bool:
    """From all that is off its ship. A ship weapon has a port of its own."""
    ship = source.ship
    if not (ship and source.creature) or hull_status(ship):
        return False
    return not can_shoot_out(ship.design, source.deck, source.boxes[0], ship.open_doors)


def _seen_from(source: Target, ship: Ship) -> Box:
    """The attacker's own squares if it is aboard, else the square that holds its centre."""
    if source.ship and source.ship.id == ship.id and source.boxes:
        return source.boxes[0]
    x, y = space.to_deck(ship.design, targets.pose(ship), source.centre)
    return math.floor(x + 1e-9), math.floor(y + 1e-9), 1, 1
