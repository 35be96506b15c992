"""Loading and aiming a ship weapon, and how far it reaches."""

from msgspec.structs import replace

from combat.rules import economy, effects
from combat.rules.errors import Refusal
from combat.rules.modifiers import Modifier
from combat.rules.play import Play
from combat.rules.ships import helm, posts
from combat.rules.ships.design import Station
from combat.rules.ships.stability import Status, status, unwrecked
from combat.rules.ships.stations import Weapon
from combat.rules.state import Battle, Creature, Ship

LOCK_FACTOR = 3


def weapon_of(station: Station) -> Weapon:
    if station.weapon is None:
        raise Refusal(f"The {station.name} is no weapon.")
    return station.weapon


def actions_to_ready(ship: Ship, station: Station) -> int:
    weapon = weapon_of(station)
    return max(0, weapon.load + weapon.aim - ship.parts[station.id].readied)


def readied(ship: Ship, station: Station, actions: int) -> Ship:
    actions = min(actions, actions_to_ready(ship, station))
    return ship.with_part(station.id, readied=ship.parts[station.id].readied + actions)


def idle_crew(state: Battle, ship: Ship, station: Station, side: str = "") -> list[Creature]:
    """The weapon's crew who have an action left, best first."""
    return [hand for hand in posts.crew(state, ship, station, side) if not hand.spent.action]


def crews_ready_weapons(play: Play, ship: Ship) -> None:
    for station in unwrecked(ship, "weapon"):
        ship = play.ship(ship)
        if needed := actions_to_ready(ship, station):
            hands = idle_crew(play.state, ship, station)[::-1][:needed]
            play.put(
                readied(ship, station, len(hands)), *(economy.spend(h, "action") for h in hands)
            )


def free_to_fire(state: Battle, ship: Ship) -> Battle:
    """The battle as it will be once the helm has manoeuvred, for looking ahead to a shot."""
    return state.having(replace(ship, done=ship.done | {helm.MANOEUVRED}))


def empowerment(ship: Ship, station: Station) -> list[Modifier]:
    """The extra damage that waits on a weapon for its next hit."""
    found = effects.modifiers(ship, "extra damage")
    return [modifier for effect, modifier in found if effect.station == station.id]


def is_locked(ship: Ship) -> bool:
    return effects.find(ship, "triple range") is not None


def ranges(ship: Ship, station: Station, locked: bool) -> tuple[int, int]:
    """A weapon's normal range, and the farthest that it can shoot."""
    weapon, factor = weapon_of(station), LOCK_FACTOR if locked else 1
    failing = status(ship, station) >= Status.MALFUNCTIONING
    farthest = weapon.range if failing else max(weapon.range, weapon.long_range)
    return weapon.range * factor, farthest * factor
