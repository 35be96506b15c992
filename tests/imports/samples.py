"""Small files of our own in each format, with the quirks of real ones."""

import json
from base64 import b64encode
from io import BytesIO
from pathlib import Path

from PIL import Image

from combat.imports.files import read_file

HOMEBREW = Path(__file__).parent.parent / "data" / "homebrew.json"


def read(data, **options):
    content = data if isinstance(data, bytes) else json.dumps(data).encode()
    return read_file(BytesIO(content), "sample.json", **options)


def one(data, **options):
    (find,) = read(data, **options).finds
    return find


def homebrew():
    return json.loads(HOMEBREW.read_text())


def monster(**changes):
    return homebrew()["monster"][0] | changes


def vehicle(**changes):
    return homebrew()["vehicle"][0] | changes


def srd_monster(**changes):
    routine = "It makes three attacks: one with its bite and two with its claws."
    melee = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit:"
    breath = (
        "It uses one of these.\n"
        "Sleet. Ice fills a 30-foot line that is 10 feet wide. Each creature there must make a "
        "DC 12 Dexterity saving throw, taking 14 (4d6) cold damage on a failed save, or half as "
        "much damage on a successful one.\n"
        "Lull. Each creature in a 15-foot cone must succeed on a DC 11 Wisdom saving throw or fall "
        "unconscious for 1 minute."
    )
    return {
        "index": "frost-newt", "name": "Frost Newt", "size": "Large", "type": "dragon",
        "armor_class": [{"type": "dex", "value": 12}, {"type": "spell", "value": 15}],
        "hit_points": 52, "speed": {"walk": "20 ft.", "swim": "60 ft.", "hover": True},
        "strength": 16, "dexterity": 14, "constitution": 15,
        "intelligence": 6, "wisdom": 11, "charisma": 8,
        "proficiencies": [
            {"value": 4, "proficiency": {"name": "Saving Throw: CON"}},
            {"value": 6, "proficiency": {"name": "Skill: Stealth"}},
        ],
        "damage_resistances": [
            "piercing and slashing from nonmagical weapons that aren't silvered"
        ],
        "damage_vulnerabilities": ["fire while dry"],
        "condition_immunities": [{"index": "prone", "name": "Prone"}],
        "actions": [
            {"name": "Multiattack", "desc": routine},
            {"name": "Bite", "desc": f"{melee} 7 (1d8 + 3) piercing damage."},
            {"name": "Claw", "desc": f"{melee} 1 slashing damage."},
            {"name": "Breaths", "desc": breath, "dc": {"success_type": "none"},
             "usage": {"type": "recharge on roll", "min_value": 5}},
        ],
    } | changes  # fmt: skip


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def portal(start, end, closed=True):
    return {"bounds": line(start, end), "closed": closed}


def cabin_map(**changes):
    """Cropped to 6 × 4 from (10, 20): a 4 × 2 cabin with a door and an open portal."""
    picture = BytesIO()
    Image.new("RGB", (60, 40), "peru").save(picture, "PNG")
    return {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 6.0, "y": 4}},
        "line_of_sight": [
            line((13, 21), (15, 21), (15, 21), (15, 23), (11, 23), (11, 21), (12, 21)),
            line((40, 40), (45, 40)),
        ],
        "portals": [
            portal((12, 21), (13, 21)),
            portal((15, 22), (15, 23), closed=False),
            portal((41, 40), (42, 40)),
        ],
        "image": b64encode(picture.getvalue()).decode(),
    } | changes


def modifier(kind, subject, value=None, **more):
    return {"type": kind, "subType": subject, "value": value, "isGranted": False, **more}


def taken(name, level, first=True, features=(), **definition):
    listed = [{"definition": {"id": id, "requiredLevel": needs}} for id, needs in features]
    return {
        "level": level,
        "isStartingClass": first,
        "definition": {"name": name, **definition},
        "subclassDefinition": None,
        "classFeatures": listed,
    }


def item(name, equipped=True, attuned=False, **definition):
    return {"equipped": equipped, "isAttuned": attuned, "definition": {"name": name, **definition}}


HALF_PLATE = item("Half Plate", armorClass=15, armorTypeId=2)
SHIELD = item("Shield", armorClass=2, armorTypeId=4)
RAPIER = item(
    "Rapier", damage={"diceCount": 1, "diceValue": 8}, damageType="Piercing", attackType=1,
    categoryId=2, range=5, longRange=5, properties=[{"name": "Finesse"}],
)  # fmt: skip


def character(scores=(12, 14, 16, 10, 15, 8), **changes):
    """A 5th-level barbarian, with 40 HP before Constitution."""
    return {
        "id": 31337, "username": "private-user", "notes": {"backstory": "private-notes"},
        "name": "Brannoc",
        "stats": [{"id": id, "value": score} for id, score in enumerate(scores, 1)],
        "bonusStats": [{"id": 1, "value": None}],
        "baseHitPoints": 40, "bonusHitPoints": None, "overrideHitPoints": None,
        "race": {"sizeId": 4, "weightSpeeds": {"normal": {"walk": 30}, "override": None}},
        "classes": [taken("Barbarian", 5, features=[(1, 1), (2, 5), (3, 20)])],
        "inventory": [RAPIER],
        "modifiers": {
            "class": [
                modifier("set", "unarmored-armor-class", statId=3, componentId=1),
                modifier("proficiency", "martial-weapons", componentId=1),
                modifier("set", "extra-attacks", 1, componentId=2),
                modifier("bonus", "strength-score", 4, componentId=3),
            ]
        },
    } | changes  # fmt: skip
