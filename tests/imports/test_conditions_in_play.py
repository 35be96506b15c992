"""Durations, holds, melee spells and bonuses to saves: imported, or brought up from version 1."""

import msgspec
import pytest

from combat.imports.bestiary.powers import read_power
from combat.rules import conditions
from combat.rules.sheets import Power, Sheet
from combat.upgrades import upgrade
from tests.imports.samples import character, item, modifier, one, read, srd_monster, taken
from tests.rules.skirmish import skirmish

HIT = "Melee Weapon Attack: +9 to hit, reach 5 ft., one target. Hit: 4 (1d8) slashing damage"
TALONS = (
    f"{HIT}, and the target is grappled (escape DC 19). Until this grapple ends, the target is "
    "restrained."
)
SHRIEK = (
    "Each creature within 20 feet of it must succeed on a DC 14 Constitution saving throw or be "
    "stunned until the {} next turn ."
)
ENDINGS = [
    ("end of the newt’s", "user end"),
    ("start of the newt's", "user start"),
    ("end of its", "target end"),
    ("end of the creature's", "target end"),
    ("start of their", "target start"),
]


def charm(text):
    return read_power(Power("Trick", "action", text=text))[0].charm


def upgraded(**sheet):
    return msgspec.convert(upgrade("sheet", {"name": "Old", **sheet}, 1), Sheet)


@pytest.mark.parametrize(("words", "ends"), ENDINGS)
def test_whose_turn_ends_it(words, ends):
    text = SHRIEK.format(words)
    stored = {"name": "Trick", "conditions": ["stunned"], "rounds": 1}
    [old] = upgraded(powers=[{"name": "Trick", "text": text, "charm": stored}]).powers
    assert (charm(text).rounds, charm(text).ends) == (1, ends)
    assert old.charm == charm(text)


@pytest.mark.parametrize(
    ("text", "given", "largest"),
    [
        (TALONS, ("grappled", "restrained"), None),
        (
            f"{HIT}. If the target is a Large or smaller creature, it is grappled (escape DC 19).",
            ("grappled",),
            "large",
        ),
        (
            f"{HIT}. The target is grappled (escape DC 19) if it is Medium or smaller.",
            ("grappled",),
            "medium",
        ),
        (
            "Melee Attack Roll: +9, reach 5 ft. Hit: 4 (1d8) Slashing damage. If the target is a "
            "Huge or smaller creature, it has the Grappled condition (escape DC 19), and it has "
            "the Restrained condition until the grapple ends.",
            ("grappled", "restrained"),
            "huge",
        ),
    ],
)
def test_a_hold(text, given, largest):
    assert (charm(text).conditions, charm(text).escape_dc, charm(text).largest) == (
        given,
        19,
        largest,
    )


@pytest.mark.rule("areas")
@pytest.mark.parametrize(
    ("who", "more", "flags"),
    [
        ("creature", "", (False, False)),
        ("creature of the newt's choice", "", (True, False)),
        ("creature", " A loose object there also takes the damage.", (False, True)),
    ],
)
def test_whom_and_what_an_area_harms(who, more, flags):
    text = f"Each {who} within 20 feet must make a DC 9 Wisdom saving throw or take 3 force damage."
    area = read_power(Power("Hum", "action", text=text + more))[0].area
    assert (area.selective, area.harms_objects) == flags


def test_an_old_hold_gains_what_its_text_says():
    stored = {"name": "Trick", "conditions": ["grappled"]}
    powers = [{"name": "Trick", "text": text, "charm": dict(stored)} for text in (TALONS, "")]
    told, untold = upgraded(powers=powers).powers
    assert (told.charm, untold.charm.escape_dc) == (charm(TALONS), 0)


def test_a_melee_spell_attack_has_reach_and_no_range():
    text = (
        "Melee Spell Attack: +5 to hit, range 30 ft., one creature. Hit: 3 (1d6) piercing damage."
    )
    new, _ = read_power(Power("Lash", "action", text=text))
    [old] = upgraded(powers=[{"name": "Lash", "to_hit": 5, "range": 30, "text": text}]).powers
    [whip] = upgraded(powers=[{"name": "Thorn Whip", "to_hit": 5, "range": 30}]).powers
    assert {(power.reach, power.range) for power in (new, old, whip)} == {(30, 0)}
    assert whip.takes == "action"  # so it makes no opportunity attack at 30 ft


@pytest.mark.rule("durations")
def test_an_imported_shriek_stuns_through_its_users_next_turn():
    shriek = {"name": "Shriek", "desc": SHRIEK.format("end of the newt's")}
    game = skirmish().add(
        "newt", "wild", ("ours", 0, 13, 3), one(srd_monster(actions=[shriek])).sheet
    )
    game.turn_to("newt").do("use", "newt", "d20: 1", power="Shriek")
    assert not conditions.able(game.turn_to("newt")["gunner"])
    assert conditions.able(game.turn_to("ours")["gunner"])


@pytest.mark.parametrize(("attack_type", "reach", "far"), [(1, 30, 0), (2, 0, 30)])
def test_a_characters_melee_spell(attack_type, reach, far):
    lash = {
        "name": "Lash", "activation": {"activationType": 1}, "range": {"rangeValue": 30},
        "requiresAttackRoll": True, "attackType": attack_type,
        "modifiers": [modifier("damage", "piercing", die={"diceCount": 1, "diceValue": 6})],
    }  # fmt: skip
    druid = taken("Druid", 1, canCastSpells=True, spellCastingAbilityId=5)
    power = one(character(classes=[druid], spells={"class": [{"definition": lash}]})).sheet.powers[
        -1
    ]
    assert (power.name, power.reach, power.range) == ("Lash", reach, far)


def test_a_ring_adds_to_all_saves_and_did_in_version_1():
    ring = item("Ring", grantedModifiers=[modifier("bonus", "saving-throws", 1)])
    sheet = one(character(inventory=[ring])).sheet
    assert (sheet.all_saves, sheet.save_bonus("con")) == (1, 4)
    stated = [
        [name, 3 if name == "wis" else 1] for name in ("str", "dex", "con", "int", "wis", "cha")
    ]
    old = upgraded(stated=stated, saves=["wis"])
    assert (old.all_saves, old.save_bonus("wis"), upgraded(stated=stated[1:]).all_saves) == (
        1,
        3,
        0,
    )


def test_old_effects_get_ids_and_a_lock_forgets_its_target():
    def state():
        lock = {"charm": {"name": "Target Lock"}, "rule": "target-lock", "against": "theirs"}
        patches = [{"charm": {"name": "Patched"}, "station": key} for key in ("helm", "core")]
        return {"ships": {"ours": {"id": "ours", "design": "digest", "effects": [lock, *patches]}}}

    lock, *patches = upgrade("snapshot", {"state": state()}, 1)["state"]["ships"]["ours"]["effects"]
    assert len({effect["id"] for effect in (lock, *patches)}) == 3
    assert "against" not in lock


def test_a_monster_with_too_many_powers_is_skipped_with_the_reason():
    claws = [{"name": f"Claw {n}", "desc": HIT} for n in range(101)]
    [why] = read([srd_monster(), srd_monster(actions=claws)]).skipped
    assert "at most 100 attacks" in why
