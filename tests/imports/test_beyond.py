import msgspec
import pytest

from combat.rules.dice_text import read_damage
from combat.rules.sheets import Area, Save
from tests.imports.samples import HALF_PLATE, SHIELD, character, item, modifier, one, read, taken

PLATE = item(
    "Plate", armorClass=18, armorTypeId=3, grantedModifiers=[modifier("bonus", "armor-class", 1)]
)
WARDING = [modifier("bonus", "armor-class", 1), modifier("bonus", "saving-throws", 1)]
MONK = {
    "classes": [taken("Monk", 5)],
    "modifiers": {
        "class": [
            modifier("set", "unarmored-armor-class", statId=5),
            modifier("bonus", "unarmored-movement", 10),
        ]
    },
}


def sheet(**changes):
    return one(character(**changes)).sheet


def ring(attuned):
    return item("Ring", attuned=attuned, canAttune=True, grantedModifiers=WARDING)


def test_every_wrapping_reads_alike_and_nothing_personal_is_kept():
    bare = read(character())
    assert read({"character": character()}) == read({"success": True, "data": character()}) == bare
    assert b"private" not in msgspec.json.encode(bare)
    assert b"31337" not in msgspec.json.encode(bare)


def test_scores():
    race = [modifier("bonus", "dexterity-score", 2), modifier("set", "intelligence-score", 19)]
    found = sheet(
        modifiers={"race": race},
        bonusStats=[{"id": 1, "value": 1}],
        overrideStats=[{"id": 6, "value": 3}],
    )
    assert found.scores == (13, 16, 16, 19, 15, 3)


def test_features_of_later_levels_do_not_count():
    assert (sheet().scores[0], sheet().attacks, sheet().proficiency) == (12, 2, 3)


@pytest.mark.parametrize(
    ("changes", "ac"),
    [
        ({}, 10 + 2 + 3),
        ({"inventory": [SHIELD]}, 10 + 2 + 3 + 2),
        ({"inventory": [HALF_PLATE]}, 17),
        ({"inventory": [HALF_PLATE], "scores": (10, 20, 20, 10, 10, 10)}, 17),
        ({"inventory": [HALF_PLATE | {"equipped": False}]}, 15),
        ({"inventory": [HALF_PLATE, PLATE, SHIELD, SHIELD]}, 18 + 1 + 2),
        ({"inventory": [ring(attuned=True)]}, 16),
        ({"inventory": [ring(attuned=False)]}, 15),
        ({"characterValues": [{"typeId": 1, "value": 21}, {"typeId": 2, "value": 1}]}, 21),
        ({"characterValues": [{"typeId": 2, "value": 1}, {"typeId": 3, "value": 2}]}, 18),
        ({"modifiers": {"race": [modifier("set", "minimum-base-armor", 17)]}}, 17),
        (MONK, 10 + 2 + 2),
        (MONK | {"inventory": [SHIELD], "scores": (10, 14, 10, 10, 20, 10)}, 10 + 2 + 2),
    ],
)
def test_armour_class(changes, ac):
    assert sheet(**changes).ac == ac


def test_a_monk_is_quick_only_without_armour():
    assert (sheet(**MONK).speed, sheet(**MONK, inventory=[SHIELD]).speed) == (40, 30)


def test_hit_points():
    assert (sheet().hp, sheet(bonusHitPoints=3).hp, sheet(overrideHitPoints=9).hp) == (55, 58, 9)
    assert one(character()).workings["hp"] == "Hit dice 40, Constitution +15"


def test_a_multiclass_character():
    half = {"canCastSpells": True, "spellRules": {"multiClassSpellSlotDivisor": 2}}
    second = {"componentId": 7, "availableToMulticlass": False}
    found = sheet(
        classes=[
            taken("Paladin", 5, **half),
            taken("Sorcerer", 3, first=False, features=[(7, 1)], canCastSpells=True),
        ],
        modifiers={
            "race": [modifier("bonus", "hit-points-per-level", 1, componentId=99)],
            "class": [
                modifier("bonus", "hit-points-per-level", 1, componentId=7),
                modifier("proficiency", "constitution-saving-throws", **second),
            ],
        },
    )
    assert (found.hp, found.slots, found.saves) == (40 + 3 * 8 + 8 + 3, (4, 3, 2), ())


def test_training_and_resistances():
    feats = [
        modifier("proficiency", "navigators-tools"),
        modifier("expertise", "sleight-of-hand"),
        modifier("proficiency", "wisdom-saving-throws"),
        *[modifier("resistance", "fire")] * 2,
    ]
    found = sheet(modifiers={"feat": feats}, inventory=[ring(attuned=True)])
    assert found.check_bonus("wis", "navigator's tools") == 2 + 3
    assert found.check_bonus("dex", "sleight of hand") == 2 + 6
    assert (found.save_bonus("wis"), found.save_bonus("cha")) == (2 + 3 + 1, -1 + 1)
    assert len(found.defences) == 1


def test_a_finesse_weapon_uses_the_better_ability():
    rapier = sheet().powers[0]
    assert (rapier.to_hit, rapier.damage, rapier.range) == (5, read_damage("1d8+2 piercing"), 0)


def test_spells():
    grown = {
        "higherLevelDefinitions": [
            {"level": n, "dice": {"diceCount": c, "diceValue": 8}} for n, c in ((5, 2), (11, 3))
        ]
    }
    damage = modifier("damage", "cold", die={"diceCount": 1, "diceValue": 8}, atHigherLevels=grown)
    known = [
        {"name": "Nip", "requiresAttackRoll": True, "modifiers": [damage]},
        {
            "name": "Squall", "level": 1, "saveDcAbilityId": 2, "modifiers": [damage],
            "description": "half as much", "range": {"aoeType": "Cone", "aoeValue": 15},
        },
        {"name": "Shield", "level": 1},
    ]  # fmt: skip
    found = sheet(
        classes=[taken("Druid", 5, canCastSpells=True, spellCastingAbilityId=5)],
        classSpells=[{"spells": [{"definition": spell} for spell in known]}],
    )
    nip, squall = found.powers[-2:]
    assert (nip.to_hit, nip.damage) == (5, read_damage("2d8 cold"))
    assert (squall.save, squall.area, squall.slot) == (Save("dex", 13, True), Area("cone", 15), 1)
    assert "shield" in found.spells


@pytest.mark.parametrize(
    ("feat", "bonus"),
    [
        (modifier("bonus", "initiative", 5), 5),
        (modifier("bonus", "initiative", statId=5), 2),
        (modifier("bonus", "initiative", bonusTypes=[1]), 3),
        (modifier("proficiency", "initiative"), 3),
        (modifier("half-proficiency", "initiative"), 1),
    ],
)
def test_each_way_of_adding_to_initiative(feat, bonus):
    assert one(character(modifiers={"feat": [feat]})).sheet.initiative == bonus


def test_armour_of_no_known_kind_is_warned_of():
    found = one(character(inventory=[item("Odd Mail", armorClass=16)]))
    assert any("Odd Mail" in warning for warning in found.warnings)
