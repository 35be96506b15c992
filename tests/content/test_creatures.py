import msgspec
import pytest

from combat.content.creatures import CREATURES
from combat.rules.sheets import Sheet
from combat.rules.terms import SIZES


@pytest.mark.parametrize("sheet", CREATURES.values(), ids=CREATURES)
def test_a_stock_creature_can_be_stored_and_played(sheet):
    assert msgspec.json.decode(msgspec.json.encode(sheet), type=Sheet) == sheet
    attacks = {power.name for power in sheet.powers if power.takes == "attack"}
    assert attacks >= set(sheet.multiattack)
    assert len(sheet.multiattack) in (0, sheet.attacks)
    assert all(power.reach or power.range or power.area for power in sheet.powers)
    assert sheet.traits


def test_every_size_is_there():
    assert {sheet.size for sheet in CREATURES.values()} == set(SIZES)


def test_the_gloamray_is_that_of_the_worked_battle():
    ray = CREATURES["gloamray"]
    assert (ray.size, ray.ac, ray.hp, ray.fly, ray.siege) == ("gargantuan", 15, 240, 120, False)
    assert (ray.check_bonus("dex", "acrobatics"), ray.check_bonus("wis", "insight")) == (4, 2)
    assert ray.modifier("int") == -3
    assert [(power.to_hit, power.reach, str(power.damage[0])) for power in ray.powers] == [
        (11, 40, "4d8 + 8 piercing"),
        (11, 40, "4d6 + 8 slashing"),
    ]
