"""How a ship's components fail as they lose hit points."""

from enum import IntEnum

from combat.rules import effects
from combat.rules.ships.design import Station
from combat.rules.ships.stations import Kind
from combat.rules.state import HULL, Ship


class Status(IntEnum):
    SOUND = 0
    DAMAGED = 1
    MALFUNCTIONING = 2
    WRECKED = 3

    @property
    def label(self) -> str:
        return self.name.capitalize()

    @property
    def slug(self) -> str:
        """Empty when there is nothing to report."""
        return self.name.lower() if self else ""


def status_at(hp: int, most: int) -> Status:
    if hp <= 0:
        return Status.WRECKED
    if 4 * hp <= most:
        return Status.MALFUNCTIONING
    return Status.DAMAGED if 2 * hp <= most else Status.SOUND


def tops(most: int) -> tuple[int, int, int, int]:
    """The most HP that a component can have in each status."""
    return most, most // 2, most // 4, 0


def one_step_down(hp: int, most: int) -> int:
    return next((step for step in tops(most)[1:] if step < hp), 0)


def hull_status(ship: Ship) -> Status:
    return status_at(ship.parts[HULL].hp, ship.design.hull.hp)


def own_status(ship: Ship, station: Station) -> Status:
    return status_at(ship.parts[station.id].hp, station.fitting.hp)


def is_patched(ship: Ship, station: Station) -> bool:
    return bool(ship.effects) and effects.find(ship, "patched", station.id) is not None


def imposed_by_core(ship: Ship) -> Status:
    if "imposed" not in ship.memo:
        ship.memo["imposed"] = min(status_of(ship, "core"), Status.MALFUNCTIONING)
    imposed: Status = ship.memo["imposed"]
    return imposed


def status(ship: Ship, station: Station) -> Status:
    """What a station shows and works as: its own status or the Core's, unless it is patched."""
    own = own_status(ship, station)
    if own is not Status.WRECKED and is_patched(ship, station):
        return Status.SOUND
    return own if station.kind == "core" else max(own, imposed_by_core(ship))


def stations(ship: Ship, kind: Kind) -> list[Station]:
    return [station for station in ship.design.stations if station.kind == kind]


def status_of(ship: Ship, kind: Kind) -> Status:
    """The status of a ship's best station of a kind. What isn't there can't fail."""
    return min((status(ship, s) for s in stations(ship, kind)), default=Status.SOUND)


def unwrecked(ship: Ship, kind: Kind) -> list[Station]:
    return [station for station in stations(ship, kind) if ship.parts[station.id].hp]
