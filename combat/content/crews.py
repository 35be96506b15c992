"""Who sails wildspace."""

from combat.content.shorthand import SHRUGS_OFF_STEEL, about, melee, ranged
from combat.rules.dice_text import read_damage
from combat.rules.modifiers import Charm
from combat.rules.sheets import Area, Defence, Power, Save, Sheet

CORSAIR = Sheet(
    "Shoal corsair", ac=13, hp=16, scores=(12, 14, 12, 10, 10, 10),
    skills=("acrobatics", "athletics", "ship weapons"),
    powers=(
        melee("Cutlass", 4, "1d6 + 2 slashing"),
        ranged("Crossbow", 4, "1d8 + 2 piercing", 80, 320),
    ),
    traits=about("Paid in shares, and so first across the rail and first back when it goes badly."),
)  # fmt: skip

CORSAIR_CAPTAIN = Sheet(
    "Corsair captain", ac=16, hp=78, scores=(14, 18, 14, 13, 13, 17),
    proficiency=3, saves=("dex", "cha"),
    skills=("deception", "insight", "intimidation", "ship weapons", "space vehicles"),
    attacks=3, multiattack=("Sabre", "Sabre", "Boarding hook"),
    powers=(
        melee("Sabre", 7, "1d8 + 4 slashing"),
        melee(
            "Boarding hook", 7, "1d4 + 4 piercing", reach=10, save=Save("str", 14),
            charm=Charm("Hooked", conditions=("prone",)),
        ),
        Power(
            "Powder pot", "action", save=Save("dex", 14, half=True), range=40,
            area=Area("sphere", 10), damage=read_damage("4d6 fire"), recharge=6,
        ),
    ),
    traits=about("Elected by the crew, and always one poor prize away from the next election."),
)  # fmt: skip

HELM_ADEPT = Sheet(
    "Helm adept", ac=12, hp=33, scores=(8, 14, 12, 17, 13, 11),
    skills=("arcana", "navigator's tools", "space vehicles"), saves=("int", "wis"),
    spellcasting="int", slots=(4, 3),
    powers=(
        Power("Star splinter", "action", to_hit=5, range=120, damage=read_damage("2d8 radiant"),
              magical=True),
        Power(
            "Gravity knot", "action", save=Save("str", 13), range=60, area=Area("sphere", 10),
            damage=read_damage("2d6 force"), slot=2, magical=True,
            charm=Charm("Gravity knot", conditions=("restrained",), rounds=1),
            text="For a moment, down is towards the middle of the knot.",
        ),
    ),
    traits=about("A pilot for hire, who has been a ship so long that legs feel like a disguise."),
)  # fmt: skip

BRASS_BOSUN = Sheet(
    "Brass bosun", "large", ac=17, hp=85, speed=25, scores=(20, 9, 18, 6, 10, 3),
    proficiency=3, skills=("athletics", "ship weapons"),
    attacks=2, multiattack=("Anchor", "Anchor"),
    powers=(
        melee("Anchor", 8, "2d8 + 5 bludgeoning", reach=10),
        Power(
            "Steam whistle", "action", save=Save("con", 15, half=True), area=Area("cube", 15),
            damage=read_damage("4d8 thunder"), recharge=5,
            charm=Charm("Ringing ears", conditions=("deafened",), rounds=1, ends="target end"),
        ),
    ),
    defences=(*SHRUGS_OFF_STEEL, Defence("immunity", "poison"), Defence("immunity", "psychic")),
    immune_to=("charmed", "frightened", "paralyzed", "poisoned"),
    siege=True,
    traits=about("Built to shift cargo. It counts boarders as cargo that is stowed wrongly."),
)  # fmt: skip
