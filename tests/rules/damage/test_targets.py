import pytest
from msgspec.structs import replace

from combat.rules.modifiers import Charm
from combat.rules.sheets import Save
from tests.rules.skirmish import BOW, PERSON, skirmish

pytestmark = pytest.mark.rule("targets")


@pytest.mark.parametrize("target", ["ours", "ours.wheel"])
@pytest.mark.parametrize(
    ("kind", "taken"),
    [
        ("bludgeoning", 5),
        ("piercing", 5),
        ("slashing", 5),
        ("poison", 0),
        ("psychic", 0),
        ("fire", 11),
        ("force", 11),
    ],
)
def test_what_hull_and_stations_resist_and_ignore(target, kind, taken):
    game = skirmish()
    assert game.hp(target) - game.inflict(target, 11, kind, magical=True).hp(target) == taken


def test_a_ship_weapon_is_not_resisted():
    assert skirmish(20).shoot("theirs.wheel", "d20: 15; 3d10: 3 4 4").hp("theirs.wheel") == 39


def test_a_ship_ignores_harmful_conditions_and_rolls_no_save_against_one():
    game = skirmish().afflict("theirs", "restrained", "stunned").steady()
    assert game.shot().edge == 0
    net = replace(BOW, save=Save("str", 15), charm=Charm("Netted", conditions=("restrained",)))
    game.do("use", "captain", "d20: 15; d8: 2; d100: 99", power=net, targets=["theirs"])


def test_a_siege_monster_doubles_its_damage_to_the_ship_alone():
    game = (
        skirmish()
        .add("crab", "wild", (0, 100), replace(PERSON, siege=True, attacks=3))
        .turn_to("crab")
    )
    for target, more in {"ours": "; d100: 99", "ours.spellglass": "", "navigator": ""}.items():
        game.do("use", "crab", f"d20: 19; d8: 7{more}", power="Bow", targets=[target])
    assert [game.hp(key) for key in ("ours", "ours.spellglass", "navigator")] == [393, 23, 33]
