"""Where the GM sets things down, and a newcomer's name, place and heading if they don't say."""

import math

from combat.rules.errors import require
from combat.rules.geometry.space import Point
from combat.rules.moving import muster, sailing
from combat.rules.state import Battle, Creature, Piece, Place

OFFING = 200  # feet beyond the ship that is farthest south
MAX_FEET = 10_000_000  # far inside a Place's range, so that what is set down has room to move


def on_the_board(x: float, y: float) -> Point:
    near = max(abs(x), abs(y)) <= MAX_FEET
    require(near, f"That is too far out. The board reaches {MAX_FEET:,} ft from its middle.")
    return x, y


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


def place_near(state: Battle, creature: Creature, wanted: Place) -> Place:
    on_the_board(wanted.x, wanted.y)
    return muster.place_near(state, creature, wanted)


def facing(state: Battle, side: str, point: Point) -> int:
    """The heading to the nearest ship of another side, or else west."""
    foes = [(ship.x, ship.y) for ship in state.ships.values() if ship.side != side]
    goal = min(foes, key=lambda foe: math.dist(foe, point), default=(point[0] - 1, point[1]))
    return sailing.heading_to(point, goal)


def names(state: Battle, stem: str, count: int, hidden: bool) -> list[str]:
    """Numbered, if there are to be several of a kind. A gap would betray one that is hidden."""
    pieces: list[Piece] = [*state.ships.values(), *state.creatures.values()]
    taken = {piece.name for piece in pieces if hidden or not piece.hidden}
    stem = stem if count == 1 and stem not in taken else stem[:75]
    if count == 1 and not taken & {stem, f"{stem} 1"}:
        return [stem]
    numbers = range(1 + (stem in taken), len(taken) + count + 2)
    return [name for number in numbers if (name := f"{stem} {number}") not in taken][:count]
