"""Setting a battle out: ships with their companies, and creatures aboard or in open space."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from combat.rules.geometry.decks import layout
from combat.rules.moving import muster
from combat.rules.state import Battle, Creature, Place, Ship
from combat.rules.terms import SQUARE_FEET, SQUARES_ACROSS

ABREAST = 10  # creatures in one rank
CLEARANCE = 60  # feet between a side's ships and its creatures


def loaded(ship: Ship) -> Ship:
    """With every weapon loaded and aimed."""
    for station in ship.design.stations:
        if weapon := station.weapon:
            ship = ship.with_part(station.id, readied=weapon.load + weapon.aim)
    return ship


def deploy(
    state: Battle,
    ships: Iterable[Ship],
    creatures: Sequence[Creature],
    feet: int,
    new_id: Callable[[], str],
) -> Battle:
    """The first side faces all the others across a gap. A creature's place names only its ship."""
    muster.check_room_for(state, len(creatures))
    for ship in ships:
        aboard = [_aboard(c, ship) for c in creatures if c.place.ship == ship.id]
        company = [c for c in aboard if c.company]
        officers = muster.stand_ins(ship, company, new_id)
        state = muster.embark(state, ship, [*officers, *aboard])
    state = muster.line_up(state, feet)
    adrift = [replace(c, company="", post=None) for c in creatures if not c.place.ship]
    muster.check_room_for(state, len(adrift))
    first = next(iter(state.sides))
    for west in (True, False):
        fleet = [ship for ship in state.ships.values() if (ship.side == first) == west]
        flock = [c for c in adrift if (c.side == first) == west]
        state = state.having(*_in_ranks(flock, fleet, 0 if west else feet, -1 if west else 1))
    return state


def _aboard(creature: Creature, ship: Ship) -> Creature:
    """Those of another side are boarders, who hold no post."""
    serves = creature.side == ship.side
    post = creature.post if serves else None
    return replace(creature, company=ship.id if serves else "", post=post, place=muster.UNPLACED)


def _in_ranks(flock: list[Creature], fleet: list[Ship], front: int, back: int) -> list[Creature]:
    if not flock:
        return []
    widest = SQUARE_FEET * max(SQUARES_ACROSS[c.sheet.size] for c in flock)
    flanks = (s.y + layout(s.design).bounds[3] * SQUARE_FEET / 2 + CLEARANCE for s in fleet)
    top, placed = round(max(flanks, default=0)), []
    for number, creature in enumerate(flock):
        rank, file = divmod(number, ABREAST)
        half = SQUARE_FEET * SQUARES_ACROSS[creature.sheet.size] // 2
        x, y = front + back * (half + 2 * widest * rank), top + 2 * widest * file
        placed.append(replace(creature, place=Place("", 0, x, y)))
    return placed
