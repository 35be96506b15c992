"""A D&D Beyond character as a sheet."""

from collections.abc import Iterator
from typing import Any, cast

from msgspec.structs import replace

from combat.imports.bestiary.statblock import DefenceKind
from combat.imports.beyond import figures, spells, weapons
from combat.imports.beyond.hero import Hero
from combat.imports.beyond.layout import Export
from combat.imports.finds import FoundCharacter, Haul
from combat.imports.shapes import as_name, checked, joined, named_apart, shaped, without_nulls
from combat.rules import limits
from combat.rules.errors import require
from combat.rules.sheets import Defence, Sheet, Trait
from combat.rules.terms import (
    ABILITIES,
    ABILITY_NAMES,
    CONDITIONS,
    DAMAGE_TYPES,
    SIZES,
    SKILLS,
    Ability,
    Skill,
)

SKILL_NAMES: dict[Skill, str] = {"space vehicles": "vehicles-space"}
SKILLS_OF: dict[Ability, tuple[Skill, ...]] = {
    "str": ("athletics",),
    "dex": ("acrobatics", "sleight of hand", "stealth"),
    "int": ("arcana", "history", "investigation", "nature", "religion"),
    "wis": ("animal handling", "insight", "medicine", "perception", "survival"),
    "cha": ("deception", "intimidation", "performance", "persuasion"),
}
SKILL_VALUES = range(23, 28)  # the typeIds of characterValues that change a skill
SAVE_VALUES = range(38, 42)
DEFENCE_KINDS: tuple[DefenceKind, ...] = ("resistance", "immunity", "vulnerability")


def unwrapped(data: object) -> object:
    while isinstance(data, dict) and isinstance(data.get("character") or data.get("data"), dict):
        data = data.get("character") or data["data"]
    return data


def recognises(data: object) -> bool:
    data = unwrapped(data)
    return isinstance(data, dict) and ("baseHitPoints" in data or {"stats", "classes"} <= {*data})


def read(data: object) -> Haul:
    export = shaped(without_nulls(unwrapped(data)), Export)
    require(export.classes, "The character has no class yet. Finish it on D&D Beyond first.")
    hero = Hero(export)
    ac, hp = figures.armour_class(hero), figures.hit_points(hero)
    walk, speeds = figures.speeds(hero)
    sizes = [
        s
        for n, s in enumerate(SIZES, 2)
        if n == export.race.size_id or s == export.race.size.lower()
    ]
    sheet = Sheet(
        as_name(export.name) or "Unnamed character",
        sizes[0] if sizes else "medium",
        ac=figures.total(ac),
        hp=max(figures.total(hp), hero.level if not export.override_hit_points else 1),
        speed=speeds["walk"],
        fly=speeds["fly"],
        scores=cast(Any, tuple(hero.scores.values())),
        proficiency=hero.proficiency,
        spellcasting=spells.casting_ability(hero),
        slots=figures.spell_slots(hero),
        attacks=1 + max((extra.value for extra in hero.all("set", "extra-attacks")), default=0),
        powers=tuple(weapons.attacks(hero)),
        riders=tuple(weapons.riders(hero)),
        defences=tuple(_defences(hero)),
        immune_to=tuple(name for name in CONDITIONS if _always(hero, "immunity", name)),
        traits=tuple(_traits(hero)),
        initiative=_initiative(hero),
        all_saves=hero.total("saving-throws"),
    )
    sheet = _with_spells(hero, _with_training(hero, sheet))
    limits.check_sheet(sheet)
    workings = {
        "ac": figures.working(ac),
        "hp": figures.working(hp),
        "speed": figures.working(walk),
    }
    warnings = tuple(dict.fromkeys([*hero.warnings, *_left_out(hero)]))
    found = FoundCharacter(sheet.name, warnings, sheet, max(speeds.values()), workings)
    return Haul("D&D Beyond character", (checked(found),))


def _always(hero: Hero, kind: str, subject: str) -> bool:
    return any(not modifier.restriction for modifier in hero.all(kind, subject))


def _initiative(hero: Hero) -> int:
    half = hero.proficiency // 2 * _always(hero, "half-proficiency", "initiative")
    trained = hero.proficiency if _always(hero, "proficiency", "initiative") else half
    return hero.total("initiative") + trained


def _slug(skill: Skill) -> str:
    return SKILL_NAMES.get(skill) or skill.replace("'", "").replace(" ", "-")


def _with_training(hero: Hero, sheet: Sheet) -> Sheet:
    typed = [
        {*own.name.lower().replace("(", " ").replace(")", " ").split()}
        for own in hero.export.custom_proficiencies
    ]
    saves = {a: f"{name.lower()}-saving-throws" for a, name in ABILITY_NAMES.items()}
    sheet = replace(
        sheet,
        skills=tuple(
            s for s in SKILLS if hero.all("proficiency", _slug(s)) or {*s.split()} in typed
        ),
        expertise=tuple(skill for skill in SKILLS if hero.all("expertise", _slug(skill))),
        saves=tuple(
            ability
            for ability in ABILITIES
            if hero.all("proficiency", saves[ability]) or hero.all("proficiency", "saving-throws")
        ),
    )
    stated: list[tuple[Skill | Ability, int]] = []
    dabbles = hero.proficiency // 2 * bool(hero.all("half-proficiency", "ability-checks"))
    for ability in ABILITIES:
        if extra := hero.total(saves[ability]):
            stated.append((ability, sheet.save_bonus(ability) + extra))
        for skill in SKILLS_OF.get(ability, ()):
            untrained = skill not in sheet.skills + sheet.expertise
            if extra := hero.total("ability-checks", _slug(skill)) + dabbles * untrained:
                stated.append((skill, sheet.check_bonus(ability, skill) + extra))
    return replace(sheet, stated=tuple(stated))


def _with_spells(hero: Hero, sheet: Sheet) -> Sheet:
    known = {as_name(spell.definition.name): (spell, by) for spell, by in spells.known(hero)}
    require(
        len(known) <= limits.MAX_SPELLS,
        f"A character can have at most {limits.MAX_SPELLS:,} spells.",
    )
    powers = {name: spells.spell_power(hero, *spell) for name, spell in known.items()}
    traits = (Trait("Spells", ", ".join(known)[:10_000]),) if known else ()
    if by_hand := [name for name, power in powers.items() if not power]:
        hero.warnings.append(f"These spells are listed, but have no button: {joined(by_hand)}.")
    buttons = tuple(filter(None, powers.values()))
    sheet = replace(sheet, spells=tuple(name.lower() for name in known))
    return replace(sheet, powers=named_apart(sheet.powers + buttons), traits=sheet.traits + traits)


def _defences(hero: Hero) -> Iterator[Defence]:
    for kind in DEFENCE_KINDS:
        for damage in DAMAGE_TYPES:
            if _always(hero, kind, damage):
                yield Defence(kind, damage)
            elif hero.all(kind, damage):
                hero.warnings.append(f"The {kind} to {damage} has a proviso, and isn’t applied.")


def _traits(hero: Hero) -> Iterator[Trait]:
    classes = " / ".join(f"{taken.definition.name} {taken.level}" for taken in hero.export.classes)
    yield Trait("Class", f"{hero.export.race.full_name} {classes}".strip()[:500])
    if feats := ", ".join(feat.definition.name for feat in hero.export.feats):
        yield Trait("Feats", feats[:10_000])


def _left_out(hero: Hero) -> Iterator[str]:
    export = hero.export
    if export.temporary_hit_points:
        yield f"The {export.temporary_hit_points} temporary HP aren’t brought in."
    if export.removed_hit_points:
        yield f"The {export.removed_hit_points} damage taken isn’t brought in."
    if any(c.type_id in SKILL_VALUES or c.type_id in SAVE_VALUES for c in export.character_values):
        yield "Skills and saves that were changed by hand are worked out afresh."
    if export.custom_actions or export.custom_defense_adjustments:
        yield "Custom actions and defences aren’t brought in."
    racial = any(m.sub_type.endswith("-score") for m in export.modifiers.get("race", ()))
    if racial and any("Ability Score Improvements" in f.definition.name for f in export.feats):
        yield "Both race and background raise the scores here, and only one should. Check them."
    for item in export.inventory:
        if item.equipped and item.definition.armor_class and not item.definition.armor_type_id:
            yield f"{as_name(item.definition.name)} is of no known kind, so its AC isn’t counted."
    if hero.all("damage", "one-handed-melee-attacks"):
        yield "The Duelling style’s damage isn’t added."
