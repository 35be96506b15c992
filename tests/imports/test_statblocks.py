import pytest

from combat.imports.bestiary.multiattack import read_multiattack
from combat.imports.bestiary.powers import read_power
from combat.rules.dice_text import read_damage
from combat.rules.sheets import Area, Defence, Power, Save
from tests.imports.samples import one, srd_monster

MELEE = "Melee Weapon Attack: +4 to hit, reach 10 ft., one target. Hit: "
NEW_MELEE = "Melee Attack Roll: +4, reach 10 ft. Hit: "


def power(text):
    return read_power(Power("Trick", "action", text=text))


@pytest.mark.parametrize(
    ("text", "damage", "warned"),
    [
        (MELEE + "99 (2d6 + 2) slashing damage.", "2d6+2 slashing", False),
        (
            MELEE + "1 (1d4 − 1) acid damage plus 3 (1d6) cold damage.",
            "1d4-1 acid + 1d6 cold",
            False,
        ),
        (MELEE + "1 piercing damage.", "1 piercing", False),
        (MELEE + "8 (1d8 + 1d6) fire damage.", "1d8 fire + 1d6 fire", False),
        (
            MELEE + "4 (1d8) slashing damage, or 5 (1d10) slashing damage in both hands, plus "
            "3 (1d6) fire damage.",
            "1d8 slashing + 1d6 fire",
            True,
        ),
        (MELEE + "3 (1d6) fire damage. It takes 2 (1d4) fire damage each turn.", "1d6 fire", True),
        (MELEE + "3 (1d6) cold or fire damage.", "1d6 cold", True),
        (MELEE + "1d8 + PB + 2 force damage.", "", True),
        (NEW_MELEE + "5 (1d6 + 2) Slashing damage.", "1d6+2 slashing", False),
        (
            NEW_MELEE + "3 (1d6) Cold damage, plus 2 (1d4) Cold damage if it had Advantage.",
            "1d6 cold",
            True,
        ),
    ],
)
def test_an_attack_rolls_only_the_damage_that_always_applies(text, damage, warned):
    attack, left_over = power(text)
    assert (attack.takes, attack.to_hit, attack.reach) == ("attack", 4, 10)
    assert attack.damage == read_damage(damage)
    assert bool(left_over) == warned


def test_a_thrown_weapon_has_reach_and_range():
    attack, _ = power(
        "Melee or Ranged Weapon Attack: +3 to hit, reach 5 ft. or range 600/2,400 ft., one target. "
        "Hit: 3 (1d6) piercing damage."
    )
    assert (attack.reach, attack.range, attack.long_range) == (5, 600, 2400)


def test_a_hit_that_forces_a_save():
    attack, _ = power(
        MELEE + "2 (1d4) piercing damage, and the target must succeed on a DC 13 Constitution "
        "saving throw or take 7 (2d6) poison damage and be poisoned for 1 minute."
    )
    assert attack.damage == read_damage("1d4 piercing")
    assert (attack.save, attack.save_damage) == (Save("con", 13), read_damage("2d6 poison"))
    assert (attack.charm.conditions, attack.charm.rounds) == (("poisoned",), 10)


def test_a_condition_with_a_proviso_is_left_to_the_gm():
    attack, left_over = power(
        NEW_MELEE + "2 Cold damage. If it is Small, it has the Prone condition."
    )
    assert attack.charm is None
    assert "prone" in left_over


@pytest.mark.parametrize(
    ("where", "area", "distance"),
    [
        ("each creature in a 30-foot Cone", Area("cone", 30), 0),
        ("each creature in a 90-foot-long, 10-foot-wide Line", Area("line", 90, 10), 0),
        ("each creature in a 5-foot-wide, 60-foot-long line", Area("line", 60), 0),
        (
            "each creature in a 20-foot-radius Sphere on a point within 90 feet",
            Area("sphere", 20),
            90,
        ),
        ("each enemy in a 15-foot Emanation", Area("sphere", 15, selective=True), 0),
        ("each creature within 10 feet", Area("sphere", 10), 0),
        ("one creature it can see within 60 feet", None, 60),
    ],
)
def test_a_save_in_the_wording_of_2024(where, area, distance):
    blast, left_over = power(
        f"Dexterity Saving Throw: DC 15, {where}. Failure: 14 (4d6) Fire damage, and the target "
        "has the Blinded condition until the end of its next turn. Success: Half damage only."
    )
    assert (blast.save, blast.area, blast.range) == (Save("dex", 15, half=True), area, distance)
    assert (blast.takes, blast.damage, left_over) == ("action", read_damage("4d6 fire"), "")
    assert (blast.charm.conditions, blast.charm.rounds) == (("blinded",), 1)


@pytest.mark.parametrize(
    ("text", "count", "routine"),
    [
        ("It makes one Bite attack and two Claw attacks.", 3, ("Bite", "Claws", "Claws")),
        ("It makes two attacks: one with its claw and one to bite.", 2, ("Claws", "Bite")),
        ("It makes two Bite or Spit attacks.", 2, ()),
        ("It makes three attacks, using Bite or Spit in any combination.", 3, ()),
        ("It makes two Claw attacks or three Spit attacks.", 3, ()),
        ("It makes two melee attacks.", 2, ()),
        ("It makes as many Bite attacks as it has mouths.", 0, ()),
    ],
)
def test_multiattack(text, count, routine):
    assert read_multiattack(text, ["Bite", "Claws", "Spit"]) == (count, routine)


def test_each_choice_of_an_action_is_a_power_with_the_range_that_they_share():
    text = (
        "It turns one eye on a target within 90 feet:\n"
        "1: Dull Eye. Wisdom Saving Throw: DC 12. Failure: 3 (1d6) Psychic damage.\n"
        "2: Cold Eye. Constitution Saving Throw: DC 12. Failure: 4 (1d8) Cold damage."
    )
    sheet = one(srd_monster(actions=[{"name": "Eyes", "desc": text}])).sheet
    assert [(eye.name, eye.range) for eye in sheet.powers] == [("Dull Eye", 90), ("Cold Eye", 90)]


def test_an_srd_monster():
    found = one([srd_monster()])
    sheet = found.sheet
    assert (sheet.size, sheet.ac, sheet.hp, sheet.speed, found.fastest) == ("large", 12, 52, 20, 60)
    assert (sheet.save_bonus("con"), sheet.check_bonus("dex", "stealth")) == (4, 6)
    assert sheet.multiattack == ("Bite", "Claw", "Claw")
    assert sheet.immune_to == ("prone",)
    assert sheet.defences == tuple(Defence("resistance", t, True) for t in ("piercing", "slashing"))
    sleet, lull = sheet.powers[2:]
    assert (sleet.save, sleet.area, sleet.recharge) == (
        Save("dex", 12, True),
        Area("line", 30, 10),
        5,
    )
    assert (lull.area, lull.charm.conditions) == (Area("cone", 15), ("unconscious",))
    for doubt in ("other AC of 15", "silvered", "fire while dry"):
        assert doubt in " ".join(found.warnings)
