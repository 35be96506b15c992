"""Fitting out a bare hull, so that a few numbers make a ship that can sail."""

from collections.abc import Iterator, Sequence
from itertools import product

from msgspec.structs import replace

from combat.rules.building import figures
from combat.rules.building.hulls import generate_hull as generate_hull
from combat.rules.building.hulls import with_deck_house, with_masts, with_stairs
from combat.rules.building.limits import MOST_STATIONS
from combat.rules.building.mounts import commission
from combat.rules.building.placing import Order, Yard, point_on
from combat.rules.geometry.decks import layout
from combat.rules.geometry.space import Point
from combat.rules.ships.design import Design
from combat.rules.ships.stations import Kind, Weapon
from combat.rules.state import MOST_CREATURES

# Where each belongs: its share of the way from stern to bow, and from port to starboard.
BERTHS: dict[Kind, Point] = {
    "helm": (0.2, 0.5),
    "core": (0.38, 0.5),
    "wheel": (0.08, 0.35),
    "spellglass": (0.08, 0.65),
    "fins": (0.3, 0),
}
CORNERS: tuple[Point, ...] = ((0, 0), (0.5, 1), (1, 0.5))
SMALL_HULL = 60  # squares; a larger one gains too little from more tries to be worth their time


def outfit(design: Design, weapons: Sequence[Weapon] = ()) -> Design:
    """Replace a design's stations with the standard ones and these weapons, crewed.

    It adds stairs where they are lacking, and masts and a deck-house to a bare deck. Whatever the
    hull has no room for is left out, from deckhands to Helm. It gains mounts if it needs them.
    """
    bare = replace(design, decks=with_stairs(design.decks), stations=())
    top = bare.decks[0]
    plain = top.above and not (top.art or top.walls or top.doors or top.slits)
    yards = []
    for yard in _ways(bare, plain, weapons):
        yards.append(yard)
        if len(yard.stations) == len(BERTHS) + len(weapons) and _is_manned(yard):
            break
    else:
        yard = max(yards, key=_merit)

    decks = yard.design.decks
    if plain and not layout(bare).decks[0].solid:
        busy = yard.muster.closed | yard.muster.taken.keys()
        decks = with_masts(decks[0], {(x, y) for level, x, y in busy if not level}), *decks[1:]
    fitted = replace(bare, decks=decks, stations=commission(decks, yard.stations))
    spare = min(layout(fitted).standing_room, MOST_CREATURES) - len(yard.muster.taken) - 1
    fitted = replace(fitted, deckhands=max(min(fitted.deckhands, spare), 0))
    if figures.cargo(fitted).left < 0:
        mounts = sum(station.kind == "weapon" for station in fitted.stations)
        return replace(fitted, hull=replace(fitted.hull, mounts=mounts))
    return fitted


def _ways(bare: Design, plain: bool, weapons: Sequence[Weapon]) -> Iterator[Yard]:
    """The handsomest layouts first, and then ones that pack a small hull tighter."""
    fittings: list[Order] = [(kind, None, at) for kind, at in BERTHS.items()]
    orders = [*fittings, *_gun_orders(weapons)][:MOST_STATIONS]
    if plain and all(deck.above for deck in bare.decks):
        housed = with_deck_house(bare.decks[0], point_on(bare, (0.29, 0.5)))
        yield Yard(replace(bare, decks=(housed, *bare.decks[1:])), orders)
    yield Yard(bare, orders)
    if layout(bare).standing_room <= SMALL_HULL:
        for helm, core, guns in product(CORNERS, repeat=3):
            large: list[Order] = [("helm", None, helm), ("core", None, core)]
            large += [("weapon", weapon, guns) for weapon in weapons]
            yield Yard(bare, [*large, *fittings[2:]], crews_last=True)


def _is_manned(yard: Yard) -> bool:
    return all(station.crew or not station.fitting.crew for station in yard.stations)


def _merit(yard: Yard) -> tuple[int, ...]:
    """She must fly, then steer and shoot, and then have as much else as she can."""
    kinds = {station.kind for station in yard.stations if station.crew or not station.fitting.crew}
    flies, fights = len(kinds & {"helm", "core"}), len(kinds & {"wheel", "weapon"})
    return flies, fights, len(kinds), len(yard.stations), len(yard.muster.taken)


def _gun_orders(weapons: Sequence[Weapon]) -> list[Order]:
    """Pairs of a kind go along the rails, and those left over on the keel, from the bow."""
    kinds = list(dict.fromkeys(weapons))
    odd = [weapon for weapon in kinds if weapons.count(weapon) % 2]
    pairs = [weapon for weapon in kinds for _ in range(weapons.count(weapon) // 2)]
    orders: list[Order] = [("weapon", w, (0.88 - 0.12 * n, 0.5)) for n, w in enumerate(odd)]
    for number, weapon in enumerate(pairs):
        along = 0.75 - 0.45 * (number + 0.5) / len(pairs)
        orders += [("weapon", weapon, (along, rail)) for rail in (0, 1)]
    return orders
