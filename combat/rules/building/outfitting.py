"""Changes to a design's stations, weapons and crew. Each takes a design and gives a new one."""

import re
from typing import Any

from msgspec.structs import replace

from combat.rules.building.mounts import FACINGS, commission
from combat.rules.building.weapons import custom_weapons, digest, with_id
from combat.rules.errors import Refusal, require
from combat.rules.ships.design import Design, Spot, Station
from combat.rules.ships.stations import FITTINGS, WEAPONS, Weapon
from combat.rules.terms import Grade


def pieces(design: Design) -> dict[str, Station]:
    """One of each station that can be placed, by its kind or its weapon's id."""
    weapons = {f"weapon{n}": weapon for n, weapon in enumerate(WEAPONS)} | custom_weapons(design)
    mounted = (station.weapon for station in design.stations if station.weapon)
    offered = set(weapons.values())
    weapons |= {digest(weapon): weapon for weapon in mounted if weapon not in offered}
    found = [Station(kind, kind, 0, 0, 0) for kind in FITTINGS]
    found += [Station(key, "weapon", 0, 0, 0, weapon) for key, weapon in weapons.items()]
    return {piece.id: piece for piece in found}


def find(design: Design, station_id: str) -> Station:
    for station in design.stations:
        if station.id == station_id:
            return station
    raise Refusal("That station is no longer aboard.")


def place(design: Design, piece: Station, new_id: str, spot: Spot, facing: int = 0) -> Design:
    """Add a station like `piece`, with a full Standard crew. It comes last in `stations`."""
    crew: tuple[Grade, ...] = ("standard",)
    new = Station(
        new_id, piece.kind, *spot, piece.weapon, facing=facing, crew=crew * piece.fitting.crew
    )
    return name_weapons(replace(design, stations=(*design.stations, new)))


def change(design: Design, station_id: str, **changes: Any) -> Design:
    old = find(design, station_id)
    new = replace(old, **changes)
    name = new.fitting.name
    require(len(new.crew) <= new.fitting.crew, f"{name} takes {new.fitting.crew} crew at most.")
    return name_weapons(
        replace(design, stations=tuple(new if s is old else s for s in design.stations))
    )


def remove(design: Design, station_id: str) -> Design:
    old = find(design, station_id)
    return name_weapons(replace(design, stations=tuple(s for s in design.stations if s is not old)))


def man_all(design: Design, grade: Grade) -> Design:
    manned = (replace(s, crew=(grade,) * s.fitting.crew) for s in design.stations)
    return replace(design, stations=tuple(manned))


def find_weapon(design: Design, weapon_id: str) -> Weapon:
    if weapon := custom_weapons(design).get(weapon_id):
        return weapon
    raise Refusal("That weapon has been deleted.")


def define_weapon(design: Design, weapon_id: str, numbers: Weapon) -> Design:
    """Offer a custom weapon. If the design has one with that id, each one mounted changes too."""
    old, new = custom_weapons(design).get(weapon_id), with_id(numbers, weapon_id)
    # An import may have come with the name of one of ours, and can keep it.
    names = {weapon.name.casefold() for weapon in (*WEAPONS, *design.weapons)}
    taken = names - {old.name.casefold()} if old else names
    require(new.name.casefold() not in taken, f"There is already a weapon called {new.name}.")
    require(new.range <= new.long_range, "Long range can’t be shorter than normal range.")
    require(new.min_range <= new.range, "The least range can’t be longer than normal range.")
    stations = tuple(
        replace(s, weapon=new, crew=s.crew[: new.crew], label="" if is_unnamed(s) else s.label)
        if old and s.weapon == old
        else s
        for s in design.stations
    )
    offered = [new if weapon == old else weapon for weapon in design.weapons]
    weapons = tuple(dict.fromkeys([*offered, new]))
    return name_weapons(replace(design, weapons=weapons, stations=stations))


def drop_weapon(design: Design, weapon_id: str) -> Design:
    old = find_weapon(design, weapon_id)
    mounted = any(station.weapon == old for station in design.stations)
    require(not mounted, f"Take each {old.name} off the ship first.")
    return replace(design, weapons=tuple(weapon for weapon in design.weapons if weapon != old))


def is_unnamed(weapon: Station) -> bool:
    usual = f"(({'|'.join(FACINGS)}) {re.escape(weapon.fitting.name.lower())}( \\d+)?)?"
    return bool(re.fullmatch(usual, weapon.label))


def name_weapons(design: Design) -> Design:
    """Weapons are called after where they stand, unless someone has named them."""
    unnamed = [
        station
        for station in design.stations
        if station.weapon
        and is_unnamed(station)
        and "".join(design.decks[station.deck].rows).strip()
    ]
    names = {(s.deck, s.box, s.weapon): s.label[:80] for s in commission(design.decks, unnamed)}
    labels = {s.id: names[s.deck, s.box, s.weapon] for s in unnamed}
    stations = (replace(s, label=labels.get(s.id, s.label)) for s in design.stations)
    return replace(design, stations=tuple(stations))
