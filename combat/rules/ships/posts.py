"""Who works which station: officers at their posts, and the crew who help them."""

from collections import defaultdict

from msgspec.structs import replace

from combat.rules.conditions import able
from combat.rules.geometry.decks import layout
from combat.rules.ships.design import Station
from combat.rules.ships.stability import stations
from combat.rules.ships.stations import STATION_OF
from combat.rules.state import Battle, Creature, Ship
from combat.rules.terms import CREW_BONUS, Post

UNTRAINED_SCORES = (10,) * 6
Claimants = dict[tuple[str, Post], list[Creature]]  # by ship and post


def is_beside(ship: Ship, station: Station, creature: Creature) -> bool:
    if creature.place.ship != ship.id:
        return False
    beside = layout(ship.design).beside(station, ship.open_doors)
    return not beside.isdisjoint(creature.spots)


def station_at(ship: Ship, post: Post, creature: Creature) -> Station | None:
    """The station of a post that a creature is beside; of two, the one in better repair."""
    key = post, creature.place, creature.sheet.size
    if key not in ship.memo:
        near = [s for s in stations(ship, STATION_OF[post]) if is_beside(ship, s, creature)]
        ship.memo[key] = max(near, key=lambda station: ship.parts[station.id].hp, default=None)
    found: Station | None = ship.memo[key]
    return found


def claims(creature: Creature, ship: Ship, post: Post) -> bool:
    own = creature.post == post and creature.company == ship.id
    return own or creature.taken == (ship.id, post)


def is_present(creature: Creature, ship: Ship, post: Post) -> bool:
    if creature.place.ship != ship.id or not able(creature):
        return False
    return post == "gunner" or station_at(ship, post, creature) is not None


def _claimants(state: Battle) -> Claimants:
    if "claimants" not in state.memo:
        index = defaultdict(list)
        for c in [c for c in state.creatures.values() if c.post or c.taken]:
            for claim in {(c.company, c.post), c.taken}:
                index[claim].append(c)
        state.memo["claimants"] = index  # only once whole: the autopilot's thread reads it too
    found: Claimants = state.memo["claimants"]
    return found


def officers(state: Battle, ship: Ship, post: Post) -> list[Creature]:
    """Who holds a post now. A stand-in gives way to its own officer, but Gunners can be many."""
    claimants = _claimants(state).get((ship.id, post), ())
    there = [creature for creature in claimants if is_present(creature, ship, post)]
    if post == "gunner" or len(there) < 2:
        return there
    return [min(there, key=lambda creature: creature.taken == (ship.id, post))]


def officer(state: Battle, ship: Ship, post: Post) -> Creature | None:
    return next(iter(officers(state, ship, post)), None)


def post_of(state: Battle, creature: Creature) -> Post | None:
    """The post that a creature works now, else the one that it would go back to."""
    if creature.taken and (ship := state.ships.get(creature.taken[0])):
        post = creature.taken[1]
        if any(holder.id == creature.id for holder in officers(state, ship, post)):
            return post
    return creature.post


def why_unfit(creature: Creature, post: Post) -> str:
    """Why a creature could not be the officer of a post; empty if it could."""
    if post == "spelljammer" and not creature.sheet.spellcasting:
        return "The helm needs a spellcaster."
    if creature.grade and (creature.grade, creature.trained) != ("superior", STATION_OF[post]):
        return "Only Superior crew, trained for the station, can be its officer."
    return ""


def lacks_statistics(creature: Creature) -> bool:
    """Whether it is crew with no sheet to speak of, who rolls its crew bonus as an officer."""
    sheet = creature.sheet
    return bool(creature.grade) and sheet.scores == UNTRAINED_SCORES and not sheet.skills


def bonus_at(hand: Creature, station: Station) -> int:
    return CREW_BONUS[hand.grade if hand.grade and hand.trained == station.kind else "standard"]


def assigned(state: Battle, ship: Ship, station: Station) -> list[Creature]:
    return [
        c
        for c in state.creatures.values()
        if c.station == station.id and c.company == ship.id and c.grade and not c.dead
    ]


def crew(state: Battle, ship: Ship, station: Station, side: str = "") -> list[Creature]:
    """The crew at work on a station, best first, and no more than it allows.

    With a `side`, only those who would help an officer of that side.
    """
    hands = [
        hand
        for hand in assigned(state, ship, station)
        if able(hand) and is_beside(ship, station, hand) and not post_of(state, hand)
        if side in ("", hand.side)
    ]
    return sorted(hands, key=lambda hand: -bonus_at(hand, station))[: station.fitting.crew]


def crew_bonus(state: Battle, ship: Ship, station: Station, side: str = "") -> int:
    return sum(bonus_at(hand, station) for hand in crew(state, ship, station, side))


def station_for(state: Battle, hand: Creature) -> str:
    """The station that crew work from where they stand: their own, else one that is short."""
    ship = state.ships.get(hand.company)
    if ship is None or (hand.station and is_beside(ship, ship.station(hand.station), hand)):
        return hand.station
    for station in ship.design.stations:
        if (
            is_beside(ship, station, hand)
            and len(crew(state, ship, station)) < station.fitting.crew
        ):
            return station.id
    return hand.station


def at_post(creature: Creature, ship: Ship, post: Post) -> Creature:
    """A creature that has taken a post, or gone back to its own."""
    own = creature.post == post and creature.company == ship.id
    return replace(creature, taken=None if own else (ship.id, post))
