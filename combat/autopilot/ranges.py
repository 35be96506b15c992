"""How far off a ship would like to be, by her guns and her temperament."""

from combat.autopilot.watch import Watch
from combat.rules.fighting import powers
from combat.rules.ships import gunnery
from combat.rules.ships.design import Station
from combat.rules.ships.stability import unwrecked
from combat.rules.state import Piece, Ship

GUNS_THAT_COUNT = 3  # few ships have the Gunners to fire more
MARGIN_FEET = 25  # a gun stands some way in from the nearest point of its hull
FAR_AWAY = 100_000
USUAL_MONSTER = 20.0  # damage a round, for one whose sheet is unknown


def mean_shot(gun: Station) -> float:
    return gunnery.weapon_of(gun).damage.roll.average


def punch(piece: Piece, feet: int) -> float:
    """Roughly the damage that a ship or a monster threatens in a round, across a gap."""
    if not isinstance(piece, Ship):
        known = max(map(powers.mean_damage, piece.sheet.powers), default=USUAL_MONSTER)
        return known * piece.sheet.attacks
    shots = []
    for gun in unwrecked(piece, "weapon"):
        normal, farthest = gunnery.ranges(piece, gun, locked=False)
        least = gunnery.weapon_of(gun).min_range
        if not (least and feet <= least) and feet <= farthest:
            shots.append(mean_shot(gun) * (1 if feet + MARGIN_FEET <= normal else 0.5))
    return sum(sorted(shots)[-GUNS_THAT_COUNT:])


def would_ram(watch: Watch) -> bool:
    """A crew rams if the ship is built for it, if it means to board, or if its guns are gone."""
    ship, temperament = watch.ship, watch.temperament
    if temperament == "aggressive":
        return ship.design.hull.ram or not unwrecked(ship, "weapon")
    return temperament == "boarder"


def wanted_gap(watch: Watch, quarry: Piece) -> int:
    ship, temperament = watch.ship, watch.temperament
    if temperament == "fleeing":
        return FAR_AWAY
    if would_ram(watch):
        return 0
    guns = unwrecked(ship, "weapon")
    stands = {gunnery.weapon_of(gun).range - MARGIN_FEET - 10 for gun in guns}
    if not stands:
        return FAR_AWAY
    now = watch.gap(quarry)
    if temperament == "cautious":
        return max(stands | {now}, key=lambda ft: (_edge(ship, quarry, ft), ft))
    return max(max(stands | {now}, key=lambda ft: (punch(ship, ft), -abs(ft - now))), 0)


def _edge(ship: Ship, quarry: Piece, feet: int) -> float:
    """A cautious ship gives up some of her own fire to be out of more of the enemy's."""
    ours = punch(ship, feet)
    return ours - punch(quarry, feet) * 0.9 if ours else -FAR_AWAY
