"""Each hull's share of its hit points, round by round, as the points of an SVG."""

from collections.abc import Iterable
from typing import NamedTuple

from combat.autopilot.forecast import HullOutlook, Outlook

LEFT, TOP, WIDTH, HEIGHT = 44, 10, 400, 190
MOST_TICKS = 11


class Track(NamedTuple):
    hull: HullOutlook
    mean: str
    band: str


class Plot(NamedTuple):
    tracks: list[Track]
    rounds: list[tuple[int, float]]  # ticks, and where they are
    shares: list[tuple[int, float]]
    box: tuple[int, int, int, int] = LEFT, TOP, LEFT + WIDTH, TOP + HEIGHT


def plot(found: Outlook) -> Plot:
    last = found.rounds[-1]

    def x(number: int) -> float:
        return round(LEFT + WIDTH * number / last, 1)

    def y(share: float) -> float:
        return round(TOP + HEIGHT * (1 - share), 1)

    def points(hull: HullOutlook, which: int) -> list[str]:
        return [f"{x(n)},{y(hp[which] / hull.most)}" for n, hp in enumerate(hull.by_round)]

    def joined(*lines: Iterable[str]) -> str:
        return " ".join(point for line in lines for point in line)

    return Plot(
        [
            Track(hull, joined(points(hull, 1)), joined(points(hull, 0), reversed(points(hull, 2))))
            for hull in found.hulls
        ],
        [(n, x(n)) for n in range(0, last + 1, last // MOST_TICKS + 1)],
        [(percent, y(percent / 100)) for percent in range(0, 101, 25)],
    )
