"""Fitting out a bare hull, so that a few numbers make a ship that can sail."""

from collections.abc import Iterator, Sequence
from math import dist

from msgspec.structs import replace

from combat.rules.building import figures
from combat.rules.building.hulls import generate_hull as generate_hull
from combat.rules.building.hulls import with_deck_house, with_masts, with_stairs
from combat.rules.building.limits import MOST_STATIONS
from combat.rules.building.mounts import commission
from combat.rules.geometry.decks import layout
from combat.rules.geometry.grid import edges_within, squares_of
from combat.rules.geometry.joins import cut_off
from combat.rules.geometry.space import Point
from combat.rules.ships.design import FLOOR, Design, Spot, Station
from combat.rules.ships.quarters import Quarters, hands
from combat.rules.ships.stations import FITTINGS, SQUARES_A_SIDE, Kind, Weapon
from combat.rules.state import MOST_CREATURES

# Where each belongs: its share of the way from stern to bow, and from port to starboard.
BERTHS: dict[Kind, Point] = {
    "helm": (0.2, 0.5),
    "core": (0.38, 0.5),
    "wheel": (0.08, 0.35),
    "spellglass": (0.08, 0.65),
    "fins": (0.3, 0),
}

Order = tuple[Kind, Weapon | None, Point]


def outfit(design: Design, weapons: Sequence[Weapon] = ()) -> Design:
    """Replace a design's stations with the standard ones and these weapons, crewed.

    It adds stairs where they are lacking, and masts and a deck-house to a bare deck. Whatever the
    hull has no room for is left out, from deckhands to Helm. It gains mounts if it needs them.
    """
    bare = replace(design, decks=with_stairs(design.decks), stations=())
    top = bare.decks[0]
    plain = top.above and not (top.art or top.walls or top.doors or top.slits)
    orders = [*((kind, None, at) for kind, at in BERTHS.items()), *_gun_orders(weapons)]
    ways = [bare]
    if plain and all(deck.above for deck in bare.decks):
        housed = with_deck_house(top, _point(bare, (0.29, 0.5)))
        ways.insert(0, replace(bare, decks=(housed, *bare.decks[1:])))
    yard = max((Yard(way, orders[:MOST_STATIONS]) for way in ways), key=lambda y: len(y.stations))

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


class Yard:
    """Places stations one by one, each as near to where it belongs as leaves room for everyone."""

    def __init__(self, design: Design, orders: list[Order]) -> None:
        self.design, self.plan = design, layout(design)
        self.muster = Quarters()
        self.stations: list[Station] = []
        drawn = [deck.structure for deck in self.plan.decks]
        strays = cut_off(drawn, lambda deck: deck.walks)
        self.floors = [d.marked(FLOOR) - lost for d, lost in zip(drawn, strays, strict=True)]
        self.strays = strays
        self.no_room: set[tuple[Kind, int]] = set()  # for a kind of station with so many crew
        for kind, weapon, share in orders:
            full = (weapon or FITTINGS[kind]).crew
            for crew in dict.fromkeys((full, min(full, 1), 0)):
                blank = Station(f"s{len(self.stations)}" if weapon else kind, kind, 0, 0, 0, weapon)
                if self._place(replace(blank, crew=("standard",) * crew), _point(design, share)):
                    break

    def _place(self, blank: Station, near: Point) -> bool:
        need = blank.kind, len(blank.crew)
        if need in self.no_room or len(self.muster.taken) + hands(blank) >= MOST_CREATURES:
            return False
        for station in self._sites(blank, near):
            beside = self.plan.beside(station)
            choices = sorted(at for at in beside if at[1:] not in self.strays[station.deck])
            muster = self.muster.copy()
            if (
                muster.close(_spots(station))
                and muster.man(station, choices)
                # One square is left over, for the Gunner.
                and len(muster.taken) + len(muster.closed) < self.plan.standing_room
                and all(not muster.closed.issuperset(each) for each in muster.choices.values())
            ):
                self.muster = muster
                self.stations.append(station)
                return True
        self.no_room.add(need)
        return False

    def _sites(self, blank: Station, near: Point) -> Iterator[Station]:
        """Where it would fit, best first: Helm and Core under cover, and the rest in the open."""
        side, wants_cover = SQUARES_A_SIDE[blank.kind], blank.kind in ("helm", "core")
        # Fins hang to port of the square that they are rooted on.
        dx, dy = (1 - side, -side) if blank.kind == "fins" else (0, 0)
        corner = near if blank.kind == "fins" else (near[0] - side / 2, near[1] - side / 2)
        for covered in (wants_cover, not wants_cover):
            for level, floor in enumerate(self.floors):
                drawn = self.plan.decks[level].structure
                indoors = floor & frozenset().union(*drawn.rooms)
                squares = indoors if covered else floor - indoors
                for _, x, y in sorted((dist(at, corner), *at) for at in squares):
                    station = replace(blank, deck=level, x=x + dx, y=y + dy)
                    if blank.kind == "fins" or (
                        floor.issuperset(squares_of(station.box))
                        and self.muster.closed.isdisjoint(_spots(station))
                        and drawn.barriers.isdisjoint(edges_within(station.box))
                    ):
                        yield station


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


def _point(design: Design, share: Point) -> Point:
    x, y, length, width = layout(design).bounds
    return x + length * share[0], y + width * share[1]


def _spots(station: Station) -> list[Spot]:
    filled = [] if station.kind == "fins" else squares_of(station.box)
    return [(station.deck, x, y) for x, y in filled]
