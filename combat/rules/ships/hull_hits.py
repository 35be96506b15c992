"""The d100 table of what else a hit on the hull strikes."""

from bisect import bisect_left
from typing import Literal

from combat.rules import targets
from combat.rules.log import GM_ONLY, Die
from combat.rules.play import Play
from combat.rules.ships.stability import unwrecked
from combat.rules.state import HULL, Battle, Ship
from combat.rules.targets import Target

Column = Literal["core", "helm", "wheel", "weapon", "crew", "nothing"]

COLUMNS: tuple[Column, ...] = ("core", "helm", "wheel", "weapon", "crew", "nothing")
# The highest d100 of each column but the last, for each row.
TABLE = {
    "over 75%": (0, 5, 15, 20, 25),
    "over 50%": (0, 15, 30, 40, 50),
    "over 25%": (5, 25, 45, 60, 75),
    "over 0": (10, 30, 55, 75, 95),
    "0": (15, 35, 60, 80, 100),
}
INSTEAD: dict[Column, Column] = {
    "core": "crew",
    "helm": "crew",
    "wheel": "helm",
    "weapon": "crew",
    "crew": "nothing",
}


def column(hp: int, most: int, d100: int) -> Column:
    quarters_lost = sum(4 * hp <= quarters * most for quarters in (3, 2, 1, 0))
    return COLUMNS[bisect_left(list(TABLE.values())[quarters_lost], d100)]


def struck(play: Play, ship: Ship) -> tuple[Die, Target | None]:
    """Roll for a hull that has just been hit."""
    [d100] = play.roll((100,)).faces
    found = _candidates(play.state, ship, column(ship.parts[HULL].hp, ship.design.hull.hp, d100))
    if len(found) < 2:
        return Die(100, d100), next(iter(found), None)
    [face] = play.roll((len(found),)).faces
    # The die's size would tell how many are aboard.
    play.log.row("Picked by", note=f"d{len(found)}", dice=(Die(len(found), face),), sides=GM_ONLY)
    return Die(100, d100), found[face - 1]


def _candidates(state: Battle, ship: Ship, result: Column) -> list[Target]:
    if result == "nothing":
        return []
    if result == "crew":
        found = [targets.of(state, creature) for creature in state.aboard(ship)]
    else:
        found = [Target(ship, ship, station) for station in unwrecked(ship, result)]
        found = [target for target in found if result != "weapon" or not target.above]
    return found or _candidates(state, ship, INSTEAD[result])
