"""The effect form and the power form, as people fill them in."""

import pytest

from combat.rooms.console.forms import read_effect, read_power
from combat.rooms.inputs import nested
from combat.rules.errors import Refusal
from combat.rules.modifiers import Charm, Modifier
from combat.rules.sheets import Area, Power, Save
from combat.rules.terms import Damage, Roll


@pytest.mark.parametrize("sent", [dict, nested])
def test_an_effect(sent):
    typed = {
        "effect.name": "Bless", "effect.rounds": "10", "effect.concentration": "on",
        "effect.conditions": "", "effect.0.change": "bonus", "effect.0.amount": "1d4",
        "effect.1.change": "", "effect.2.change": "ac", "effect.2.amount": "−2",
        "effect.2.on": "save", "effect.2.damage": "fire",
    }  # fmt: skip
    changes = Modifier("bonus", "attack", Roll(1, 4)), Modifier("ac", amount=Roll(bonus=-2))
    assert read_effect(sent(typed)) == Charm("Bless", changes, rounds=10, concentration=True)


def test_a_power():
    typed = {
        "power.name": " Thunderwave ", "power.takes": "action", "power.damage": "2d8 Thunder",
        "power.to_hit": "", "power.save.ability": "con", "power.save.dc": "14",
        "power.save.half": True, "power.area.shape": "cube", "power.area.feet": "15",
        "power.slot": "1", "effect.conditions": "prone",
    }  # fmt: skip
    assert read_power(typed) == Power(
        "Thunderwave", "action", save=Save("con", 14, half=True), area=Area("cube", 15),
        damage=(Damage(Roll(2, 8), "thunder"),), slot=1,
        charm=Charm("Thunderwave", conditions=("prone",)),
    )  # fmt: skip


def test_an_attack_can_have_no_bonus():
    assert read_power({"power.name": "Club", "power.to_hit": "+0"}).to_hit == 0


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"power.save.ability": "dex"}, "DC"),
        ({"power.save.dc": "12"}, "ability"),
        ({"power.area.shape": "cone"}, "feet"),
        ({"power.area.feet": "20"}, "shape"),
        ({"power.healing": "lots"}, "lots"),
        ({"effect.0.change": "ac"}, "number"),
        ({"effect.0.change": "ac", "effect.0.amount": "1d4"}, "not dice"),
    ],
)
def test_a_fault_is_named(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_power({"power.name": "Zap", **typed})
