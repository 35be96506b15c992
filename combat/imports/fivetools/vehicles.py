"""A 5etools ship as a design. The file has no deck plan, so a hull of its size is generated."""

import re
from collections import Counter
from typing import Any

from msgspec.structs import replace

from combat.imports.bestiary.phrases import plain
from combat.imports.design_file import draft_warnings
from combat.imports.finds import FoundShip
from combat.imports.fivetools.armament import read_armament
from combat.imports.fivetools.entries import text_of
from combat.imports.fivetools.monsters import speeds_of
from combat.imports.shapes import Json, Real, Shape, Whole, as_name, checked, listed, shaped
from combat.rules.building import figures
from combat.rules.building.limits import MOST_DECKHANDS, enforce_limits
from combat.rules.building.shipwright import generate_hull, outfit
from combat.rules.errors import Refusal, require
from combat.rules.geometry.decks import layout
from combat.rules.ships.design import MOST_LENGTH, MOST_WIDTH, Design, Hull
from combat.rules.ships.stations import WEAPONS
from combat.rules.state import MOST_CREATURES
from combat.rules.terms import SQUARE_FEET

SHIP_TYPES = ("SPELLJAMMER", "SHIP")
USUAL_KEEL, USUAL_BEAM = 100, 25
FEET = re.compile(r"(?<![\d.])(\d{1,5}(?:\.\d{1,2})?)[ -]?(?:ft|feet|foot|')")
PROVISO = re.compile(r"\b(?:while|when|if|with|wind|per|for|down\w*|dash\w*)\b")
FEET_A_ROUND_AT_ONE_MPH = 10


class Planking(Shape):
    ac: Whole | None = None
    hp: Whole | None = None
    dt: Whole | None = None


class Vehicle(Shape):
    name: str
    source: str = ""
    dimensions: list[str | Real] | str | None = None
    hull: Planking | None = None
    ac: Any = None
    hp: Any = None
    cap_crew: Whole | str | None = None
    cap_cargo: Real | str | None = None
    speed: Any = None
    pace: Any = None
    movement: list[Json] | Json | None = None
    weapon: list[Json] | Json | None = None
    trait: Any = None
    other: Any = None


def read_vehicle(entry: Json, warnings: list[str]) -> FoundShip:
    kind = as_name(entry.get("vehicleType") or "SHIP")
    require(kind.upper() in SHIP_TYPES, f"Its type is {kind}; only SPELLJAMMER and SHIP are read.")
    vehicle = shaped(entry, Vehicle)
    require(name := as_name(vehicle.name), "It has no name.")
    keel, beam = _dimensions(vehicle, warnings)
    armament = read_armament(listed(vehicle.weapon), warnings)
    loose = {"ac": vehicle.ac, "hp": vehicle.hp}  # some files give these with no hull
    planking = vehicle.hull or Planking(**{k: v for k, v in loose.items() if isinstance(v, int)})
    usual = Hull()
    if planking.ac is None or not planking.hp:
        warnings.append(f"Its hull lacks an AC or HP, so {usual.ac} and {usual.hp} stand in.")
    hull = Hull(
        ac=usual.ac if planking.ac is None else planking.ac,
        hp=planking.hp or usual.hp,
        speed=_speed(vehicle, warnings),
        tonnage=max(keel * beam // 100, 1),
        cargo=_amount("cargo", vehicle.cap_cargo, warnings),
        mounts=len(armament.weapons),
        ram=armament.ram,
        threshold=planking.dt or 0,
    )
    design = Design(
        name,
        hull,
        generate_hull(keel, beam, 2),
        weapons=tuple(
            weapon for weapon in dict.fromkeys(armament.weapons) if weapon not in WEAPONS
        ),
        blurb=text_of([armament.notes, vehicle.trait, vehicle.other])[:10_000],
    )
    design = outfit(checked(design), armament.weapons)
    crew = _amount("crew", vehicle.cap_crew, warnings)
    design = checked(_crewed(design, crew, warnings))
    mounted = Counter(station.weapon for station in design.stations if station.weapon)
    for weapon, count in (Counter(armament.weapons) - mounted).items():
        warnings.append(f"The hull has no room for {count} × {weapon.name}.")
    enforce_limits(design)
    warnings += draft_warnings(design)
    return checked(FoundShip(name, tuple(warnings), design, as_name(vehicle.source)))


def _crewed(design: Design, crew: int, warnings: list[str]) -> Design:
    """Whoever isn't needed at a station is a deckhand, if there is room."""
    needed = figures.crew_aboard(design) + figures.officers_needed(design)
    room = min(layout(design).standing_room, MOST_CREATURES)
    if crew > room:
        warnings.append(f"It has a crew of {crew}, and room for {room}.")
    return replace(design, deckhands=max(min(crew, room, MOST_DECKHANDS) - needed, 0))


def _dimensions(vehicle: Vehicle, warnings: list[str]) -> tuple[int, int]:
    given = [plain(str(side)[:100]) for side in listed(vehicle.dimensions)[:3]]
    text = " ".join(f"{side} ft" if re.fullmatch(r"[\d.]+", side) else side for side in given)
    sides = [round(float(feet)) for feet in FEET.findall(text)]
    if len(sides) < 2 or not all(sides):
        warnings.append(f"Its size couldn’t be read, so it is {USUAL_KEEL} × {USUAL_BEAM} ft.")
        return USUAL_KEEL, USUAL_BEAM
    keel, beam = sides[:2]
    longest, widest = MOST_LENGTH * SQUARE_FEET, MOST_WIDTH * SQUARE_FEET
    if keel > longest or beam > widest:
        raise Refusal(f"It is {keel} × {beam} ft, and a hull can be at most {longest} × {widest}.")
    return keel, beam


def _speed(vehicle: Vehicle, warnings: list[str]) -> int:
    """The fastest way that it moves. In prose, a later figure with a proviso doesn't count."""
    speeds = list(speeds_of(vehicle.speed).values())
    for part in listed(vehicle.movement):
        for way in listed(part.get("speed")) + listed(part.get("locomotion")):
            clauses = filter(FEET.search, re.split(r"[;,(]", plain(text_of(way))))
            sure = [c for nth, c in enumerate(clauses) if not (nth and PROVISO.search(c))]
            speeds += [round(float(FEET.findall(clause)[0])) for clause in sure]
    if speeds:
        return max(speeds)
    speed = max(speeds_of(vehicle.pace).values(), default=0) * FEET_A_ROUND_AT_ONE_MPH
    basis = "worked out from its travel pace" if speed else "all that can be assumed"
    warnings.append(f"It has no speed in feet, and {speed} ft is {basis}.")
    return speed


def _amount(what: str, given: float | str | None, warnings: list[str]) -> int:
    if isinstance(given, str):
        plainly = re.fullmatch(r"(\d{1,6})(?: tons?)?", plain(given))
        amount = int(plainly[1]) if plainly else 0
    else:
        plainly, amount = None, int(given or 0)
    if not plainly and amount != (given or 0):
        warnings.append(f"Its {what} of “{as_name(given)}” is taken as {amount}.")
    return amount
