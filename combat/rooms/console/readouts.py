"""What each station tells its officer, as plain rows."""

from typing import NamedTuple

from combat.rules import conditions, economy, targets
from combat.rules.contacts import contacts
from combat.rules.fighting import dying
from combat.rules.ships import channels, gunnery, helm, jamming, posts, stability
from combat.rules.ships.design import Station
from combat.rules.ships.stability import Status
from combat.rules.sight import fact
from combat.rules.state import HULL, Battle, Creature, Piece, Ship
from combat.rules.terms import signed


class Vitals(NamedTuple):
    """The head of a console."""

    id: str
    name: str
    post: str
    title: str
    standing: str  # what it has left to spend, or why it waits
    up: bool


class Gun(NamedTuple):
    id: str
    name: str
    art: str
    status: str
    stages: tuple[tuple[str, bool], ...]  # loading and aiming: the words, and whether it is done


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


class Hand(NamedTuple):
    id: str
    name: str
    post: str
    bonus: str
    ordered: bool


class Berth(NamedTuple):
    id: str
    name: str
    art: str
    most: int
    hands: tuple[Hand, ...]


def vitals(view: Battle, actor: Creature) -> Vitals:
    post = posts.post_of(view, actor) or ""
    its_turn = bool(view.round) and view.turn == view.turn_of(actor)
    up = its_turn and not actor.spent.ended and conditions.able(actor)
    title = post.capitalize() or ("Crew" if actor.grade else actor.sheet.size.capitalize())
    return Vitals(actor.id, actor.name, post, title, _standing(view, actor, its_turn), up)


def _standing(view: Battle, actor: Creature, its_turn: bool) -> str:
    if not conditions.able(actor):
        return dying.fate(actor) or "Can’t act"
    if not view.round:
        return "before initiative"
    if not its_turn or actor.spent.ended:
        return "turn ended" if its_turn else "not your turn"
    left, most = economy.attacks_left(actor), actor.sheet.attacks
    if most > 1 and left and (left < most or actor.post in (None, "gunner")):
        return f"{left} of {most} attacks left"
    return "action spent" if actor.spent.action else "action ready"


def body(view: Battle, actor: Creature) -> tuple[tuple[str, str], ...]:
    """A creature's own numbers."""
    spent, speed = actor.spent, conditions.speed(actor, flying=not actor.place.ship)
    left = conditions.movement_left(actor, flying=not actor.place.ship) if view.round else speed
    return (
        ("HP", f"{actor.hp}{f' + {actor.temporary}' * bool(actor.temporary)} / {actor.sheet.hp}"),
        ("AC", str(targets.of(view, actor).ac)),
        ("Move", f"{left} ft"),
        ("Bonus", "Spent" if spent.bonus_action else "Ready"),
        ("Reaction", "Spent" if spent.reaction else "Ready"),
    )


def guns(ship: Ship) -> tuple[Gun, ...]:
    return tuple(_gun(ship, station) for station in stability.stations(ship, "weapon"))


def _gun(ship: Ship, station: Station) -> Gun:
    weapon, done = gunnery.weapon_of(station), ship.parts[station.id].readied
    stages = (
        _stage(done, weapon.load, "Empty", "Load", "Loaded"),
        _stage(done - weapon.load, weapon.aim, "No aim", "Aim", "Aimed"),
    )
    return Gun(station.id, station.name, weapon.art, _word(stability.status(ship, station)), stages)


def _stage(done: int, needed: int, before: str, during: str, after: str) -> tuple[str, bool]:
    if done >= needed:
        return after, True
    return f"{during} {done}/{needed}" if done > 0 else before, False


def parts(ship: Ship) -> tuple[Part, ...]:
    hull, status = ship.parts[HULL], _word(stability.hull_status(ship))
    rows = [Part(HULL, "Hull", "", hull.hp, ship.design.hull.hp, hull.temporary, status, "")]
    for station in ship.design.stations:
        part, own = ship.parts[station.id], stability.own_status(ship, station)
        shows, cause = stability.status(ship, station), ""
        if shows != own:
            cause = f"{'from the Core' if shows > own else 'patched'}; itself {own.label.lower()}"
        rows.append(
            Part(
                station.id, station.name, _art(station), part.hp, station.fitting.hp,
                part.temporary, _word(shows), cause,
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
        Contact(piece.id, piece.name, piece.side != actor.side, feet, _facts(view, piece))
        for piece, feet in contacts(view, actor)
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


def berths(view: Battle, ship: Ship, side: str, orders: dict[str, str]) -> tuple[Berth, ...]:
    """Who is at each station, or would be once these orders were given."""
    stations = {station.id: station for station in ship.design.stations}
    hands: dict[str, list[Hand]] = {key: [] for key in (*stations, "")}
    for hand in view.aboard(ship):
        if hand.side == side:
            post, sent = posts.post_of(view, hand), str(orders.get(hand.id))
            here = posts.station_at(ship, post, hand) if post else stations.get(hand.station)
            here = stations.get(sent) or (
                here if here and posts.is_beside(ship, here, hand) else None
            )
            bonus = signed(posts.bonus_at(hand, here)) if here and hand.grade and not post else ""
            row = Hand(hand.id, hand.name, post or "", bonus, sent in stations)
            hands[here.id if here else ""].append(row)
    rows = [Berth(k, s.name, _art(s), s.fitting.crew, tuple(hands[k])) for k, s in stations.items()]
    return (*rows, Berth("", "At no station", "", 0, tuple(hands[""])))


def wheel(view: Battle, ship: Ship) -> tuple[tuple[str, str], ...]:
    fins = max(
        (posts.crew_bonus(view, ship, s) for s in stability.stations(ship, "fins")), default=0
    )
    return (
        ("Charges", str(ship.charges)),
        ("Fins’ crew", f"{signed(fins)} to turn" if fins else "None"),
        ("On the Spokes", f"{len(channels.on_the_spokes(view, ship))} of {channels.MOST_SPOKES}"),
    )


def hails(view: Battle, ship: Ship) -> tuple[tuple[str, str, bool, bool], ...]:
    """Each ship that hails or is hailed: its id and name, whether we hail it, and it us."""
    every = (
        (o.id, o.name, o.id in ship.hailing, ship.id in o.hailing) for o in view.ships.values()
    )
    return tuple(row for row in every if any(row[2:]))


def fuel(ship: Ship) -> tuple[tuple[str, str], ...]:
    return (
        ("Charges", f"{ship.charges} / {ship.design.capacity}"),
        ("Reserve", f"{ship.reserve:,}"),
        ("Glyph Fish", f"{ship.fish:,}"),
    )


def _art(station: Station) -> str:
    return station.weapon.art if station.weapon else station.kind


def _word(status: Status) -> str:
    return status.name.lower() if status else ""
