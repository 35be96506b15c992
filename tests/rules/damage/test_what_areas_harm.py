import pytest
from msgspec.structs import replace

from combat.rules.sheets import Area, Power
from combat.rules.terms import DAMAGE_TYPES, Roll
from tests.rules.damage.test_areas import hurt
from tests.rules.skirmish import hurts, place, skirmish

pytestmark = pytest.mark.rule("areas")

HARMLESS_TO_SHIPS = ("force", "necrotic", "poison", "psychic", "radiant")
BY_THE_SPELLGLASS = place("ours", 0, 5, 4)


def burst(kind, **area):
    return Power(
        "Burst", "action", range=60, area=Area("sphere", 10, **area), damage=hurts(0, 6, kind, 10)
    )


@pytest.mark.parametrize("kind", DAMAGE_TYPES)
def test_only_physical_and_elemental_areas_harm_a_hull_or_a_station(kind):
    game = skirmish().play("use", "captain", power=burst(kind), at=BY_THE_SPELLGLASS)
    harms = kind not in HARMLESS_TO_SHIPS
    assert (game.hp("ours") < 400, "spellglass" in hurt(game)) == (harms, harms)
    assert game.hp("navigator") == 30


def test_so_does_any_that_harms_objects():
    power = burst("force", harms_objects=True)
    game = skirmish().play("use", "captain", power=power, at=BY_THE_SPELLGLASS)
    assert (game.hp("ours"), game.hp("ours.spellglass")) == (390, 20)


@pytest.mark.parametrize(
    ("allies_too", "harmed"), [(False, {"thug"}), (True, {"thug", "navigator", "spellglass"})]
)
def test_a_caster_who_may_choose_spares_allies_unless_they_say_otherwise(allies_too, harmed):
    game, power = skirmish().add("thug", "them", ("ours", 0, 4, 4)), burst("fire", selective=True)
    game.play("use", "captain", power=power, at=BY_THE_SPELLGLASS, allies_too=allies_too)
    assert hurt(game) == harmed


def test_and_heals_no_enemy():
    game = skirmish().add("thug", "them", ("ours", 0, 4, 4), hp=1).set("navigator", "hp", 1)
    cure = replace(burst("fire", selective=True), damage=(), healing=Roll(bonus=5))
    game.play("use", "captain", power=cure, at=BY_THE_SPELLGLASS)
    assert (game.hp("navigator"), game.hp("thug")) == (6, 1)
