"""The numbers that an export leaves to be worked out: AC, HP, speed and spell slots."""

from collections.abc import Iterator

from combat.imports.beyond.hero import HEAVY, LIGHT, MEDIUM, Hero, ability_of
from combat.imports.beyond.layout import Class, Item
from combat.imports.shapes import as_slots
from combat.rules.terms import ABILITY_NAMES, signed

Sum = list[tuple[str, int]]  # a figure's parts, each with its reason

OVERRIDE_AC, MAGIC_AC, OTHER_AC, BASE_AC, DUAL_WIELD = 1, 2, 3, 4, 18  # characterValues' typeId
MOVEMENTS = {1: "walk", 2: "burrow", 3: "climb", 4: "fly", 5: "swim"}
GERUNDS = {"fly": "flying", "swim": "swimming", "climb": "climbing", "burrow": "burrowing"}
# For each spell level, the caster levels at which one more slot comes.
SLOT_LEVELS = (
    (1, 1, 2, 3), (3, 3, 4), (5, 5, 6), (7, 8, 9), (9, 10, 18), (11, 19), (13, 20), (15,), (17,),
)  # fmt: skip


def total(parts: Sum) -> int:
    return sum(amount for _, amount in parts)


def working(parts: Sum) -> str:
    (reason, base), *rest = parts
    return ", ".join([f"{reason} {base}", *(f"{why} {signed(more)}" for why, more in rest if more)])


def hit_points(hero: Hero) -> Sum:
    export = hero.export
    if export.override_hit_points:
        return [("Set by the player to", export.override_hit_points)]
    each_level = 0
    for bonus in hero.all("bonus", "hit-points-per-level"):
        taken = hero.class_of(bonus)
        each_level += bonus.value * (taken.level if taken else hero.level)
    return [
        ("Hit dice", export.base_hit_points),
        ("Constitution", hero.bonus("con") * hero.level),
        ("features", each_level),
        ("bonus", export.bonus_hit_points),
    ]


def armour_class(hero: Hero) -> Sum:
    if override := hero.customised(OVERRIDE_AC):
        return [("Set by the player to", override[0])]
    shield = max((_piece(hero, shield) for shield in hero.shields), default=0)
    best = max(_formulas(hero, shield), key=total)
    paired = hero.total("dual-wield-armor-class") if hero.customised(DUAL_WIELD) else 0
    for bonus in hero.all("bonus", "armor-class"):
        if bonus.restriction:
            hero.warnings.append(f"AC leaves out {signed(bonus.value)}: {bonus.restriction[:100]}")
    return [
        *best,
        ("shield", shield),
        ("items and features", hero.total("armor-class") + paired),
        ("the player’s own", sum(hero.customised(MAGIC_AC) + hero.customised(OTHER_AC))),
    ]


def _formulas(hero: Hero, shield: int) -> Iterator[Sum]:
    dex = hero.bonus("dex")
    if base := hero.customised(BASE_AC):
        yield [("The player’s own base", base[0])]
        return
    medium = max([2, *(cap.value for cap in hero.all("set", "ac-max-dex-armored-modifier"))])
    for armour in hero.armours:
        allowed = {LIGHT: dex, MEDIUM: min(dex, medium), HEAVY: 0}[armour.definition.armor_type_id]
        style = sum(map(hero.amount, hero.all("bonus", "armored-armor-class")))
        worn = (armour.definition.name or "Armour", _piece(hero, armour))
        yield [worn, ("Dexterity", allowed), ("fighting style", style)]
    for shell in hero.all("set", "minimum-base-armor"):
        yield [("Natural armour", shell.value)]
    bare = 0 if hero.armours else sum(
        bonus.value
        for bonus in hero.all("bonus", "unarmored-armor-class")
        if not (shield and "shield" in bonus.restriction.lower())
    )  # fmt: skip
    if not hero.armours:
        yield [("Unarmoured", 10), ("Dexterity", dex), ("items", bare)]
    ignores_dex = hero.all("ignore", "unarmored-dex-ac-bonus")
    dex = (
        0 if ignores_dex else min([dex, *(c.value for c in hero.all("set", "ac-max-dex-modifier"))])
    )
    for formula in hero.all("set", "unarmored-armor-class"):
        # A race's natural armour may stand in for worse armour. A class's defence may not.
        natural = formula in hero.export.modifiers.get("race", ())
        monk = formula.stat_id and ability_of(formula.stat_id) == "wis" and not natural
        if (natural or not hero.armours) and not (monk and shield):
            second = ABILITY_NAMES[ability_of(formula.stat_id)] if formula.stat_id else "feature"
            yield [
                ("Unarmoured", 10),
                ("Dexterity", dex),
                (second, hero.amount(formula)),
                ("items", bare),
            ]


def _piece(hero: Hero, item: Item) -> int:
    magic = (m for m in hero.granted_by(item) if m.sub_type == "armor-class" and not m.restriction)
    return item.definition.armor_class + sum(bonus.value for bonus in magic)


def speeds(hero: Hero) -> tuple[Sum, dict[str, int]]:
    """The parts of the walking speed, and every speed by its mode."""
    racial = hero.export.race.weight_speeds.get("normal", {})
    if "walk" not in racial:
        hero.warnings.append("The file has no walking speed, so it is taken as 30 ft.")
    base = max(
        [racial.get("walk", 30), *(m.value for m in hero.all("set", "innate-speed-walking"))]
    )
    heavy = [
        armour.definition for armour in hero.armours if armour.definition.armor_type_id == HEAVY
    ]
    faster = sum(
        bonus.value
        for bonus in hero.all("bonus", "speed") + hero.all("bonus", "speed-walking")
        if not bonus.restriction or ("heavy" in bonus.restriction.lower() and not heavy)
    )
    unarmoured = sum(bonus.value for bonus in hero.all("bonus", "unarmored-movement"))
    unarmoured *= not hero.armours and not hero.shields
    walk = [("Race", base), ("features", faster), ("unarmoured", unarmoured)]
    custom = {MOVEMENTS.get(s.movement_id): s.distance for s in hero.export.custom_speeds}
    if own := custom.get("walk"):
        walk = [("Set by the player to", own)]
    modes = {"walk": total(walk)}
    for mode, gerund in GERUNDS.items():
        innate = [
            m.value or modes["walk"]
            for m in hero.all("set", f"innate-speed-{gerund}")
            if not m.restriction
        ]
        modes[mode] = custom.get(mode) or max([racial.get(mode, 0), *innate])
    for armour in heavy:
        if armour.strength_requirement > hero.scores["str"]:
            needs = f"{armour.name} needs Strength {armour.strength_requirement}"
            hero.warnings.append(f"{needs}. The 10 ft that this may cost isn’t taken off.")
    return walk, modes


def casters(hero: Hero) -> list[Class]:
    """The classes that cast spells, the highest first."""
    classes = sorted(hero.export.classes, key=lambda taken: -taken.level)
    return [
        c for c in classes if c.definition.can_cast_spells or c.subclass_definition.can_cast_spells
    ]


def spell_slots(hero: Hero) -> tuple[int, ...]:
    pacts = [taken for taken in casters(hero) if taken.definition.name == "Warlock"]
    shared = [taken for taken in casters(hero) if taken not in pacts]
    rows = [_own_slots(taken) for taken in pacts]
    if len(shared) == 1 and shared[0].definition.spell_rules.level_spell_slots:
        rows.append(_own_slots(shared[0]))
    else:
        level = sum(map(_caster_level, shared))
        rows.append([sum(level >= needed for needed in steps) for steps in SLOT_LEVELS])
    if pacts:
        hero.warnings.append("Pact slots count as ordinary slots, and return on a long rest.")
    return as_slots([sum(row[level] for row in rows if level < len(row)) for level in range(9)])


def _own_slots(taken: Class) -> list[int]:
    table = taken.definition.spell_rules.level_spell_slots
    return table[taken.level] if taken.level < len(table) else []


def _caster_level(taken: Class) -> int:
    rules = taken.definition.spell_rules
    whole, part = divmod(taken.level, rules.multi_class_spell_slot_divisor or 1)
    return whole + (part > 0 and rules.multi_class_spell_slot_rounding == 2)
