import pytest
from msgspec.structs import replace

from combat.rules.sheets import Defence, Power, Save
from tests.rules.skirmish import BOW, hurts, skirmish

pytestmark = pytest.mark.rule("damage-order", "hull")


def with_defences(*kinds, damage="fire"):
    return skirmish().sheet("gunner", defences=tuple(Defence(kind, damage) for kind in kinds))


@pytest.mark.parametrize(
    ("kinds", "taken"),
    [
        (["resistance"], 3),
        (["vulnerability"], 14),
        (["resistance", "vulnerability"], 6),
        (["resistance"] * 2, 3),
        (["immunity", "vulnerability"], 0),
    ],
)
def test_resistance_then_vulnerability_each_apply_once(kinds, taken):
    assert 40 - with_defences(*kinds).inflict("gunner", 7, "fire").hp("gunner") == taken


def test_they_apply_type_by_type():
    mixed = Power(
        "Mixed",
        damage=hurts(0, 6, "piercing", 7) + hurts(0, 6, "slashing", 7) + hurts(0, 6, "fire", 7),
    )
    assert skirmish().do("inflict", targets=["ours"], power=mixed).hp("ours") == 400 - 3 - 3 - 7


def test_the_save_comes_before_vulnerability():
    game = with_defences("vulnerability").inflict(
        "gunner", 7, "fire", "d20: 20", save=Save("con", 10, half=True)
    )
    assert game.hp("gunner") == 34


def test_a_crit_doubles_the_dice_and_not_the_bonus():
    axe = replace(BOW, damage=hurts(1, 12, "fire", 4))
    game = (
        skirmish()
        .steady()
        .do("use", "captain", "d20: 20; 2d12: 1 2", power=axe, targets=["their-captain"])
    )
    assert game.hp("their-captain") == 33


@pytest.mark.parametrize(
    ("amount", "kind", "taken"), [(14, "force", 0), (15, "force", 15), (15, "slashing", 7)]
)
def test_the_threshold_comes_before_resistance(amount, kind, taken):
    assert 400 - skirmish(hull={"threshold": 15}).inflict("ours", amount, kind).hp("ours") == taken


@pytest.mark.parametrize(("second", "taken"), [("cold", 16), ("poison", 0)])
def test_the_threshold_is_on_the_total_after_immunity(second, taken):
    mixed = Power("Mixed", damage=hurts(0, 6, "fire", 8) + hurts(0, 6, second, 8))
    assert (
        400
        - skirmish(hull={"threshold": 15}).do("inflict", targets=["ours"], power=mixed).hp("ours")
        == taken
    )


def test_the_threshold_follows_the_save_and_comes_before_vulnerability():
    game = skirmish(hull={"threshold": 15}).inflict(
        "theirs", 29, dice="d20: 20", save=Save("con", 10, half=True)
    )
    game.do("full-offence", "pilot", "d20: 20").shoot("theirs", "d20: 15; 3d10: 4 5 5")
    assert game.hp("theirs") == 400


def test_the_threshold_is_the_hulls_alone():
    assert skirmish(hull={"threshold": 15}).inflict("ours.wheel", 1).hp("ours.wheel") == 49


def test_temporary_hp_comes_after_resistance():
    game = with_defences("resistance").set("gunner", "temporary", 4).inflict("gunner", 10, "fire")
    assert game.hp("gunner") == 39
