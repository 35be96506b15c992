"""What lives in wildspace."""

from combat.content.shorthand import SHRUGS_OFF_STEEL, about, melee, ranged, resists
from combat.rules.dice_text import read_damage
from combat.rules.modifiers import Charm
from combat.rules.sheets import Area, Defence, Power, Save, Sheet

RIVET_MITE = Sheet(
    "Rivet mite", "tiny", ac=13, hp=5, speed=20, fly=30, scores=(4, 16, 10, 2, 10, 3),
    powers=(melee("Etching bite", 5, "1d4 + 3 acid"),),
    defences=resists("acid"),
    siege=True,
    traits=about(
        "A thumb of rust with legs. One is a nuisance; a nest of them can eat the nails out of "
        "a ballista between two watches."
    ),
)  # fmt: skip

LANTERN_MOTH = Sheet(
    "Lantern moth", "small", ac=13, hp=18, speed=10, fly=50, scores=(6, 16, 12, 3, 14, 12),
    powers=(
        melee("Hot wing", 5, "1d6 + 3 radiant"),
        Power(
            "Flare", "action", save=Save("con", 12), area=Area("cone", 15), recharge=6,
            charm=Charm("Dazzled", conditions=("blinded",), rounds=1, ends="target end"),
            text="It opens its wings on all the starlight that it has drunk.",
        ),
    ),
    defences=(Defence("immunity", "radiant"), Defence("vulnerability", "cold")),
    immune_to=("blinded",),
    traits=about("It mistakes an Arcane Core for a small sun, and will not be shooed away."),
)  # fmt: skip

VOID_EEL = Sheet(
    "Void eel", "large", ac=13, hp=45, speed=10, fly=80, scores=(17, 15, 14, 2, 12, 5),
    skills=("acrobatics", "stealth"),
    powers=(
        melee("Bite", 5, "2d6 + 3 piercing + 1d6 lightning", reach=10),
        Power(
            "Arc", "action", save=Save("dex", 12, half=True), area=Area("line", 30), recharge=6,
            damage=read_damage("3d8 lightning"),
            text="A spark runs from its tail to its jaws, and keeps going.",
        ),
    ),
    defences=resists("cold", "lightning"),
    traits=about(
        "Void eels trail ships in threes and fours for the galley scraps. When the scraps stop, "
        "they come over the rail."
    ),
)  # fmt: skip

KEEL_WRAITH = Sheet(
    "Keel wraith", "medium", ac=13, hp=52, speed=0, fly=50, scores=(6, 16, 14, 10, 13, 16),
    powers=(
        Power(
            "Airless touch", to_hit=5, reach=5, damage=read_damage("3d6 + 3 necrotic"), magical=True
        ),
        Power(
            "Last breath", "action", save=Save("wis", 13), area=Area("cone", 30), recharge=5,
            damage=read_damage("2d8 psychic"), magical=True,
            charm=Charm("Last breath", conditions=("frightened",), rounds=1, ends="user end"),
            text="Those who hear it remember falling from a ship that did not turn back.",
        ),
    ),
    defences=(*SHRUGS_OFF_STEEL, Defence("immunity", "poison"), Defence("immunity", "cold")),
    immune_to=("frightened", "grappled", "poisoned", "prone", "restrained"),
    traits=about("A sailor who went overboard, still looking for the ship and sure it is yours."),
)  # fmt: skip

CINDER_CRAB = Sheet(
    "Cinder crab", "huge", ac=17, hp=126, speed=30, fly=30, scores=(22, 8, 19, 3, 11, 4),
    proficiency=3, skills=("athletics",), saves=("con",),
    attacks=2,
    powers=(
        melee(
            "Pincer", 9, "3d8 + 6 bludgeoning", reach=10, save=Save("str", 16),
            charm=Charm("Bowled over", conditions=("prone",)),
        ),
        melee(
            "Clamp", 9, "2d8 + 6 bludgeoning", reach=10,
            charm=Charm("Clamped", conditions=("grappled",), escape_dc=17, largest="large"),
        ),
        ranged("Spat slag", 5, "3d10 fire", 100, 400),
    ),
    defences=(*SHRUGS_OFF_STEEL, Defence("immunity", "fire"), Defence("vulnerability", "thunder")),
    siege=True,
    traits=about(
        "It wears a hollow asteroid and waits. Charts mark its haunts as good anchorage, since "
        "no ship that moored there has complained."
    ),
)  # fmt: skip

VEIL_DRIFTER = Sheet(
    "Veil drifter", "huge", ac=11, hp=105, speed=0, fly=40, scores=(16, 12, 18, 1, 10, 6),
    proficiency=3,
    attacks=3, multiattack=("Streamer", "Streamer", "Streamer"),
    powers=(
        melee(
            "Streamer", 6, "1d8 + 3 poison", reach=30, save=Save("con", 14),
            charm=Charm("Stung", conditions=("poisoned",), rounds=1, ends="target end"),
        ),
    ),
    defences=(*resists("bludgeoning"), Defence("immunity", "poison")),
    immune_to=("blinded", "poisoned", "prone"),
    traits=about(
        "A bell of coloured gas, lovely from a mile off. Its streamers comb a deck clean of crew "
        "and leave the paint unmarked."
    ),
)  # fmt: skip

GLOAMRAY = Sheet(
    "Gloamray", "gargantuan", ac=15, hp=240, speed=0, fly=120, scores=(26, 18, 20, 4, 14, 8),
    proficiency=3,
    attacks=2, multiattack=("Bite", "Lash"),
    powers=(
        melee("Bite", 11, "4d8 + 8 piercing", reach=40),
        melee("Lash", 11, "4d6 + 8 slashing", reach=40),
    ),
    traits=about(
        "A wing of darkness as broad as a mainsail, seen only by the stars that it puts out. "
        "It takes a ship from astern, and goes for the Fins first."
    ),
)  # fmt: skip

COMET_WYRM = Sheet(
    "Comet wyrm", "gargantuan", ac=18, hp=310, speed=20, fly=150, scores=(27, 12, 23, 8, 15, 14),
    proficiency=5, skills=("perception",), saves=("dex", "con", "wis"),
    attacks=2, multiattack=("Maw", "Tail"),
    powers=(
        melee("Maw", 13, "3d12 + 8 piercing + 2d8 cold", reach=20),
        melee(
            "Tail", 13, "3d8 + 8 bludgeoning", reach=40, save=Save("str", 19),
            charm=Charm("Swept aside", conditions=("prone",)),
        ),
        Power(
            "Hailstream", "action", save=Save("dex", 19, half=True), area=Area("line", 150, 10),
            damage=read_damage("10d8 cold"), recharge=5,
            text="It breathes out a century of gathered ice.",
        ),
    ),
    defences=(Defence("immunity", "cold"), Defence("vulnerability", "fire")),
    immune_to=("frightened", "prone"),
    siege=True,
    traits=about(
        "It sleeps through the long end of its orbit and wakes hungry near the sun. Navigators "
        "know its dates as farmers know the frost."
    ),
)  # fmt: skip
