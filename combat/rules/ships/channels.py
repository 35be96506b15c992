"""Who can talk through the Wheel: its Telepathic Spokes and its Hailing Stone."""

from combat.rules import targets
from combat.rules.ships.posts import is_beside, officer
from combat.rules.ships.stability import unwrecked
from combat.rules.state import Battle, Creature, Ship

MOST_SPOKES, SPOKES_FEET, HAILING_FEET = 8, 100, 2_000


def on_the_spokes(state: Battle, ship: Ship) -> list[Creature]:
    if not unwrecked(ship, "wheel"):
        return []
    linked = (state.creatures[key] for key in ship.spokes if key in state.creatures)
    return [
        c
        for c in linked
        if not c.dead
        and (c.place.ship == ship.id or targets.between(state, ship, c) <= SPOKES_FEET)
    ]


def stone_user(state: Battle, ship: Ship) -> Creature | None:
    return officer(state, ship, "captain") if unwrecked(ship, "wheel") else None


def in_hailing_range(state: Battle, ship: Ship, other: Ship) -> bool:
    return targets.between(state, ship, other) <= HAILING_FEET


def hailed(state: Battle, ship: Ship) -> list[Ship]:
    """The ships that this one has an open chat with."""
    others = (state.ships[key] for key in ship.hailing if key in state.ships)
    return [
        other
        for other in others
        if ship.id in other.hailing
        and in_hailing_range(state, ship, other)
        and all(unwrecked(s, "wheel") or s.veiled for s in (ship, other))
    ]


def linkable(state: Battle, ship: Ship) -> list[Creature]:
    """Those on the Spokes already, and those near enough to the Wheel to join."""
    wheels = unwrecked(ship, "wheel")
    return [
        c
        for c in state.creatures.values()
        if not c.dead and (c.id in ship.spokes or any(is_beside(ship, w, c) for w in wheels))
    ]
