"""Finding places on a hull for a list of stations, with room for the people who work them."""

from collections.abc import Iterator
from math import dist

from msgspec.structs import replace

from combat.rules.geometry.decks import layout
from combat.rules.geometry.grid import edges_within, squares_of
from combat.rules.geometry.joins import cut_off
from combat.rules.geometry.space import Point
from combat.rules.ships.design import FLOOR, Design, Spot, Station
from combat.rules.ships.quarters import Quarters, hands
from combat.rules.ships.stations import FITTINGS, SQUARES_A_SIDE, Kind, Weapon
from combat.rules.state import MOST_CREATURES

# What to place, and its share of the way from stern to bow, and from port to starboard.
Order = tuple[Kind, Weapon | None, Point]


class Yard:
    """Places stations one by one, each as near to where it belongs as leaves room for everyone.

    With `crews_last`, each is placed with one hand, and the rest get whatever room is left.
    """

    def __init__(self, design: Design, orders: list[Order], crews_last: bool = False) -> None:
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
            for crew in dict.fromkeys((min(full, 1) if crews_last else full, min(full, 1), 0)):
                blank = Station(f"s{len(self.stations)}" if weapon else kind, kind, 0, 0, 0, weapon)
                if self._place(replace(blank, crew=("standard",) * crew), point_on(design, share)):
                    break
        if crews_last:
            self._fill_crews()

    def _fill_crews(self) -> None:
        for number, station in sorted(enumerate(self.stations), key=lambda s: not s[1].weapon):
            for crew in range(len(station.crew) + 1, station.fitting.crew + 1):
                muster = self.muster.copy()
                muster.taken = {at: who for at, who in muster.taken.items() if who != station.id}
                fuller = replace(station, crew=("standard",) * crew)
                if muster.man(fuller, muster.choices[station.id]) and self._has_spare(muster):
                    self.muster, self.stations[number] = muster, fuller

    def _has_spare(self, muster: Quarters) -> bool:
        """One square is left over, for the Gunner."""
        return len(muster.taken) + len(muster.closed) < self.plan.standing_room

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
                and self._has_spare(muster)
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


def point_on(design: Design, share: Point) -> Point:
    x, y, length, width = layout(design).bounds
    return x + length * share[0], y + width * share[1]


def _spots(station: Station) -> list[Spot]:
    filled = [] if station.kind == "fins" else squares_of(station.box)
    return [(station.deck, x, y) for x, y in filled]
