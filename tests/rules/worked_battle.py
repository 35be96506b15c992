"""The ships and the monster of the worked battle. Creature "h5" is Heron's no. 5, and so on."""

from msgspec.structs import replace

from combat.rules.moving import muster
from combat.rules.sheets import Power, Sheet
from combat.rules.ships.design import Deck, Design, Hull, Station
from combat.rules.ships.stations import BALLISTA, MANGONEL
from combat.rules.state import Battle, Place, Side
from combat.rules.terms import Damage, Roll


def attack(name, to_hit, roll, kind, **more):
    return Power(name, to_hit=to_hit, damage=(Damage(roll, kind),), **more)


def design(name, hull, rows, *weapons):
    standard = (
        Station("wheel", "wheel", 0, 6, 0),
        Station("glass", "spellglass", 0, 6, 5),
        Station("fins", "fins", 0, 1, -4),
        Station("helm", "helm", 1, 2, 2),
        Station("core", "core", 1, 8, 2),
    )
    decks = (Deck("Main", True, rows), Deck("Below", False, rows))
    return Design(name, hull, decks, (*standard, *weapons))


def gun(name, weapon, x, y):
    return Station(name.lower(), "weapon", 0, x, y, weapon, name)


ROW = "." * 16
HERON = design(
    "Heron", Hull(15, 400, 35, 40, threshold=15), (ROW,) * 6,
    gun("A", BALLISTA, 12, 1), gun("B", BALLISTA, 12, 3), gun("M", MANGONEL, 0, 1),
)  # fmt: skip
GRUDGE = design(
    "Grudge", Hull(15, 300, 30, 45, threshold=15), (*[ROW] * 4, "..............M.", *[ROW] * 7),
    gun("C", BALLISTA, 12, 10), gun("D", BALLISTA, 12, 7), gun("N", MANGONEL, 12, 1),
)  # fmt: skip

RAPIER = attack("Rapier", 7, Roll(1, 8, 4), "piercing", reach=5)
CROSSBOW = attack("Crossbow", 4, Roll(1, 8), "piercing", range=80, long_range=320)
HERON_OFFICERS = [
    ("captain", (0, 5, 0), Sheet("Captain", ac=14, stated=(("intimidation", 7),))),
    ("spelljammer", (1, 1, 2), Sheet(
        "Spelljammer", hp=32, scores=(10, 14, 14, 18, 10, 10), proficiency=3,
        skills=("space vehicles",), spellcasting="int", slots=(4, 3, 2), spells=("shield",),
    )),
    ("navigator", (0, 5, 5), Sheet("Navigator", stated=(("navigator's tools", 6),))),
    ("mechanic", (1, 7, 2), Sheet("Mechanic", stated=(("space vehicles", 7),))),
    ("gunner", (0, 14, 1), Sheet(
        "Gunner", ac=16, hp=44, scores=(10, 18, 10, 10, 10, 10), proficiency=3,
        skills=("ship weapons",), attacks=2, powers=(RAPIER,),
    )),
]  # fmt: skip
HERON_CREW = [
    ("specialized", "wheel", [(0, 7, 0)]),
    ("standard", "glass", [(0, 7, 5), (0, 7, 4)]),
    ("specialized", "core", [(1, 7, 3)]),
    ("standard", "a", [(0, 11, 0), (0, 11, 1), (0, 11, 2)]),
    ("standard", "b", [(0, 11, 3), (0, 11, 4), (0, 11, 5)]),
    ("standard", "m", [(0, 2, 0), (0, 2, 1), (0, 2, 2), (0, 2, 3), (0, 0, 3)]),
]
GRUDGE_OFFICERS = [
    ("captain", (0, 5, 0), Sheet("Morrow")),
    ("spelljammer", (1, 1, 2), Sheet(
        "Vesk", scores=(10, 16, 10, 16, 10, 10), skills=("space vehicles",), spellcasting="int",
    )),
    ("navigator", (0, 5, 5), Sheet("Pell", stated=(("navigator's tools", 3),))),
    ("gunner", (0, 8, 9), Sheet("Skarn", attacks=3)),
    (None, (0, 9, 3), Sheet("Archer", powers=(CROSSBOW,))),
]  # fmt: skip
GRUDGE_CREW = [
    ("superior", "c", [(0, 11, 9), (0, 11, 10), (0, 11, 11)]),
    ("specialized", "d", [(0, 11, 6), (0, 11, 7), (0, 11, 8)]),
    ("specialized", "n", [(0, 11, 0), (0, 11, 1), (0, 11, 2), (0, 12, 0), (0, 11, 3)]),
    ("standard", "", [(0, 3, 8), (0, 3, 9), (0, 15, 8), (0, 14, 6)]),
]
GLOAMRAY = Sheet(
    "Gloamray", "gargantuan", 15, 240, 0, 120, (10, 18, 10, 4, 14, 10),
    attacks=2, multiattack=("Bite", "Lash"),
    powers=(
        attack("Bite", 11, Roll(4, 8, 8), "piercing", reach=40),
        attack("Lash", 11, Roll(4, 6, 8), "slashing", reach=40),
    ),
)  # fmt: skip


def company(ship, officers, crew):
    found = []
    for post, spot, sheet in officers:
        officer = muster.enlist(f"{ship.id[0]}{len(found) + 1}", sheet, ship.side, ship.id, post)
        found.append(replace(officer, place=Place(ship.id, *spot), character=ship.id == "heron"))
    for grade, station, spots in crew:
        trained = ship.station(station).kind if station else ""
        for spot in spots:
            key = f"{ship.id[0]}{len(found) + 1}"
            hand = muster.hand(key, f"No. {len(found) + 1}", ship, grade, trained, station)
            found.append(replace(hand, place=Place(ship.id, *spot)))
    return found


def worked_battle():
    """Gloamray, 90 ft, Heron, 230 ft, Grudge; before initiative."""
    heron = replace(muster.launch(HERON, "heron", "Heron", "heron"), charges=10)
    grudge = replace(muster.launch(GRUDGE, "grudge", "Grudge", "grudge"), charges=10)
    ray = replace(muster.enlist("ray", GLOAMRAY, "ray"), place=Place("", 0, -140, 0))
    return Battle({key: Side(key, key) for key in ("heron", "grudge", "ray")}).having(
        heron,
        replace(grudge, x=310, heading=4),
        *company(heron, HERON_OFFICERS, HERON_CREW),
        *company(grudge, GRUDGE_OFFICERS, GRUDGE_CREW),
        ray,
    )
