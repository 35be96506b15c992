"""A character's weapons as attacks, and the features that a Gunner adds to a shot."""

import re
from collections.abc import Iterator

from combat.imports.beyond.hero import Hero
from combat.imports.beyond.layout import Dice, Gear, Item
from combat.imports.shapes import as_name
from combat.rules.sheets import Power, Rider
from combat.rules.terms import DAMAGE_TYPES, Ability, Damage, Roll

RANGED = 2  # attackType
CATEGORIES = {1: "simple-weapons", 2: "martial-weapons", 3: "firearms"}
DAMAGE_BONUS, HIT_BONUS, HIT_OVERRIDE, PACT, HEX = 10, 12, 13, 28, 29  # characterValues' typeId


def roll_of(dice: Dice | None, bonus: int = 0) -> Roll:
    dice = dice or Dice()
    return Roll(dice.dice_count, dice.dice_value or 6, dice.fixed_value + bonus)


def damage_of(roll: Roll, kind: str) -> tuple[Damage, ...]:
    """Nothing, if the type isn't one of 5e's."""
    return tuple(Damage(roll, known) for known in DAMAGE_TYPES if known == kind.lower())


def attacks(hero: Hero) -> list[Power]:
    """One for each kind of weapon carried, those in hand first, and then bare hands."""
    carried = sorted(hero.export.inventory, key=lambda item: not item.equipped)
    powers: dict[str, Power] = {}
    for item in carried:
        gear = item.definition
        if (gear.damage or gear.fixed_damage) and gear.name not in powers:
            powers[gear.name] = _attack(hero, item)
    return [*powers.values(), _unarmed(hero)]


def riders(hero: Hero) -> Iterator[Rider]:
    if rogue := hero.level_in("Rogue"):
        yield Rider("Sneak Attack", damage=Roll((rogue + 1) // 2, 6), once_a_turn=True)
    if archery := hero.total("ranged-weapon-attacks"):
        yield Rider("Archery", to_hit=archery)


def _attack(hero: Hero, item: Item) -> Power:
    gear, granted = item.definition, hero.granted_by(item)
    traits = {trait.name.lower() for trait in gear.properties}
    ranged = gear.attack_type == RANGED
    choices: list[Ability] = ["dex" if ranged else "str"]
    if "finesse" in traits or (gear.is_monk_weapon and hero.level_in("Monk")):
        choices += ["str", "dex"]
    if hero.customised(HEX, item):
        choices.append("cha")
    magic = sum(m.value for m in granted if (m.type, m.sub_type) == ("bonus", "magic"))
    bonus = max(map(hero.bonus, choices)) + magic
    to_hit = (
        bonus + hero.proficiency * _is_trained(hero, gear) + sum(hero.customised(HIT_BONUS, item))
    )
    to_hit += hero.total("weapon-attacks", f"{'ranged' if ranged else 'melee'}-weapon-attacks")
    bonus += gear.fixed_damage + sum(hero.customised(DAMAGE_BONUS, item))
    damage = damage_of(roll_of(gear.damage, bonus), gear.damage_type)
    extras = [extra for extra in granted if extra.type == "damage"]
    for extra in extras:
        if not extra.restriction:
            damage += damage_of(roll_of(extra.dice or extra.die, extra.value), extra.sub_type)
    if len(damage) <= len(extras):
        hero.warnings.append(f"{as_name(gear.name)} has damage that is left to the player.")
    far = ranged or "thrown" in traits
    return Power(
        as_name(gear.name),
        to_hit=(hero.customised(HIT_OVERRIDE, item) or [to_hit])[0],
        reach=0 if ranged else 10 if "reach" in traits else 5,
        range=gear.range * far,
        long_range=gear.long_range * far,
        damage=damage,
        magical=gear.magic or bool(hero.customised(PACT, item)),
    )


def _is_trained(hero: Hero, gear: Gear) -> bool:
    own = re.sub(r"[^a-z]+", "-", (gear.type or gear.name).lower())
    return any(
        hero.all("proficiency", name) for name in (own, CATEGORIES.get(gear.category_id, own))
    )


def _unarmed(hero: Hero) -> Power:
    features = (feature for taken in hero.export.classes for feature in taken.class_features)
    scale = next((f.level_scale for f in features if f.definition.name == "Martial Arts"), None)
    bonus = max(hero.bonus("str"), hero.bonus("dex")) if scale else hero.bonus("str")
    roll = roll_of(scale.dice, bonus) if scale else Roll(bonus=max(1 + bonus, 0))
    damage = (Damage(roll, "bludgeoning"),)
    return Power("Unarmed strike", to_hit=bonus + hero.proficiency, reach=5, damage=damage)
