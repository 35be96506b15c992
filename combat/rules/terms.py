"""The vocabulary of 5e, and the bounds on what people may type."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
Post = Literal["captain", "spelljammer", "navigator", "mechanic", "gunner"]
Grade = Literal["standard", "specialized", "superior"]
DamageType = Literal[
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic",
    "piercing", "poison", "psychic", "radiant", "slashing", "thunder",
]  # fmt: skip
Condition = Literal[
    "blinded", "charmed", "deafened", "frightened", "grappled", "incapacitated", "invisible",
    "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious",
]  # fmt: skip
Skill = Literal[
    "acrobatics", "animal handling", "arcana", "athletics", "deception", "history", "insight",
    "intimidation", "investigation", "medicine", "nature", "perception", "performance",
    "persuasion", "religion", "sleight of hand", "stealth", "survival",
    "navigator's tools", "ship weapons", "space vehicles",
]  # fmt: skip

ABILITIES: tuple[Ability, ...] = get_args(Ability)
SIZES: tuple[Size, ...] = get_args(Size)
POSTS: tuple[Post, ...] = get_args(Post)
GRADES: tuple[Grade, ...] = get_args(Grade)
DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)
CONDITIONS: tuple[Condition, ...] = get_args(Condition)
SKILLS: tuple[Skill, ...] = get_args(Skill)

ABILITY_NAMES: dict[Ability, str] = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
SQUARES_ACROSS: dict[Size, int] = dict(zip(SIZES, (1, 1, 1, 2, 3, 4), strict=True))
CREW_BONUS: dict[Grade, int] = {"standard": 1, "specialized": 2, "superior": 3}
SQUARE_FEET = 5
MOST_DICE = 200

Name = Annotated[str, Meta(max_length=80)]
Prose = Annotated[str, Meta(max_length=10_000)]
Amount = Annotated[int, Meta(ge=0, le=100_000)]
Positive = Annotated[int, Meta(ge=1, le=100_000)]
Bonus = Annotated[int, Meta(ge=-10_000, le=10_000)]


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An immutable value that can be stored. Change one with `msgspec.structs.replace`."""


class Roll(Record, frozen=True):
    """Dice and a flat bonus, such as 3d10 + 2."""

    count: Annotated[int, Meta(ge=0, le=MOST_DICE)] = 0
    sides: Annotated[int, Meta(ge=1, le=1000)] = 6
    bonus: Bonus = 0

    @property
    def average(self) -> float:
        return self.count * (self.sides + 1) / 2 + self.bonus

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        dice = f"{self.count}d{self.sides}"
        return f"{dice} {signed(self.bonus, gap=' ')}" if self.bonus else dice


class Damage(Record, frozen=True):
    roll: Roll
    type: DamageType

    def __str__(self) -> str:
        return f"{self.roll} {self.type}"


def signed(number: int, gap: str = "") -> str:
    return f"{'−' if number < 0 else '+'}{gap}{abs(number)}"
