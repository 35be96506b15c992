"""Finding each officer and hand a square of their own beside their station."""

from collections.abc import Iterable
from functools import lru_cache

from combat.rules.geometry.decks import Layout, layout
from combat.rules.geometry.grid import sides_of
from combat.rules.ships.design import Design, Spot, Station


def hands(station: Station) -> int:
    """How many must stand beside it. A Gunner can command from anywhere, and Fins have nobody."""
    return len(station.crew) + (station.kind not in ("weapon", "fins"))


class Quarters:
    """Who stands where. Neighbouring stations share squares, so a newcomer may shift others."""

    def __init__(self) -> None:
        self.taken: dict[Spot, str] = {}
        self.closed: set[Spot] = set()
        self.choices: dict[str, list[Spot]] = {}

    def copy(self) -> "Quarters":
        twin = Quarters()
        twin.taken, twin.closed, twin.choices = {**self.taken}, {*self.closed}, {**self.choices}
        return twin

    def man(self, station: Station, choices: list[Spot]) -> bool:
        """Stand as many of a station's people as will fit, and say whether all did."""
        self.choices[station.id] = choices
        return all(self._seat(station.id, set()) for _ in range(hands(station)))

    def close(self, spots: Iterable[Spot]) -> bool:
        """Build on these spots, and say whether those who stood there found others."""
        self.closed.update(spots)
        shifted = [self.taken.pop(spot) for spot in sorted(self.closed & self.taken.keys())]
        return all(self._seat(station, set()) for station in shifted)

    def _seat(self, station: str, asked: set[str]) -> bool:
        asked.add(station)
        choices = [spot for spot in self.choices[station] if spot not in self.closed]
        for spot in sorted(choices, key=self.taken.__contains__):
            holder = self.taken.get(spot)
            if holder is None or (holder not in asked and self._seat(holder, asked)):
                self.taken[spot] = station
                return True
        return False


@lru_cache(maxsize=64)
def quarters(design: Design) -> dict[str, tuple[Spot, ...]]:
    """Where each station's people start, by its id: the best spot, for the officer, comes first."""
    plan, muster = layout(design), Quarters()
    awkward = _awkward(plan)
    for station in design.stations:
        muster.man(station, _best_first(plan, station, awkward))
    return {
        station: tuple(spot for spot in choices if muster.taken.get(spot) == station)
        for station, choices in muster.choices.items()
    }


def _awkward(plan: Layout) -> set[Spot]:
    """Stairs, crates and doorways, where someone standing is in the way."""
    return {
        (level, x, y)
        for level, drawn in enumerate(deck.structure for deck in plan.decks)
        for x, y in drawn.stairs.union(drawn.clutter, *map(sides_of, drawn.doors))
    }


def _best_first(plan: Layout, station: Station, awkward: set[Spot]) -> list[Spot]:
    """Squarely beside the station before its corners, and behind it before in front."""
    x, y, side, _ = station.box
    ahead_x, ahead_y = ((1, 0), (0, 1), (-1, 0), (0, -1))[station.facing]

    def rank(spot: Spot) -> tuple[bool, int, int, Spot]:
        dx, dy = 2 * (spot[1] - x) + 1 - side, 2 * (spot[2] - y) + 1 - side
        return spot in awkward, dx * dx + dy * dy, dx * ahead_x + dy * ahead_y, spot

    return sorted(plan.beside(station), key=rank)
