"""The least that the rest of a walk could take, which steers the search for a path."""

from combat.rules.geometry.decks import layout
from combat.rules.ships.design import Design, Spot

# Among paths of equal cost, prefer the shortest to the eye.
STRAIGHT_LOOK, DIAGONAL_LOOK = 10, 14
MAX_STAIRS = 16  # with more on one deck, trying each costs more than it saves

Waypoint = tuple[int, int, int, int]  # x and y; then the squares and the look from there on


class Estimate:
    """As if nothing were in the way, but that decks must be changed at their stairs."""

    def __init__(self, design: Design, goal: Spot, size: int, alternating: bool) -> None:
        self._odd = int(alternating)
        level, x, y = goal
        stairs = [deck.structure.stairs for deck in layout(design).decks]
        self._waypoints: list[list[Waypoint]] = [
            [(x, y, abs(n - level), 0)] for n in range(len(stairs))
        ]
        if max(map(len, stairs)) * size * size > MAX_STAIRS:
            return
        for n in sorted(range(len(stairs)), key=lambda n: abs(n - level))[1:]:
            nearer = n + 1 if n < level else n - 1
            landings = [
                (nearer, x - dx, y - dy)
                for x, y in stairs[n] & stairs[nearer]
                for dx in range(size)
                for dy in range(size)
            ]
            rests = [(spot, self.rest(spot, 0)) for spot in landings]
            self._waypoints[n] = [(*at[1:], rest[0] + 1, rest[1]) for at, rest in rests if rest]

    def rest(self, spot: Spot, parity: int) -> tuple[int, int] | None:
        """In squares, and to the eye. None if no stairs lead there."""
        level, x, y = spot
        best = None
        for far_x, far_y, squares, look in self._waypoints[level]:
            across, along = abs(far_x - x), abs(far_y - y)
            if across > along:
                across, along = along, across
            rest = (
                squares + along + self._odd * (across + parity) // 2,
                look + DIAGONAL_LOOK * across + STRAIGHT_LOOK * (along - across),
            )
            if best is None or rest < best:
                best = rest
        return best
