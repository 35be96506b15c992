"""Bringing a ship into a battle with its company, and standing each of them at a station."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import groupby, product

from msgspec.structs import replace

from combat.rules.errors import Refusal, require
from combat.rules.geometry import paths
from combat.rules.geometry.decks import layout
from combat.rules.moving import routes
from combat.rules.sheets import Power, Sheet
from combat.rules.ships import posts
from combat.rules.ships.channels import MOST_SPOKES
from combat.rules.ships.design import FLOOR, Design, Spot, Station
from combat.rules.ships.quarters import quarters
from combat.rules.ships.stability import stations
from combat.rules.ships.stations import STATION_OF
from combat.rules.state import (
    HULL,
    MOST_CREATURES,
    MOST_SHIPS,
    Battle,
    Component,
    Creature,
    Place,
    Ship,
)
from combat.rules.terms import POSTS, SQUARE_FEET, SQUARES_ACROSS, Damage, Grade, Post, Roll

CUTLASS = Power("Cutlass", to_hit=2, reach=5, damage=(Damage(Roll(1, 6), "slashing"),))
CREW = Sheet("Crew", powers=(CUTLASS,))
CASTER_CREW = replace(CREW, spellcasting="int")
UNPLACED = Place("", 0, 0, 0)


def launch(design: Design, ship_id: str, name: str, side: str) -> Ship:
    """A ship that is whole, with a full Core."""
    parts = {station.id: Component(station.fitting.hp) for station in design.stations}
    return Ship(
        ship_id, name, side, design, {HULL: Component(design.hull.hp)} | parts, design.capacity
    )


def enlist(
    key: str, sheet: Sheet, side: str, company: str = "", post: Post | None = None
) -> Creature:
    """A creature that is fresh, and has yet to be placed."""
    return Creature(
        key, sheet.name, side, sheet, sheet.hp, UNPLACED, company, post, slots=sheet.slots
    )


def hand(key: str, name: str, ship: Ship, grade: Grade, trained: str, station: str) -> Creature:
    crew = enlist(key, CREW, ship.side, ship.id)
    return replace(crew, name=name, grade=grade, trained=trained, station=station)


def default_crew(ship: Ship, new_id: Callable[[], str]) -> list[Creature]:
    crew = [
        hand(new_id(), f"{station.name} crew {number}", ship, grade, station.kind, station.id)
        for station in ship.design.stations
        for number, grade in enumerate(station.crew, 1)
    ]
    numbers = range(1, min(ship.design.deckhands, MOST_CREATURES) + 1)
    return crew + [hand(new_id(), f"Deckhand {n}", ship, "standard", "", "") for n in numbers]


def stand_ins(ship: Ship, company: list[Creature], new_id: Callable[[], str]) -> list[Creature]:
    """Nameless Superior crew, as officers for the posts that nobody of the company has."""
    filled = {creature.post for creature in company}
    return [
        replace(
            hand(new_id(), _title(ship.name, post), ship, "superior", STATION_OF[post], ""),
            post=post,
            sheet=CASTER_CREW if post == "spelljammer" else CREW,
        )
        for post in POSTS
        if post not in filled and stations(ship, STATION_OF[post])
    ]


def renamed(company: Iterable[Creature], old: str, new: str) -> list[Creature]:
    """A ship's company, with the stand-ins who were called after her called by her new name."""
    titles = {_title(old, post): _title(new, post) for post in POSTS}
    return [replace(c, name=titles[c.name]) if c.grade and c.name in titles else c for c in company]


def _title(ship_name: str, post: Post) -> str:
    return f"{ship_name}’s {post.capitalize()}"


def embark(state: Battle, ship: Ship, company: Iterable[Creature]) -> Battle:
    """The battle with a ship in it: company at their stations, officers on the Spokes."""
    company = list(company)
    require(len(state.ships) < MOST_SHIPS, f"A battle holds {MOST_SHIPS} ships at most.")
    check_room_for(state, len(company))
    spokes = tuple(c.id for c in company if c.post)[:MOST_SPOKES]
    ship = replace(ship, spokes=spokes)
    state = state.having(ship, *company)
    for creature in sorted(company, key=lambda c: (not c.post, not c.station)):
        station = _own_station(ship, creature)
        spot = free_spot(state, ship, creature, station) or free_spot(state, ship, creature)
        if spot is None:
            raise Refusal(f"{ship.name} has no room for {creature.name} to stand.")
        state = state.having(replace(creature, place=Place(ship.id, *spot)))
    return state


def check_room_for(state: Battle, count: int) -> None:
    fits = len(state.creatures) + count <= MOST_CREATURES
    require(fits, f"A battle holds {MOST_CREATURES} creatures at most.")


def line_up(state: Battle, feet: int) -> Battle:
    """The first side's ships heading east, and all the others facing them across this gap."""
    first = next(iter(state.sides))
    southmost = {True: 0.0, False: 0.0}
    for ship in state.ships.values():
        ours = ship.side == first
        _, _, keel, beam = (side * 5 for side in layout(ship.design).bounds)
        y = southmost[ours] and southmost[ours] + beam / 2
        southmost[ours] = y + beam / 2 + 60
        x = -keel / 2 if ours else feet + keel / 2
        state = state.having(replace(ship, x=x, y=y, heading=0 if ours else 4))
    return state


def reassigned(state: Battle, ship: Ship, orders: Mapping[str, str]) -> Battle:
    """The battle with each creature beside its station: as its crew, or at its empty post."""
    moving = [state.creature(key) for key in orders]
    state = state.having(*(replace(creature, place=UNPLACED, station="") for creature in moving))
    for creature in sorted(moving, key=lambda c: bool(c.grade)):
        station = ship.station(orders[creature.id])
        spot = free_spot(state, ship, creature, station)
        if spot is None:
            raise Refusal(f"There is no free square beside the {station.name}.")
        moved = replace(creature, place=Place(ship.id, *spot))
        post = next((p for p, kind in STATION_OF.items() if kind == station.kind), None)
        if post and not posts.why_unfit(moved, post) and not posts.officer(state, ship, post):
            moved = posts.at_post(moved, ship, post)
        elif moved.grade:
            most = station.fitting.crew
            full = len(posts.crew(state, ship, station)) >= most
            require(most, f"The {station.name} takes no crew.")
            require(not full, f"The {station.name} takes {most} crew at most.")
            moved = replace(moved, station=station.id, taken=None)
        state = state.having(moved)
    return state


def free_spot(
    state: Battle, ship: Ship, creature: Creature, station: Station | None = None
) -> Spot | None:
    """A good square to stand on: beside a station if one is named, else on the open deck."""
    who = routes.walker(state, creature, ship)
    spots = _beside(ship.design, station) if station else _anywhere(ship.design)
    return next((spot for spot in spots if paths.can_stop(ship.design, spot, who)), None)


def _own_station(ship: Ship, creature: Creature) -> Station | None:
    if creature.post:
        return next(iter(stations(ship, STATION_OF[creature.post])), None)
    return ship.station(creature.station) if creature.station in ship.parts else None


def _cluttered(design: Design, spot: Spot) -> bool:
    deck, x, y = spot
    return design.decks[deck].rows[y][x] != FLOOR


@lru_cache(maxsize=256)
def _beside(design: Design, station: Station) -> list[Spot]:
    """The station's own quarters first, and those of its neighbours last."""
    own = quarters(design)[station.id]
    others = {spot for spots in quarters(design).values() for spot in spots}
    rest = layout(design).beside(station).difference(own)
    return [*own, *sorted(rest, key=lambda spot: (spot in others, spot))]


@lru_cache(maxsize=32)
def _anywhere(design: Design) -> dict[Spot, int]:
    """Every square with its rank, scattered: open air and clear of the stations first."""
    plan = layout(design)
    busy = {spot for station in design.stations for spot in plan.beside(station)}
    spots = [(d, x, y) for d, deck in enumerate(plan.decks) for x, y in deck.squares]

    def worth(spot: Spot) -> tuple[bool, bool, bool, int, Spot]:
        scatter = (7 * spot[1] + 11 * spot[2]) % 13
        return bool(plan.room(spot)), _cluttered(design, spot), spot in busy, scatter, spot

    return {spot: rank for rank, spot in enumerate(sorted(spots, key=worth))}


def place_near(state: Battle, creature: Creature, wanted: Place) -> Place:
    """That place if the creature fits there, else the nearest on the same ship or in space."""
    if not wanted.ship:
        step = 2 * SQUARE_FEET * SQUARES_ACROSS[creature.sheet.size]
        others = (c for c in state.creatures.values() if c.id != creature.id and not c.hidden)
        taken = {(c.place.x, c.place.y) for c in others if not c.place.ship}
        points = ((wanted.x + dx * step, wanted.y + dy * step) for dx, dy in _spiral())
        return Place("", 0, *next(point for point in points if point not in taken))
    ship = state.ship(wanted.ship)
    who = routes.walker(state, creature, ship)
    for spot in _nearest_first(ship.design, wanted.spot):
        if paths.can_stop(ship.design, spot, who):
            return Place(ship.id, *spot)
    raise Refusal(f"{ship.name} has no room for {creature.name} to stand.")


def _nearest_first(design: Design, here: Spot) -> Iterator[Spot]:
    """Ring by ring, since sorting a large ship's squares for each of a crowd takes seconds."""
    (deck, x, y), ranks = here, _anywhere(design)
    for _, ring in groupby(_spiral(), key=lambda step: math.hypot(*step)):
        spots = ((deck, x + dx, y + dy) for dx, dy in ring)
        yield from sorted((spot for spot in spots if spot in ranks), key=ranks.__getitem__)
    yield from _by_distance(design, here)


@lru_cache(maxsize=4)
def _by_distance(design: Design, here: Spot) -> list[Spot]:
    return sorted(_anywhere(design), key=lambda s: (s[0] != here[0], math.dist(s, here)))


@cache
def _spiral() -> list[tuple[int, int]]:
    """More steps from a middle than a battle has creatures, nearest first."""
    radius = math.isqrt(MOST_CREATURES)
    span = range(-radius, radius + 1)
    steps = product(span, span)
    return sorted((s for s in steps if math.hypot(*s) <= radius), key=lambda s: math.hypot(*s))
