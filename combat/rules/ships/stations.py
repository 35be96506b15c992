"""The stations and weapons that a ship can carry."""

from typing import Annotated, Literal

from msgspec import Meta

from combat.rules.terms import Amount, Damage, Name, Positive, Post, Record, Roll

Kind = Literal["wheel", "fins", "helm", "spellglass", "core", "weapon"]
Id = Annotated[str, Meta(pattern=r"^[a-z][a-z0-9]{0,15}\Z")]  # lasting, and never used again
Actions = Annotated[int, Meta(ge=0, le=20)]


class Fitting(Record, frozen=True):
    """The numbers that every station of one type shares."""

    name: Name
    ac: Amount
    hp: Positive
    crew: Annotated[int, Meta(ge=0, le=12)]  # the most that can work it


class Weapon(Fitting, frozen=True):
    damage: Damage
    range: Amount
    long_range: Amount
    min_range: Amount = 0  # nothing within this
    load: Actions = 1
    aim: Actions = 1
    art: Literal["ballista", "mangonel", "cannon"] = "ballista"
    id: Id = ""  # a custom weapon's, unless its numbers give it: see `building.weapons`


FITTINGS: dict[Kind, Fitting] = {
    "wheel": Fitting("Wheel", ac=15, hp=50, crew=1),
    "fins": Fitting("Fins", ac=15, hp=50, crew=2),
    "helm": Fitting("Helm", ac=18, hp=50, crew=0),
    "spellglass": Fitting("Spellglass", ac=18, hp=30, crew=2),
    "core": Fitting("Arcane Core", ac=20, hp=50, crew=2),
}
SQUARES_A_SIDE: dict[Kind, int] = {
    "wheel": 1,
    "fins": 4,
    "helm": 2,
    "spellglass": 1,
    "core": 2,
    "weapon": 2,
}
STATION_OF: dict[Post, Kind] = {
    "captain": "wheel",
    "spelljammer": "helm",
    "navigator": "spellglass",
    "mechanic": "core",
    "gunner": "weapon",
}

BALLISTA = Weapon("Ballista", 15, 50, 3, Damage(Roll(3, 10), "piercing"), 120, 480)
MANGONEL = Weapon(
    "Mangonel", 15, 100, 5, Damage(Roll(5, 10), "bludgeoning"), 200, 800,
    min_range=60, load=2, aim=2, art="mangonel",
)  # fmt: skip
CANNON = Weapon("Cannon", 19, 75, 3, Damage(Roll(8, 10), "bludgeoning"), 600, 2400, art="cannon")
WEAPONS = (BALLISTA, MANGONEL, CANNON)
