"""Exact chances of the rolls that the game asks for."""

from functools import lru_cache

import icepool

from combat.rules.rolls import D20

Chances = tuple[tuple[int, float], ...]
Shape = tuple[int, tuple[int, ...]]  # net advantage, and the sides of any bonus dice


def _chances(die: "icepool.Die[int]") -> Chances:
    return tuple((outcome, count / die.denominator()) for outcome, count in die.items())


@lru_cache
def naturals(net: int) -> Chances:
    count = 1 + abs(net)
    return _chances(icepool.d20.highest(count) if net > 0 else icepool.d20.lowest(count))


@lru_cache(maxsize=256)
def sums(dice: tuple[int, ...]) -> Chances:
    return _chances(sum(map(icepool.d, dice), icepool.Die([0])))


@lru_cache(maxsize=4096)
def _reaching(shape: Shape, needed: int, crit: int) -> float:
    net, dice = shape
    return sum(
        chance * more
        for natural, chance in naturals(net)
        for extra, more in sums(dice)
        if (natural > 1 and (natural >= crit or natural + extra >= needed) if crit
            else natural + extra >= needed)
    )  # fmt: skip


def to_meet(d20: D20, dc: int) -> float:
    return 0 if d20.fails else _reaching((d20.net, d20.bonus_dice), dc - d20.flat, 0)


def to_hit(d20: D20, ac: int, crit: int = 20) -> float:
    return _reaching((d20.net, d20.bonus_dice), ac - d20.flat, crit)


def to_show_at_most(d20: D20, face: int) -> float:
    return sum(chance for natural, chance in naturals(d20.net) if natural <= face)


def to_win(acting: D20, resisting: D20) -> float:
    if acting.fails or resisting.fails:
        return 0 if acting.fails else 1
    shapes = (acting.net, acting.bonus_dice), (resisting.net, resisting.bonus_dice)
    return _beating(*shapes, resisting.flat - acting.flat)


@lru_cache(maxsize=4096)
def _beating(acting: Shape, resisting: Shape, lead: int) -> float:
    return sum(
        chance * more * _reaching(acting, natural + extra + lead + 1, 0)
        for natural, chance in naturals(resisting[0])
        for extra, more in sums(resisting[1])
    )


def mean_total(d20: D20) -> float:
    natural = sum(face * chance for face, chance in naturals(d20.net))
    return natural + sum(roll.average for _, roll in d20.bonuses)
