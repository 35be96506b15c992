"""The chance that dice add up to a total, however many there are.

Listing the totals of 200d1000 takes minutes. Their chances are also a Fourier series, whose terms
die away the sooner the more dice there are: about 1,500 at worst give ten decimal places.
"""

from functools import lru_cache
from math import pi, prod, sin

Pool = tuple[tuple[int, int], ...]  # the sides of each kind of die, and how many are rolled

PLACES = 10
NEGLIGIBLE = 10 ** -(PLACES + 1)


def at_least(pool: Pool, total: int) -> float:
    least, most = sum(count for _, count in pool), sum(sides * count for sides, count in pool)
    if not least < total <= most:
        return float(total <= least)
    period = (most - least + 1) | 1  # odd, so that the terms pair off
    width = 2 * total - 1 - least - most  # twice the way from the mean to just under the total
    waves = sum(weight * sin(angle * width) for angle, weight in _terms(pool, period))
    return min(1.0, max(0.0, round(0.5 - (width / 2 + waves) / period, PLACES)))


@lru_cache(maxsize=64)
def _terms(pool: Pool, period: int) -> list[tuple[float, float]]:
    """Each term's angle, and its weight: the pool's characteristic function, over a sine."""
    terms = []
    for step in range(1, period // 2 + 1):
        angle = pi * step / period
        sine = sin(angle)
        bound = prod(min(1, 1 / (sides * sine)) ** count for sides, count in pool)
        if bound < NEGLIGIBLE:  # and so are all that follow
            break
        wave = prod((sin(sides * angle) / (sides * sine)) ** count for sides, count in pool)
        terms.append((angle, wave / sine))
    return terms
