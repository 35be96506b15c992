"""Holds, endings and amounts, from the room's own forms."""

import pytest

from combat.rooms import inputs
from combat.rooms.console.forms import read_power
from combat.rooms.gm.quick import Quick, action_of
from combat.rules.errors import Refusal
from tests.rooms.consoles import Console, fight, play


def test_the_general_tool_takes_an_ending_and_an_escape_dc():
    typed = {"power.name": "Vine", "power.to_hit": "5", "power.reach": "30"}
    typed |= {
        "effect.conditions": "grappled",
        "effect.ends": "target end",
        "effect.escape_dc": "13",
    }
    charm = read_power(typed).charm
    assert (charm.conditions, charm.ends, charm.escape_dc) == (("grappled",), "target end", 13)


def test_a_player_escapes_a_net_from_their_console():
    net = {"name": "Net", "conditions": ["restrained"], "escape_dc": 12}
    state = play(fight(), "add-effect", targets=["tamsin"], effect=net)
    console = Console(state, "tamsin", action="escape")
    assert "DC 12" in console.words["act"]
    assert console.press().creatures["tamsin"].effects == ()  # 10, and +5 for Athletics


def test_the_gms_damage_of_minus_five_is_refused():
    typed = inputs.read({"kind": "damage", "targets": ["tamsin"], "amount": "-5"}, Quick)
    with pytest.raises(Refusal, match="Damage can’t be negative"):
        action_of(typed).verify(fight())
