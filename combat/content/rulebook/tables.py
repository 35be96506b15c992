"""Each rule's table, drawn from the numbers that the engine plays by."""

from collections.abc import Iterator
from itertools import pairwise

from combat.content.rulebook.figures import filled_in
from combat.rules.actions import ACTIONS
from combat.rules.actions.manoeuvres import Fly
from combat.rules.actions.mechanic import PATCH_DC
from combat.rules.actions.navigator import SCANS
from combat.rules.fighting.shelter import BELOW_DECK, by_hull
from combat.rules.geometry.cover import Cover
from combat.rules.ships import charges, hull_hits
from combat.rules.ships.stations import FITTINGS, SQUARES_A_SIDE, STATION_OF, WEAPONS, Kind
from combat.rules.terms import CREW_BONUS, signed

Rows = Iterator[tuple[object, ...]]  # the first is the heading


def options() -> Rows:
    yield "Option", "By default", "Or"
    yield "Ram damage", "scaled", "literal"
    yield "Helm", "one manoeuvre a turn", "one for free, plus Barrel Roll or Dogfighting"
    yield "Normal operation", "rolled when the helm picks nothing else", "not rolled"
    yield "Enemy numbers", "hidden until scanned", "open"
    yield "Diagonals", "5 ft", "alternating 5 and 10"


def stations() -> Rows:
    def squares(kind: Kind) -> str:
        return f"{SQUARES_A_SIDE[kind]}×{SQUARES_A_SIDE[kind]}"

    officers = {kind: post.capitalize() for post, kind in STATION_OF.items()}
    yield "Station", "Squares", "AC", "HP", "Officer", "Most crew"
    for kind, fitting in FITTINGS.items():
        officer = officers.get(kind, "Captain")
        yield fitting.name, squares(kind), fitting.ac, fitting.hp, officer, fitting.crew
    yield "Ship weapon", squares("weapon"), "its own", "its own", officers["weapon"], "its own"


def weapons() -> Rows:
    yield "Weapon", "AC", "HP", "Range (ft)", "Damage", "Load / aim", "Crew"
    for gun in WEAPONS:
        least = f", nothing within {gun.min_range}" if gun.min_range else ""
        reach = f"{gun.range:,}/{gun.long_range:,}{least}"
        yield gun.name, gun.ac, gun.hp, reach, gun.damage, f"{gun.load} / {gun.aim}", gun.crew


def refuelling() -> Rows:
    yield "Fuel", "Charges"
    yield "A Glyph Fish", charges.FISH_CHARGES
    for rarity, gives in charges.ITEM_CHARGES.items():
        yield f"A disenchanted item: {rarity}", gives
    yield "A spell slot, fed to the Core or paying for an officer’s action", "its level"


def crew() -> Rows:
    yield "Grade", "Bonus", "Works"
    trained = "the station they are trained for"
    works = "any station", trained, f"{trained}, and can be its officer"
    for (grade, bonus), where in zip(CREW_BONUS.items(), works, strict=True):
        yield grade.capitalize(), signed(bonus), where


def manoeuvres() -> Rows:
    yield "Manoeuvre", "DC"
    for action in ACTIONS.values():
        if issubclass(action, Fly):
            yield action.manoeuvre.name, action.manoeuvre.dc


def scan() -> Rows:
    yield "Scanned", "You gain"
    for words in SCANS.values():
        yield tuple(words.split(": "))


def patch_repair() -> Rows:
    yield "The station shows", "DC"
    for status, dc in PATCH_DC.items():
        yield status.label, dc


def stability() -> Rows:
    hampered, fails = "ship actions have disadvantage", "ship actions fail"
    rows = (
        ("Wheel", hampered,
         "Encourage and Taunt have a {captain.MISTAKEN}% chance to be taken for each other", fails),
        ("Helm", hampered, "speed is halved", f"speed is 0; {fails}"),
        ("Spellglass", hampered, "scans reach {navigator.FAILING_SCAN_FEET} ft", fails),
        ("Weapon", "attacks have disadvantage", "no attack beyond normal range", "no attack"),
        ("Core", "every other station is at least Damaged",
         "every station is at least Malfunctioning; who spends a charge takes {charges.BACKLASH}",
         "it explodes"),
        ("Fins", "the Spelljammer’s saves and contests have disadvantage",
         "turning takes a DC {spelljammer.TURNING_DC} Acrobatics check by the Spelljammer",
         "the ship can’t turn"),
        ("Hull", *(f"below deck has {c.label}" for s, c in BELOW_DECK.items() if s)),
    )  # fmt: skip
    yield "Component", "Damaged", "Malfunctioning", "Wrecked"
    for row in rows:
        yield tuple(map(filled_in, row))


def hull_table() -> Rows:
    yield "Hull HP", "Core", "Helm", "Wheel", "Internal weapon", "Crew or passenger", "Nothing"
    for name, tops in hull_hits.TABLE.items():
        spans = pairwise((0, *tops, 100))
        yield name, *(f"{low + 1}–{top}" if top > low else "–" for low, top in spans)


def ship_cover() -> Rows:
    def words(cover: Cover) -> str:
        if cover is Cover.TOTAL:
            return "can’t be targeted"
        return f"{cover.label} (+{cover.bonus} to AC and Dexterity saves)" if cover else "none"

    yield "Hull", "Above deck, against ranged attacks", "Below deck"
    for status, below in BELOW_DECK.items():
        above = by_hull(status, above=True, ranged=True)
        yield status.label if status else "Above half", words(above), words(below)


def fifth_edition() -> Rows:
    rows = {
        "Checks and saves": "Meet or beat the DC.",
        "Advantage": "Any advantage and any disadvantage cancel fully, but for ship actions.",
        "Attacks": "A natural 20 hits and crits; a natural 1 misses.",
        "Range": "Disadvantage beyond normal range; no attack beyond long. Disadvantage with an "
        "able enemy within 5 ft that can see the attacker. A melee attack has neither, whatever "
        "its reach.",
        "Cover": f"+{Cover.HALF.bonus} or +{Cover.THREE_QUARTERS.bonus} to AC and Dexterity saves. "
        "Total cover forbids targeting. Only the best applies.",
        "Temporary HP": "Lost first; never added together (keep the higher); not healed.",
        "Concentration": "A Constitution save for each source of damage, damage to temporary HP "
        "too: DC {concentration.LEAST_DC}, or half the damage if higher. It ends on being "
        "incapacitated, or on a second such spell.",
        "Exhaustion": "1: disadvantage on checks. 2: half speed. 3: disadvantage on attacks and "
        "saves. 4: half maximum HP. 5: speed 0. 6: death. A long rest removes one.",
        "Conditions": "All of 5e’s, with their effects on rolls, actions and speed. Prone: "
        "disadvantage on its attacks; attacks on it have advantage within 5 ft and disadvantage "
        "beyond; standing costs half speed.",
        "Dying": "At 0 HP a character is unconscious, or dead if the excess reaches their maximum. "
        "A death save each turn: {dying.DEATH_SAVE_DC} or more succeeds, three of a kind settles "
        "it, a 1 is two failures, a 20 restores 1 HP. Damage is a failure, a crit two. Crew and "
        "monsters just die.",
        "A turn": "Movement, an action, a bonus action. One reaction, regained at the start of "
        "the turn.",
        "Dodge": "Attacks on you have disadvantage if you can see the attacker, and your Dexterity "
        "saves have advantage.",
        "Grappling": "Escape is a contest, or a check against a monster’s escape DC. Dragging "
        "halves speed, unless the other is two sizes smaller.",
        "Opportunity attacks": "A reaction when an enemy in sight leaves reach, but not on "
        "Disengage, a teleport or forced movement.",
        "Shield": "A reaction after being hit: +{reactions.SHIELD_AC} AC, against that attack too, "
        "until the caster’s next turn.",
    }
    yield "Topic", "Rule"
    for topic, rule in rows.items():
        yield topic, filled_in(rule)


TABLES = {
    "options": options,
    "stations": stations,
    "weapons": weapons,
    "refuelling": refuelling,
    "crew": crew,
    "manoeuvres": manoeuvres,
    "scan": scan,
    "patch-repair": patch_repair,
    "stability": stability,
    "hull-hits": hull_table,
    "ship-cover": ship_cover,
    "fifth-edition": fifth_edition,
}
