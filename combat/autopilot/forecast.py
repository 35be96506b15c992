"""What many trials of one fight add up to."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean

from combat.autopilot.trial import MOST_ROUNDS, Result
from combat.rules.state import HULL, Battle, Ship
from combat.rules.terms import Record

CONFIDENCE, USUAL_RUNS = 0.95, 200
WHAT_COUNTS = (
    "A side wins when it is the only one left fighting. A ship is out once her hull is wrecked, "
    "she has jammed away or all her company are down; a monster, once it is down. A fight still "
    f"open after {MOST_ROUNDS} rounds is a draw, and so is one that leaves nobody standing."
)


class Share(Record, frozen=True):
    """How often something happened, and the interval that its true chance should lie in."""

    chance: float
    low: float
    high: float


class SideOutlook(Record, frozen=True):
    name: str
    wins: Share
    damage: float  # to its hulls
    deaths: float
    officers_down: float


class HullOutlook(Record, frozen=True):
    name: str
    side: int  # which of the forecast's
    most: int
    by_round: tuple[tuple[int, float, int], ...]  # HP: a bad fight's, the mean, a good fight's


class Outlook(Record, frozen=True):
    runs: int
    sides: tuple[SideOutlook, ...]
    draws: Share
    rounds: tuple[int, float, int]  # a short fight's, the mean, a long fight's
    hulls: tuple[HullOutlook, ...]


def share(count: int, runs: int) -> Share:
    """With Wilson's score interval, which stays honest near 0% and 100%."""
    z, chance = NormalDist().inv_cdf((1 + CONFIDENCE) / 2), count / runs
    middle = (count + z * z / 2) / (runs + z * z)
    half = z * math.sqrt(count * (1 - chance) + z * z / 4) / (runs + z * z)
    return Share(chance, max(0.0, middle - half), min(1.0, middle + half))


def spread(values: Sequence[int]) -> tuple[int, float, int]:
    """The mean, between the values that a tenth of the rest fall below and above."""
    ranked, tenth = sorted(values), len(values) // 10
    return ranked[tenth], fmean(ranked), ranked[-1 - tenth]


def outlook(state: Battle, results: Sequence[Result]) -> Outlook:
    present = {piece.side for piece in state.ships.values()}
    present |= {creature.side for creature in state.creatures.values()}
    sides = [key for key in state.sides if key in present]
    rounds = spread([result.rounds for result in results])
    return Outlook(
        len(results),
        tuple(_of_side(state, side, results) for side in sides),
        share(sum(not result.winner for result in results), len(results)),
        rounds,
        tuple(
            _of_hull(ship, sides.index(ship.side), results, rounds[-1])
            for ship in state.ships.values()
        ),
    )


def _of_side(state: Battle, side: str, results: Sequence[Result]) -> SideOutlook:
    ships = [ship for ship in state.ships.values() if ship.side == side]
    return SideOutlook(
        state.sides[side].name,
        share(sum(result.winner == side for result in results), len(results)),
        fmean(sum(s.parts[HULL].hp - r.hulls[s.id][-1] for s in ships) for r in results),
        fmean(result.deaths[side] for result in results),
        fmean(result.officers_down[side] for result in results),
    )


def _of_hull(ship: Ship, side: int, results: Sequence[Result], rounds: int) -> HullOutlook:
    """A fight that is over counts as it ended."""
    tracks = [result.hulls[ship.id] for result in results]
    by_round = (spread([t[min(n, len(t) - 1)] for t in tracks]) for n in range(rounds + 1))
    return HullOutlook(ship.name, side, ship.design.hull.hp, tuple(by_round))
