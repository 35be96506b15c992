"""Where the lines go in the plot of hulls by round."""

import math
from typing import NamedTuple

from combat.rules.reports import ShipReport

WIDTH, HEIGHT, MOST_TICKS = 400, 180, 10


class Curve(NamedTuple):
    ship: ShipReport
    points: list[tuple[float, float]]
    readings: list[int]


class Plot(NamedTuple):
    curves: list[Curve]
    ticks: list[tuple[float, int]]  # x, and the round that has just ended


def plot(ships: list[ShipReport]) -> Plot:
    """Each hull as a share of its whole, so that a skiff and a galleon read alike."""
    plotted = [(ship, ship.figures) for ship in ships if ship.figures and ship.figures.history]
    last = max((figures.history[-1][0] for _, figures in plotted), default=1)

    def point(rounds: int, share: float) -> tuple[float, float]:
        return round(WIDTH * rounds / last, 1), round(HEIGHT * (1 - min(share, 1)), 1)

    curves = [
        Curve(
            ship,
            [point(rounds, hp / figures.most_hp) for rounds, hp in figures.history],
            [hp for _, hp in figures.history],
        )
        for ship, figures in plotted
    ]
    rounds = range(0, last + 1, math.ceil(last / MOST_TICKS))
    return Plot(curves, [(round(WIDTH * number / last, 1), number) for number in rounds])
