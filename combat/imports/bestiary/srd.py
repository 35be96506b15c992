"""The free SRD bestiary of 5e-bits. Actions are read from their text, as some fields are wrong."""

import re
from typing import Any, cast

from msgspec import Struct

from combat.imports.bestiary.phrases import plain
from combat.imports.bestiary.statblock import Feature, StatBlock
from combat.imports.finds import FoundCreature, Haul
from combat.imports.shapes import Json, Real, Whole, as_name, listed, read_each, shaped
from combat.rules.sheets import Sheet, Takes
from combat.rules.terms import Size


class Named(Struct):
    name: str


class Armour(Struct):
    value: Whole
    type: str = ""


class Proficiency(Struct):
    proficiency: Named
    value: Whole


class Usage(Struct):
    type: str = ""
    times: Whole = 0
    min_value: Whole = 0

    def __str__(self) -> str:
        if self.min_value:
            return f" (Recharge {self.min_value})"
        return f" ({self.times}/Day)" if self.times else f" ({self.type})" if self.type else ""


class Spellcasting(Struct):
    ability: Named
    slots: dict[Whole, Whole] = {}
    spells: list[Named] = []


class Action(Struct):
    name: str
    desc: str = ""
    usage: Usage | None = None
    spellcasting: Spellcasting | None = None


class Monster(Struct):
    name: str
    size: str
    armor_class: Whole | list[Armour]
    hit_points: Whole
    strength: Whole
    dexterity: Whole
    constitution: Whole
    intelligence: Whole
    wisdom: Whole
    charisma: Whole
    type: str = ""
    speed: dict[str, Any] = {}
    challenge_rating: Real | str = 0
    proficiency_bonus: Whole = 2
    proficiencies: list[Proficiency] = []
    damage_resistances: list[str | Named] = []
    damage_immunities: list[str | Named] = []
    damage_vulnerabilities: list[str | Named] = []
    condition_immunities: list[str | Named] = []
    senses: dict[str, Any] = {}
    languages: str = ""
    special_abilities: list[Action] | None = None
    actions: list[Action] | None = None
    bonus_actions: list[Action] | None = None
    reactions: list[Action] | None = None
    legendary_actions: list[Action] | None = None


def recognises(data: object) -> bool:
    return any(isinstance(entry, dict) and "hit_points" in entry for entry in listed(data))


def read(data: object) -> Haul:
    finds, skipped = read_each(listed(data), _monster)
    return Haul("SRD bestiary", tuple(finds), tuple(skipped))


def _monster(entry: Json) -> FoundCreature:
    monster = shaped(entry, Monster)
    first, *others = listed(monster.armor_class or 10)
    block = StatBlock(
        Sheet(
            as_name(monster.name),
            cast(Size, monster.size.lower().strip().partition(" ")[0]),
            ac=first.value if isinstance(first, Armour) else first,
            hp=monster.hit_points,
            scores=(
                monster.strength, monster.dexterity, monster.constitution,
                monster.intelligence, monster.wisdom, monster.charisma,
            ),
            proficiency=monster.proficiency_bonus,
        )
    )  # fmt: skip
    block.warnings += [f"Its other AC of {ac.value} ({ac.type}) isn’t used." for ac in others]
    block.facts += _facts(monster)
    speeds = {mode: re.match(r"\d{1,5}", str(feet)) for mode, feet in monster.speed.items()}
    block.move({mode: int(feet[0]) for mode, feet in speeds.items() if feet})
    block.state({p.proficiency.name.rpartition(": ")[2]: p.value for p in monster.proficiencies})
    for words in _names(monster.damage_resistances):
        block.defend("resistance", words)
    for words in _names(monster.damage_immunities):
        block.defend("immunity", words)
    for words in _names(monster.damage_vulnerabilities):
        block.defend("vulnerability", words)
    block.withstand(_names(monster.condition_immunities))
    _add(block, monster.special_abilities, "nothing")
    _add(block, monster.actions, "action")
    _add(block, monster.bonus_actions, "bonus action")
    _add(block, monster.reactions, "reaction")
    _add(block, monster.legendary_actions, "nothing", "Legendary: ")
    return block.finish()


def _add(block: StatBlock, actions: list[Action] | None, takes: Takes, prefix: str = "") -> None:
    for action in actions or ():
        name = f"{prefix}{action.name}{action.usage or ''}"
        block.features.append(Feature(name, action.desc.strip(), takes))
        if casting := action.spellcasting:
            slots = [casting.slots.get(level, 0) for level in range(1, 10)]
            spells = (spell.name for spell in casting.spells)
            block.cast_with(casting.ability.name.lower(), slots, spells)


def _names(entries: list[str | Named]) -> list[str]:
    return [entry if isinstance(entry, str) else entry.name for entry in entries]


def _facts(monster: Monster) -> list[str]:
    rating = monster.challenge_rating
    facts = [
        monster.type.capitalize(),
        f"Challenge {rating if isinstance(rating, str) else format(rating, 'g')}",
        *(
            plain(f"{sense} {far}").replace("_", " ").capitalize()
            for sense, far in monster.senses.items()
        ),
        monster.languages and f"Languages: {monster.languages}",
    ]
    return [fact for fact in facts if fact]
