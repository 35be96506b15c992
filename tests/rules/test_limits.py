"""What people can make as big as they like is refused past a limit, as it comes in."""

import msgspec
import pytest
from msgspec.structs import replace

from combat.rules import limits
from combat.rules.errors import Refusal
from combat.rules.modifiers import Charm, Modifier
from combat.rules.sheets import Area, Power, Rider, Sheet
from combat.rules.terms import Roll
from tests.rules.skirmish import CUTTER, SWORD, hurts, skirmish

HUGE = Charm("Luck", (Modifier("bonus", "attack", Roll(100, 100)),))
CHARMS = [
    (HUGE, "at most 10 dice"),
    (Charm("Many", (Modifier("ac"),) * 13), "at most 12 changes"),
    (Charm("Long", rounds=10**9), "1,000,000 rounds"),
    (Charm("Backwards", rounds=-1), "1,000,000 rounds"),
    (Charm("Flat", conditions=("prone",) * 99), "each condition once"),
    (Charm("Sharp", (Modifier("extra damage", amount=Roll(150)),) * 2), "at most 200 dice"),
]
POWERS = [
    (Power("Bits", damage=hurts(1, 4, "fire") * 13), "at most 12 parts"),
    (Power("Heap", save_damage=hurts(150, 4, "fire") * 2), "at most 200 dice"),
    (Power("Luck", charm=HUGE), "at most 10 dice"),
]


@pytest.mark.parametrize(("charm", "reason"), CHARMS)
def test_an_effect(charm, reason):
    game = skirmish().refused(reason, "add-effect", targets=["gunner"], effect=charm)
    for force in False, True:
        game.refused(reason, "lens-spell", "mechanic", effect=charm, force=force)


@pytest.mark.parametrize(("power", "reason"), POWERS)
def test_a_power(power, reason):
    game = skirmish()
    for force in False, True:
        game.refused(reason, "inflict", targets=["gunner"], power=power, force=force)
        for op in "use", "save-power":
            game.refused(reason, op, "gunner", power=power, force=force)


def test_a_full_sheet_takes_no_new_power_but_one_can_be_replaced():
    game = skirmish().sheet("gunner", powers=tuple(replace(SWORD, name=str(n)) for n in range(100)))
    game.refused("at most 100 attacks", "save-power", "gunner", power=SWORD)
    assert game.do("save-power", "gunner", power=Power("7"))["gunner"].sheet.powers[7] == Power("7")


def test_a_sheet_from_before_the_limits_is_read_and_edited_but_doesnt_grow():
    old = Sheet("Old", powers=(Power("Luck", charm=HUGE),), riders=(Rider("Aim"),) * 30)
    assert msgspec.json.decode(msgspec.json.encode(old), type=Sheet) == old
    limits.check_sheet(replace(old, ac=20), before=old)
    with pytest.raises(Refusal, match="at most 20 riders"):
        limits.check_sheet(replace(old, riders=old.riders * 2), before=old)


def test_a_bearer_of_forty_effects_takes_only_those_of_the_rules():
    game = skirmish()
    for number in range(40):
        game.afflict("gunner", name=str(number))
    game.refused("bears 40", "add-effect", targets=["gunner"], effect=Charm("More"))
    game.refused("bears 40", "add-bonus", "gunner", amount=Roll(1, 4))
    aura = Power("Aura", "action", area=Area("sphere", 5), range=5, charm=Charm("Aura"))
    game.do("use", "gunner", power=aura, at=game["gunner"].place).do("drop-prone", "gunner")
    assert game.effects("gunner") == {*map(str, range(40)), "Prone"}


@pytest.mark.rule("core-explosion")
def test_a_vast_core_rolls_two_hundred_dice_and_averages_the_rest():
    game = skirmish().edit("ours", design=replace(CUTTER, capacity=100_000), charges=100_000)
    game.play("set-number", target="ours.core", number="hp", value=0)
    [row] = [row for entry in game.log for row in entry.rows if row.label == "Damage"]
    assert (len(row.dice), row.total) == (200, 200 + 99_800 * 5 // 2)
