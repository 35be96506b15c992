"""What each station tells its officer, as plain rows."""

from typing import NamedTuple

from combat.rules import conditions, targets
from combat.rules.contacts import contacts
from combat.rules.names import shown_name
from combat.rules.ships import channels, gunnery, helm, jamming, posts, stability
from combat.rules.ships.design import Station
from combat.rules.sight import fact
from combat.rules.state import HULL, Battle, Creature, Piece, Ship
from combat.rules.terms import signed


class Gun(NamedTuple):
    id: str
    name: str
    art: str
    status: str
    stages: tuple[tuple[str, bool], ...]  # loading and aiming: the words, and whether it is done
    empowered: str  # the damage that its next hit adds


class Part(NamedTuple):
    id: str
    name: str
    art: str
    hp: int
    most: int
    temporary: int
    status: str
    cause: str  # when it doesn't show its own status


class Contact(NamedTuple):
    id: str
    name: str
    foe: bool
    feet: int
    facts: tuple[tuple[str, str, str], ...]  # what, its value, and its age


def guns(ship: Ship) -> tuple[Gun, ...]:
    return tuple(_gun(ship, station) for station in stability.stations(ship, "weapon"))


def _gun(ship: Ship, station: Station) -> Gun:
    weapon, done = gunnery.weapon_of(station), ship.parts[station.id].readied
    stages = (
        _stage(done, weapon.load, "Empty", "Load", "Loaded"),
        _stage(done - weapon.load, weapon.aim, "No aim", "Aim", "Aimed"),
    )
    extra = " ".join(f"+{more.amount}" for more in gunnery.empowerment(ship, station))
    status = stability.status(ship, station).slug
    return Gun(station.id, station.name, weapon.art, status, stages, extra)


def _stage(done: int, needed: int, before: str, during: str, after: str) -> tuple[str, bool]:
    if done >= needed:
        return after, True
    return f"{during} {done}/{needed}" if done > 0 else before, False


def parts(ship: Ship) -> tuple[Part, ...]:
    hull, status = ship.parts[HULL], stability.hull_status(ship).slug
    rows = [Part(HULL, "Hull", "", hull.hp, ship.design.hull.hp, hull.temporary, status, "")]
    for station in ship.design.stations:
        part, own = ship.parts[station.id], stability.own_status(ship, station)
        shows, cause = stability.status(ship, station), ""
        if shows != own:
            itself = f"; itself {own.label.lower()}" if own else ""
            cause = f"{'by the Core' if shows > own else 'Patched'}{itself}"
        rows.append(
            Part(
                station.id, station.name, art_of(station), part.hp, station.fitting.hp,
                part.temporary, shows.slug, cause,
            )
        )  # fmt: skip
    return tuple(rows)


def helm_figures(view: Battle, ship: Ship) -> tuple[tuple[str, str], ...]:
    count = "Off" if ship.jamming is None else f"{ship.jamming} of {jamming.JAMMING_TURNS}"
    paused = ship.jamming is not None and jamming.is_paused(view, ship)
    return (
        ("Move left", f"{helm.movement_left(view, ship):,} / {helm.speed(view, ship):,} ft"),
        ("Link", "Holds" if ship.linked else "Lost"),
        ("Jamming, paused" if paused else "Jamming", count),
    )


def sightings(view: Battle, actor: Creature) -> tuple[Contact, ...]:
    return tuple(
        Contact(p.id, shown_name(view, p), p.side != actor.side, feet, _facts(view, p))
        for p, feet in contacts(view, actor)
    )


def _facts(view: Battle, piece: Piece) -> tuple[tuple[str, str, str], ...]:
    if not piece.veiled:
        target = targets.of(view, piece)
        speed = (
            helm.speed(view, piece) if isinstance(piece, Ship) else conditions.speed(piece, True)
        )
        return ("AC", str(target.ac), ""), ("HP", str(target.hp), ""), ("Speed", str(speed), "")
    known = ((what, fact(view, piece.id, what.lower())) for what in ("AC", "HP", "Speed"))
    return tuple(
        (what, str(f.value), _age(view.round - f.round)) if f else (what, "?", "unscanned")
        for what, f in known
    )


def _age(rounds: int) -> str:
    return f"{rounds} round{'s' * (rounds > 1)} ago" if rounds else "this round"


def wheel(view: Battle, ship: Ship, side: str) -> tuple[tuple[str, str], ...]:
    fins = max(
        (posts.crew_bonus(view, ship, s, side) for s in stability.stations(ship, "fins")), default=0
    )
    return (
        ("Charges", str(ship.charges)),
        ("Fins’ crew", f"{signed(fins)} to turn" if fins else "None"),
        ("On the Spokes", f"{len(channels.on_the_spokes(view, ship))} of {channels.MOST_SPOKES}"),
    )


def hails(view: Battle, ship: Ship) -> tuple[tuple[str, str, bool], ...]:
    """Each ship that this one hails: its id and name, and whether it has answered."""
    hailed = (other for other in view.ships.values() if other.id in ship.hailing)
    return tuple((other.id, other.name, ship.id in other.hailing) for other in hailed)


def fuel(ship: Ship) -> tuple[tuple[str, str], ...]:
    return (
        ("Charges", f"{ship.charges} / {ship.design.capacity}"),
        ("Reserve", f"{ship.reserve:,}"),
        ("Glyph Fish", f"{ship.fish:,}"),
    )


def art_of(station: Station) -> str:
    return station.weapon.art if station.weapon else station.kind
