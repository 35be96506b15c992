"""A creature's statistics: one short sheet serves characters, crew and monsters."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.modifiers import Charm
from combat.rules.terms import (
    ABILITIES,
    Ability,
    Amount,
    Bonus,
    Condition,
    Damage,
    DamageType,
    Name,
    Positive,
    Prose,
    Record,
    Roll,
    Size,
    Skill,
)

Score = Annotated[int, Meta(ge=1, le=30)]
SlotLevel = Annotated[int, Meta(ge=0, le=9)]
Slots = Annotated[tuple[Annotated[int, Meta(ge=0, le=99)], ...], Meta(max_length=9)]
Takes = Literal["attack", "action", "bonus action", "reaction", "nothing"]
AreaShape = Literal["sphere", "cone", "line", "cube"]


class Area(Record, frozen=True):
    shape: AreaShape
    feet: Annotated[int, Meta(ge=5, le=1000)]  # a sphere's radius, otherwise its length
    width: Annotated[int, Meta(ge=5, le=100)] = 5  # of a line
    harms_objects: bool = False  # whatever its type of damage
    selective: bool = False  # its user chooses whom it catches


class Save(Record, frozen=True):
    ability: Ability
    dc: Amount
    half: bool = False  # a success takes half the damage, not none


class Power(Record, frozen=True):
    """An attack, a spell or a feature. With neither `to_hit` nor `save`, it simply works."""

    name: Name
    takes: Takes = "attack"  # "attack" is one attack of the Attack action or of a multiattack
    to_hit: Bonus | None = None
    save: Save | None = None  # with `to_hit` too, a hit forces it against `charm` alone
    reach: Amount = 0  # in melee; 0 if it is only ranged
    range: Amount = 0  # 0 if it is only melee. With an area, 0 starts it at the user
    long_range: Amount = 0
    area: Area | None = None
    damage: tuple[Damage, ...] = ()
    save_damage: tuple[Damage, ...] = ()  # what a hit adds, subject to `save`
    healing: Roll | None = None
    temporary_hp: Roll | None = None
    charm: Charm | None = None
    slot: SlotLevel = 0
    magical: bool = False
    recharge: Annotated[int, Meta(ge=0, le=6)] = 0  # the lowest d6 that brings it back
    text: Prose = ""

    @property
    def is_harmful(self) -> bool:
        if self.damage or self.save or self.to_hit is not None:
            return True
        return self.charm is not None and self.charm.is_harmful


class Rider(Record, frozen=True):
    """A class feature that a Gunner adds to a shot fired in person."""

    name: Name
    to_hit: Bonus = 0
    damage: Roll = Roll()
    type: DamageType | None = None  # None is the weapon's own
    once_a_turn: bool = False


class Defence(Record, frozen=True):
    kind: Literal["resistance", "immunity", "vulnerability"]
    type: DamageType
    nonmagical: bool = False  # only against attacks that aren't magical


class Trait(Record, frozen=True):
    """Text that is there to be read: nothing in it is automated."""

    name: Name
    text: Prose


class Sheet(Record, frozen=True, cache_hash=True):
    name: Name
    size: Size = "medium"
    ac: Amount = 12
    hp: Positive = 11
    speed: Amount = 30
    fly: Amount = 0
    scores: tuple[Score, Score, Score, Score, Score, Score] = (10, 10, 10, 10, 10, 10)
    proficiency: Amount = 2
    skills: tuple[Skill, ...] = ()
    expertise: tuple[Skill, ...] = ()
    saves: tuple[Ability, ...] = ()
    stated: tuple[tuple[Skill | Ability, Bonus], ...] = ()  # totals for skills and saves, as given
    spellcasting: Ability | None = None
    slots: Slots = ()  # by level, from the 1st
    spells: tuple[Name, ...] = ()  # which of the ready-made ship spells it knows
    attacks: Annotated[int, Meta(ge=1, le=20)] = 1  # in one Attack action
    multiattack: tuple[Name, ...] = ()  # which powers those attacks are; empty allows any
    powers: tuple[Power, ...] = ()
    riders: tuple[Rider, ...] = ()
    defences: tuple[Defence, ...] = ()
    immune_to: tuple[Condition, ...] = ()
    siege: bool = False
    traits: tuple[Trait, ...] = ()
    portrait: Name = ""  # the key of an uploaded picture
    initiative: Bonus = 0  # on top of Dexterity
    all_saves: Bonus = 0  # on every save, death saves too. A stated total includes it

    def modifier(self, ability: Ability) -> int:
        return (self.scores[ABILITIES.index(ability)] - 10) // 2

    def check_bonus(self, ability: Ability, skill: Skill | None = None) -> int:
        for name, total in self.stated:
            if name == skill:
                return total
        times = 2 if skill in self.expertise else skill in self.skills
        return self.modifier(ability) + times * self.proficiency

    def save_bonus(self, ability: Ability) -> int:
        trained = self.modifier(ability) + (ability in self.saves) * self.proficiency
        return dict(self.stated).get(ability, trained + self.all_saves)


def with_power(sheet: Sheet, power: Power) -> Sheet:
    """It takes the place of any that has its name."""
    by_name = {one.name: one for one in (*sheet.powers, power)}
    return replace(sheet, powers=tuple(by_name.values()))
