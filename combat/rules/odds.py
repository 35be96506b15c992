"""Exact chances of the rolls that the game asks for."""

from collections import Counter, defaultdict
from functools import lru_cache

import icepool

from combat.rules.dice_sums import Pool, at_least
from combat.rules.rolls import D20

Chances = tuple[tuple[int, float], ...]


@lru_cache
def naturals(net: int) -> Chances:
    count = 1 + abs(net)
    die = icepool.d20.highest(count) if net > 0 else icepool.d20.lowest(count)
    return tuple((face, ways / die.denominator()) for face, ways in die.items())


def _pool(*rolls: D20) -> Pool:
    """Their bonus dice."""
    counts = Counter[int]()
    for d20 in rolls:
        for _, roll in d20.bonuses:
            if roll.count:
                counts[roll.sides] += roll.count
    return tuple(sorted(counts.items()))


@lru_cache(maxsize=4096)
def _reaching(net: int, pool: Pool, needed: int, crit: int) -> float:
    """With `crit`, it is an attack: that die or more hits, and a 1 misses."""
    return sum(
        chance * (1 if 0 < crit <= natural else at_least(pool, needed - natural))
        for natural, chance in naturals(net)
        if natural > 1 or not crit
    )


def to_meet(d20: D20, dc: int) -> float:
    return 0 if d20.fails else _reaching(d20.net, _pool(d20), dc - d20.flat, 0)


def to_hit(d20: D20, ac: int, crit: int = 20) -> float:
    return _reaching(d20.net, _pool(d20), ac - d20.flat, crit)


def to_show_at_most(d20: D20, face: int) -> float:
    return sum(chance for natural, chance in naturals(d20.net) if natural <= face)


def to_win(acting: D20, resisting: D20) -> float:
    if acting.fails or resisting.fails:
        return 0 if acting.fails else 1
    # Taking away a d6 is the same as adding one and taking away 7, so all the dice make one pool.
    turned = sum(count * (sides + 1) for sides, count in _pool(resisting))
    needed = resisting.flat - acting.flat + turned + 1
    return _beating(acting.net, resisting.net, _pool(acting, resisting), needed)


@lru_cache(maxsize=4096)
def _beating(acting: int, resisting: int, pool: Pool, needed: int) -> float:
    leads = defaultdict[int, float](float)
    for ours, chance in naturals(acting):
        for theirs, other in naturals(resisting):
            leads[ours - theirs] += chance * other
    return sum(chance * at_least(pool, needed - lead) for lead, chance in leads.items())


def mean_total(d20: D20) -> float:
    natural = sum(face * chance for face, chance in naturals(d20.net))
    return natural + sum(roll.average for _, roll in d20.bonuses)
