"""A character's spells. Those that are one attack, one save or one healing roll become powers."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from combat.imports.bestiary.phrases import plain, with_provisos
from combat.imports.beyond.figures import casters
from combat.imports.beyond.hero import Hero, ability_of
from combat.imports.beyond.layout import Class, Magic, Modifier, Spell
from combat.imports.beyond.weapons import damage_of, roll_of
from combat.imports.shapes import as_name
from combat.rules.sheets import Area, AreaShape, Power, Save, Takes
from combat.rules.terms import Ability, Roll

TAKES: dict[int, Takes] = {1: "action", 3: "bonus action", 4: "reaction"}  # by activationType
SHAPES: dict[str | int, AreaShape] = {
    "Sphere": "sphere", "Cylinder": "sphere", "Emanation": "sphere",
    "Cone": "cone", "Line": "line", "Cube": "cube", "Square": "cube",
}  # fmt: skip
MELEE = 1  # attackType
HALF = re.compile(r"half (?:as much|the|damage)")
SEVERAL = re.compile(r"\b(?:beams|rays|darts)\b")


def casting_ability(hero: Hero, taken: Class | None = None) -> Ability | None:
    for caster in [taken] if taken else casters(hero):
        if (
            stat := caster.definition.spell_casting_ability_id
            or caster.subclass_definition.spell_casting_ability_id
        ):
            return ability_of(stat)
    return None


def known(hero: Hero) -> Iterator[tuple[Spell, Ability | None]]:
    classes = {taken.id: taken for taken in hero.export.classes}
    books = [
        (book.spells, classes.get(book.character_class_id)) for book in hero.export.class_spells
    ]
    books += [(spells, None) for source, spells in hero.export.spells.items() if source != "item"]
    for spells, taken in books:
        for spell in spells:
            own = spell.spell_casting_ability_id
            yield spell, ability_of(own) if own else casting_ability(hero, taken)


def spell_power(hero: Hero, spell: Spell, ability: Ability | None) -> Power | None:
    magic = spell.definition
    heals = [m for m in magic.modifiers if (m.type, m.sub_type) == ("bonus", "hit-points")]
    rolled = [m for m in magic.modifiers if m.type == "damage"] or heals
    takes = TAKES.get(magic.activation.activation_type)
    if len(rolled) != 1 or not takes or not ability or magic.as_part_of_weapon_attack:
        return None
    (effect,) = rolled
    roll = _roll(hero, magic, effect, hero.bonus(ability) * effect.use_primary_stat)
    power = _aimed(
        Power(as_name(magic.name), takes, magical=True, text=effect.restriction[:200]), magic
    )
    power = replace(power, slot=magic.level * spell.uses_spell_slot)
    if effect.type != "damage":
        return replace(power, healing=roll) if roll.count else None
    power = replace(power, damage=damage_of(roll, effect.sub_type))
    bonus = hero.proficiency + hero.bonus(ability)
    if not power.damage or magic.requires_attack_roll == bool(magic.save_dc_ability_id):
        return None
    if magic.requires_attack_roll:
        if SEVERAL.search(f"{magic.description} {effect.restriction}".lower()):
            hero.warnings.append(f"{power.name} rolls one beam or ray at a time.")
        return replace(power, to_hit=bonus + hero.total("spell-attacks"))
    if not magic.description and magic.level:
        hero.warnings.append(f"The file doesn’t say if a save halves {power.name}, so none does.")
    dc = 8 + bonus + hero.total("spell-save-dc")
    half = bool(HALF.search(magic.description.lower()))
    return replace(power, save=Save(ability_of(magic.save_dc_ability_id), dc, half))


def _roll(hero: Hero, magic: Magic, effect: Modifier, bonus: int) -> Roll:
    """A cantrip grows with its caster."""
    steps = effect.at_higher_levels.higher_level_definitions if magic.level == 0 else []
    reached = [step for step in steps if step.dice and step.level <= hero.level]
    best = max(reached, key=lambda step: step.level, default=None)
    return roll_of(best.dice if best else effect.die or effect.dice, bonus)


def _aimed(power: Power, magic: Magic) -> Power:
    reach = magic.range
    if (shape := SHAPES.get(reach.aoe_type)) and 5 <= reach.aoe_value <= 1000:
        area = with_provisos(Area(shape, reach.aoe_value), plain(magic.description))
        return replace(power, area=area, range=reach.range_value)
    if magic.attack_type == MELEE or not reach.range_value:
        return replace(power, reach=reach.range_value or 5)
    return replace(power, range=reach.range_value)
