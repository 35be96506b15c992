"""How a battle went, as one audience may know it."""

from typing import NamedTuple

from combat.rules.log import Audience
from combat.rules.state import HULL, Battle, Creature, Ship
from combat.rules.view import seen


class Summary(NamedTuple):
    rounds: int
    sides: dict[str, str]  # their names
    ships: list[Ship]  # some may be veiled
    dealers: list[Creature]  # every officer, and whoever else dealt damage; the most first
    fallen: list[Creature]


def summarise(state: Battle, audience: Audience) -> Summary:
    """A side remembers those of its own that have left, though its view no longer holds them."""
    view = seen(state, audience)
    ships, creatures = list(view.ships.values()), list(view.creatures.values())
    ships += [s for s in state.departed_ships.values() if audience in (None, {s.side})]
    creatures += [c for c in state.departed_creatures.values() if audience in (None, {c.side})]
    dealers = [c for c in creatures if not c.veiled and (c.dealt or c.character)]
    dealers.sort(key=lambda creature: -creature.dealt)
    sides = {side.id: side.name for side in view.sides.values()}
    return Summary(view.round, sides, ships, dealers, [c for c in creatures if c.dead])


def hull_history(ship: Ship) -> list[tuple[int, int]]:
    """Her hull's HP after each number of rounds, from when she joined until now."""
    history = [(number - 1, hp) for number, hp in ship.hull_by_round]
    return [*history, (history[-1][0] + 1, ship.parts[HULL].hp)] if history else []
