"""Where the lines go in the plot of hulls by round."""

import math
from typing import NamedTuple

from combat.rules.state import Ship
from combat.rules.summary import hull_history

WIDTH, HEIGHT, MOST_TICKS = 400, 180, 10


class Curve(NamedTuple):
    ship: Ship
    points: list[tuple[float, float]]
    readings: list[int]


class Plot(NamedTuple):
    curves: list[Curve]
    ticks: list[tuple[float, int]]  # x, and the round that has just ended


def plot(ships: list[Ship]) -> Plot:
    """Each hull as a share of its whole, so that a skiff and a galleon read alike."""
    histories = [(ship, history) for ship in ships if (history := hull_history(ship))]
    last = max((history[-1][0] for _, history in histories), default=1)

    def point(ship: Ship, rounds: int, hp: int) -> tuple[float, float]:
        share = min(hp / ship.design.hull.hp, 1)
        return round(WIDTH * rounds / last, 1), round(HEIGHT * (1 - share), 1)

    curves = [
        Curve(ship, [point(ship, *reading) for reading in history], [hp for _, hp in history])
        for ship, history in histories
    ]
    rounds = range(0, last + 1, math.ceil(last / MOST_TICKS))
    return Plot(curves, [(round(WIDTH * number / last, 1), number) for number in rounds])
