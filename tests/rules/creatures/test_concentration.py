import pytest

from combat.rules.modifiers import Charm
from combat.rules.sheets import Power
from tests.rules.skirmish import hurts, skirmish

pytestmark = pytest.mark.rule("fifth-edition")


def spell(name):
    return Power(name, "bonus action", range=90, charm=Charm(name, concentration=True))


def blessing():
    return (
        skirmish()
        .sheet("captain", hp=99)
        .edit("captain", hp=99)
        .do("use", "captain", power=spell("Bless"), targets=["gunner", "navigator"])
    )


@pytest.mark.parametrize(("damage", "dc"), [(1, 10), (21, 10), (22, 11), (41, 20)])
def test_the_dc_is_10_or_half_the_damage(damage, dc):
    assert blessing().inflict("captain", damage, dice=f"d20: {dc - 2}").effects("gunner") == {
        "Bless"
    }
    game = blessing().inflict("captain", damage, dice=f"d20: {dc - 3}")
    assert game.effects("gunner") | game.effects("navigator") == set()


def test_one_save_for_each_source_and_none_for_no_damage():
    mixed = Power("Mixed", damage=hurts(0, 6, "fire", 12) + hurts(0, 6, "cold", 12))
    game = blessing().inflict("captain", 0).inflict("gunner", 5)
    assert (
        game.do("inflict", dice="d20: 9", targets=["captain"], power=mixed).effects("gunner")
        == set()
    )


@pytest.mark.parametrize(
    "how",
    [
        lambda game: game.afflict("captain", "incapacitated"),
        lambda game: game.inflict("captain", 99),
        lambda game: game.turn_to("ours").do("use", "captain", power=spell("Fly")),
        lambda game: game.do("remove", targets=["captain"]),
    ],
)
def test_it_ends_on_being_incapacitated_or_on_a_second_such_spell(how):
    assert how(blessing()).effects("gunner") == set()
