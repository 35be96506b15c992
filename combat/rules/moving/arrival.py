"""Where a newcomer turns up, and which way it faces, when the GM doesn't say."""

import math

from combat.rules.geometry.space import Point
from combat.rules.moving import muster, sailing
from combat.rules.state import Battle, Creature, Place

OFFING = 200  # feet beyond the ship that is farthest south


def in_the_offing(state: Battle) -> Place:
    ships = state.ships.values()
    x = sum(ship.x for ship in ships) / max(1, len(ships))
    y = max((ship.y + OFFING for ship in ships), default=0)
    return Place("", 0, round(x), round(y))


def place_for(state: Battle, creature: Creature) -> Place:
    """What can't fly stands on a deck, and its own side's if there is one."""
    ships = sorted(state.ships.values(), key=lambda ship: ship.side != creature.side)
    if ships and (creature.character or not creature.sheet.fly):
        spot = muster.free_spot(state, ships[0], creature)
        return Place(ships[0].id, *spot) if spot else in_the_offing(state)
    return in_the_offing(state)


def facing(state: Battle, side: str, point: Point) -> int:
    """The heading to the nearest ship of another side, or else west."""
    foes = [(ship.x, ship.y) for ship in state.ships.values() if ship.side != side]
    goal = min(foes, key=lambda foe: math.dist(foe, point), default=(point[0] - 1, point[1]))
    return sailing.heading_to(point, goal)
