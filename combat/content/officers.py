"""Ready-made officers: a party of 5th-level characters, and the pirates who face them."""

from combat.rules.modifiers import Charm, Modifier, Trigger
from combat.rules.sheets import Area, Power, Rider, Save, Sheet
from combat.rules.terms import Damage, DamageType, Post, Roll


def _melee(name: str, to_hit: int, sides: int, bonus: int, kind: DamageType) -> Power:
    return Power(name, to_hit=to_hit, reach=5, damage=(Damage(Roll(1, sides, bonus), kind),))


def _bow(name: str, to_hit: int, bonus: int, feet: int) -> Power:
    damage = (Damage(Roll(1, 8, bonus), "piercing"),)
    return Power(name, to_hit=to_hit, range=feet, long_range=4 * feet, damage=damage)


def _fire_bolt(to_hit: int) -> Power:
    damage = (Damage(Roll(2, 10), "fire"),)
    return Power("Fire bolt", "action", to_hit, range=120, damage=damage, magical=True)


_ROLLS: tuple[Trigger, ...] = ("attack", "check", "save")
_INSPIRED = tuple(Modifier("bonus", on, Roll(1, 8)) for on in _ROLLS)
_INSPIRATION = Power(
    "Bardic Inspiration", "bonus action", range=60,
    charm=Charm("Bardic Inspiration", _INSPIRED, rounds=100, once=True),
)  # fmt: skip
_FIREBALL = Power(
    "Fireball", "action", save=Save("dex", 15, half=True), range=150, area=Area("sphere", 20),
    damage=(Damage(Roll(8, 6), "fire"),), slot=3,
)  # fmt: skip
_BURNING_HANDS = Power(
    "Burning hands", "action", save=Save("dex", 15, half=True), area=Area("cone", 15),
    damage=(Damage(Roll(3, 6), "fire"),), slot=1,
)  # fmt: skip
_HEALING_WORD = Power("Healing word", "bonus action", range=60, healing=Roll(1, 4, 4), slot=1)
_CURE_WOUNDS = Power("Cure wounds", "action", reach=5, healing=Roll(1, 8, 4), slot=1)

PARTY: dict[Post, Sheet] = {
    "captain": Sheet(
        "Isolde", ac=15, hp=38, scores=(10, 16, 14, 10, 12, 18), proficiency=3,
        skills=("intimidation", "performance", "insight", "acrobatics"), saves=("dex", "cha"),
        spellcasting="cha", slots=(4, 3, 2),
        powers=(_melee("Rapier", 6, 8, 3, "piercing"), _INSPIRATION, _HEALING_WORD),
    ),
    "spelljammer": Sheet(
        "Sefa", ac=12, hp=32, scores=(8, 14, 14, 18, 12, 10), proficiency=3,
        skills=("space vehicles", "arcana", "acrobatics"), saves=("int", "wis"),
        spellcasting="int", slots=(4, 3, 2), spells=("Shield", "Misty step", "Longstrider"),
        powers=(_fire_bolt(7), _FIREBALL, _BURNING_HANDS),
    ),
    "navigator": Sheet(
        "Quill", ac=15, hp=39, scores=(10, 16, 12, 14, 16, 8), proficiency=3,
        skills=("navigator's tools", "perception", "medicine"), saves=("str", "dex"), attacks=2,
        powers=(_bow("Longbow", 8, 3, 150), _melee("Shortsword", 6, 6, 3, "piercing")),
    ),
    "mechanic": Sheet(
        "Brannock", ac=16, hp=43, speed=25, scores=(14, 10, 16, 18, 12, 8), proficiency=3,
        skills=("space vehicles", "arcana", "investigation"), saves=("con", "int"),
        spellcasting="int", slots=(4, 3, 2),
        spells=("Shield of faith", "Haste", "Invisibility", "Protection from energy", "Heroism"),
        powers=(_melee("Spanner", 5, 8, 2, "bludgeoning"), _fire_bolt(7), _CURE_WOUNDS),
    ),
    "gunner": Sheet(
        "Tamsin", ac=16, hp=44, scores=(14, 18, 14, 10, 12, 8), proficiency=3,
        skills=("ship weapons", "athletics", "acrobatics"), saves=("str", "con"), attacks=2,
        powers=(_melee("Rapier", 7, 8, 4, "piercing"), _bow("Crossbow", 7, 4, 80)),
        riders=(Rider("Sharp shot", to_hit=-5, damage=Roll(bonus=10)),),
    ),
}  # fmt: skip

PIRATES: dict[Post, Sheet] = {
    "captain": Sheet(
        "Morrow", ac=15, hp=52, scores=(15, 16, 14, 12, 12, 16), attacks=2,
        skills=("intimidation", "insight", "athletics"),
        powers=(_melee("Sabre", 5, 8, 3, "slashing"),),
    ),
    "spelljammer": Sheet(
        "Vesk", ac=12, hp=27, scores=(8, 16, 12, 16, 10, 10), skills=("space vehicles",),
        spellcasting="int", slots=(4, 2), powers=(_fire_bolt(5),),
    ),
    "navigator": Sheet(
        "Pell", ac=13, hp=22, scores=(10, 14, 12, 12, 12, 10), skills=("navigator's tools",),
        powers=(_bow("Crossbow", 4, 2, 80),),
    ),
    "mechanic": Sheet(
        "Odd", ac=13, hp=26, scores=(14, 10, 14, 14, 10, 8), skills=("space vehicles",),
        powers=(_melee("Maul", 4, 10, 2, "bludgeoning"),),
    ),
    "gunner": Sheet(
        "Skarn", ac=14, hp=39, scores=(16, 16, 14, 8, 10, 8), skills=("ship weapons",), attacks=2,
        powers=(_melee("Boarding axe", 5, 8, 3, "slashing"),),
    ),
}  # fmt: skip
