"""The damage that a design's weapons can be expected to do, worked by their default crews."""

from functools import cache

from combat.rules import odds
from combat.rules.rolls import D20
from combat.rules.ships.design import Design, Station
from combat.rules.ships.stations import Weapon
from combat.rules.terms import CREW_BONUS

USUAL_AC = 15


def broadside(design: Design) -> int:
    """The average damage if every weapon hits once."""
    return int(sum(s.weapon.damage.roll.average for s in design.stations if s.weapon))


def range_bands(design: Design) -> list[int]:
    """The distances, in feet, past which the expected damage changes."""
    weapons = {station.weapon for station in design.stations if station.weapon}
    return sorted({feet for w in weapons for feet in (w.min_range, w.range, w.long_range)} - {0})


def expected_damage(design: Design, feet: int, fires: int | None = None) -> float:
    """A round's average against a hull of the usual AC. `fires` is how often Gunners can Fire."""
    shots = [
        (_one_shot(station, station.weapon, feet), _shots_a_round(station, station.weapon))
        for station in design.stations
        if station.weapon and station.crew
    ]
    total, left = 0.0, float(len(shots) if fires is None else fires)
    for damage, rate in sorted(shots, reverse=True):
        taken = min(rate, left)
        total, left = total + damage * taken, left - taken
    return total


def _shots_a_round(station: Station, weapon: Weapon) -> float:
    """Crew load and aim at the start of a turn, and one must have an action left to fire."""
    return 1 / ((weapon.load + weapon.aim) // len(station.crew) + 1)


def _one_shot(station: Station, weapon: Weapon, feet: int) -> float:
    if feet > weapon.long_range or 0 < weapon.min_range >= feet:
        return 0
    hit, crit = _chances(max(CREW_BONUS[grade] for grade in station.crew), feet > weapon.range)
    roll = weapon.damage.roll
    return hit * max(roll.average, 0) + crit * (roll.average - roll.bonus)


@cache
def _chances(crew_bonus: int, long_range: bool) -> tuple[float, float]:
    """Of a hit, and of a critical hit."""
    d20 = D20("Attack", None, edges={"Long range": -1} if long_range else {})
    d20.add("Crew", 2 * crew_bonus)
    return odds.to_hit(d20, USUAL_AC), 1 - odds.to_show_at_most(d20, 19)
