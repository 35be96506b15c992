"""Who is flying a ship, and how fast it can go."""

from combat.rules import effects
from combat.rules.ships.posts import officer
from combat.rules.ships.stability import Status, status_of
from combat.rules.state import Battle, Creature, Ship

THRUST = "Thrust"
# What `Ship.done` can hold.
MANOEUVRED, STUNTED, TURN_ALLOWED, TURN_FAILED, RAMMED = (
    "manoeuvred", "stunted", "turn allowed", "turn failed", "rammed",
)  # fmt: skip


def linked_officer(state: Battle, ship: Ship) -> Creature | None:
    return officer(state, ship, "spelljammer") if ship.linked else None


def pilot(state: Battle, ship: Ship) -> Creature | None:
    """The able, linked Spelljammer at an unwrecked Helm."""
    return None if status_of(ship, "helm") is Status.WRECKED else linked_officer(state, ship)


def speed(state: Battle, ship: Ship, thrust: bool = True) -> int:
    if not pilot(state, ship):
        return 0
    feet = ship.design.hull.speed + sum(
        modifier.amount.bonus
        for effect, modifier in effects.strongest(effects.modifiers(ship, "speed"))
        if thrust or effect.charm.name != THRUST
    )
    feet *= 2 if effects.find(ship, "double speed") else 1
    return max(0, feet // 2 if status_of(ship, "helm") >= Status.MALFUNCTIONING else feet)


def movement_left(state: Battle, ship: Ship) -> int:
    return 0 if RAMMED in ship.done else max(0, speed(state, ship) - ship.moved)


def awaits_helm(state: Battle, ship: Ship) -> bool:
    """Whether the ship's company must hold its fire until a manoeuvre is chosen."""
    if state.turn != ship.id or MANOEUVRED in ship.done:
        return False
    helmsman = pilot(state, ship)
    return helmsman is not None and state.turn_of(helmsman) == ship.id


def turns_freely(ship: Ship) -> bool:
    """Whether it can turn with no check, or has passed this turn's."""
    fins = status_of(ship, "fins")
    return fins < Status.MALFUNCTIONING or (fins < Status.WRECKED and TURN_ALLOWED in ship.done)
