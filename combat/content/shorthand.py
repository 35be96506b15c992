"""Short ways to write the parts of a stock creature's sheet."""

from combat.rules.dice_text import read_damage
from combat.rules.modifiers import Charm
from combat.rules.sheets import Defence, Power, Save, Trait
from combat.rules.terms import DamageType


def melee(
    name: str,
    to_hit: int,
    damage: str,
    reach: int = 5,
    save: Save | None = None,
    charm: Charm | None = None,
) -> Power:
    dealt = read_damage(damage)
    return Power(name, to_hit=to_hit, damage=dealt, reach=reach, save=save, charm=charm)


def ranged(name: str, to_hit: int, damage: str, near: int, far: int) -> Power:
    return Power(name, to_hit=to_hit, damage=read_damage(damage), range=near, long_range=far)


def resists(*types: DamageType) -> tuple[Defence, ...]:
    return tuple(Defence("resistance", kind) for kind in types)


def about(text: str) -> tuple[Trait, ...]:
    return (Trait("Description", text),)


SHRUGS_OFF_STEEL = (
    Defence("resistance", "bludgeoning", nonmagical=True),
    Defence("resistance", "piercing", nonmagical=True),
    Defence("resistance", "slashing", nonmagical=True),
)
