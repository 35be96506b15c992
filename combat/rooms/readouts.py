"""What the left column says of a ship or a creature. Equal readouts are drawn only once."""

from typing import NamedTuple

from combat.rules import conditions, effects, targets
from combat.rules.fighting import dying
from combat.rules.names import shown_name
from combat.rules.ships import helm, stability
from combat.rules.ships.design import Station
from combat.rules.ships.jamming import JAMMING_TURNS
from combat.rules.sight import fact
from combat.rules.slots import ORDINALS
from combat.rules.state import HULL, Battle, Creature, Effect, Piece, Ship


class Part(NamedTuple):
    """A hull, a station or a creature, with its hit points."""

    id: str  # as a target
    name: str
    hp: int
    most: int
    temporary: int
    status: str = ""
    cause: str = ""  # if that isn't what its hit points alone would give
    art: str = ""

    @property
    def tops(self) -> tuple[int, ...]:
        return stability.tops(self.most)


class Lasting(NamedTuple):
    name: str
    ending: str
    key: str
    harmful: bool


class Known(NamedTuple):
    label: str
    value: int | None
    age: str


class Readout(NamedTuple):
    name: str
    about: str
    veiled: bool
    hidden: bool
    whole: Part
    ac: int
    speed: int
    effects: tuple[Lasting, ...]
    known: tuple[Known, ...]  # of a veiled piece, in place of its numbers
    notes: tuple[str, ...]
    stations: tuple[Part, ...] = ()
    charges: tuple[int, int] = (0, 0)  # and the Core's capacity
    slots: tuple[tuple[int, str, int, int], ...] = ()  # level, its ordinal, how many left, of


def of_ship(view: Battle, ship: Ship) -> Readout:
    hull, status = ship.parts[HULL], stability.hull_status(ship)
    notes = (
        ship.jamming is not None and f"Jamming: {ship.jamming} of {JAMMING_TURNS}",
        not ship.linked and "The helm’s link is broken",
        ship.reserve and f"{ship.reserve} charges in reserve",
        ship.fate not in (None, "undecided") and f"She {ship.fate}",
    )
    whole = Part(ship.id, "Hull", hull.hp, ship.design.hull.hp, hull.temporary, status.slug)
    return _readout(view, ship, view.sides[ship.side].name, whole, notes)._replace(
        speed=helm.speed(view, ship),
        stations=tuple(_station(view, ship, station) for station in ship.design.stations),
        charges=(ship.charges, ship.design.capacity),
    )


def of_creature(view: Battle, creature: Creature) -> Readout:
    ship, fate = view.ships.get(creature.place.ship), dying.fate(creature)
    role = creature.post or ("crew" if creature.grade else creature.sheet.size)
    about = f"{role.capitalize()} · {ship.name if ship else 'in open space'}"
    saves = f"Dying: {creature.successes} saved, {creature.failures} failed"
    station = (
        next((s for s in ship.design.stations if s.id == creature.station), None) if ship else None
    )
    notes = (
        saves if fate == "Dying" and not creature.veiled else fate,
        creature.exhaustion and f"Exhaustion {creature.exhaustion}",
        station and creature.company == creature.place.ship and f"Works the {station.name}",
    )
    whole = Part(
        creature.id, "Hit points", creature.hp, conditions.most_hp(creature), creature.temporary
    )
    slots = tuple(
        (level, ORDINALS[level], sum(creature.slots[level - 1 : level]), most)
        for level, most in enumerate(creature.sheet.slots, 1)
        if most
    )
    readout = _readout(view, creature, about, whole, notes)
    return readout._replace(speed=conditions.speed(creature), slots=slots)


def _readout(
    view: Battle, piece: Piece, about: str, whole: Part, notes: tuple[object, ...]
) -> Readout:
    asked = ("AC", "ac"), ("Hull" if isinstance(piece, Ship) else "HP", "hp"), ("Speed", "speed")
    return Readout(
        shown_name(view, piece),
        about,
        piece.veiled,
        piece.hidden,
        whole,
        ac=targets.of(view, piece).ac,
        speed=0,
        effects=tuple(_lasting(view, piece, effect) for effect in piece.effects),
        known=tuple(_known(view, label, piece.id, what) for label, what in asked if piece.veiled),
        notes=tuple(str(note) for note in notes if note),
    )


def _station(view: Battle, ship: Ship, station: Station) -> Part:
    key, part = f"{ship.id}.{station.id}", ship.parts[station.id]
    status, own = stability.status(ship, station), stability.own_status(ship, station)
    cause = "(Core)" if status > own else "Patched" if status < own else ""
    if ship.veiled:
        scanned = _known(view, "", key, "hp")
        cause = "" if scanned.value is None else f"{scanned.value} HP, {scanned.age}"
    art = station.weapon.art if station.weapon else station.kind
    most = station.fitting.hp
    return Part(key, station.name, part.hp, most, part.temporary, status.slug, cause, art)


def _known(view: Battle, label: str, about: str, what: str) -> Known:
    if found := fact(view, about, what):
        return Known(label, found.value, f"round {found.round}")
    return Known(label, None, "unscanned")


def _lasting(view: Battle, bearer: Piece, effect: Effect) -> Lasting:
    charm, name = effect.charm, effect.charm.name
    if effect.station and isinstance(bearer, Ship):
        name += f": {bearer.station(effect.station).name}"
    if against := view.ships.get(effect.against) or view.creatures.get(effect.against):
        name += f" on {against.name}"
    return Lasting(name, effects.ending(view, effect), effect.id, charm.is_harmful)
