import pytest

from combat.rules.ships.charges import ITEM_CHARGES
from tests.rules.skirmish import skirmish


@pytest.mark.rule("charges")
def test_a_charge_is_spent_even_on_a_failure_and_never_comes_back():
    game = skirmish().do("taunt", "captain", "d20: 1; d20: 20", target="theirs")
    assert (game.turn_to("ours")["ours"].charges, game["theirs"].charges) == (19, 20)


@pytest.mark.rule("charges")
def test_an_empty_core_blocks_only_what_costs_a_charge():
    game = skirmish().set("ours", "charges", 0).set("ours", "reserve", 50)
    game.refused("Core is empty", "offensive", "pilot", charge=True).refused(
        "Core is empty", "thrust", "mechanic"
    )
    game.refused("Core is empty", "scan", "navigator", target="theirs").refused(
        "Core is empty", "taunt", "captain", target="theirs"
    )
    game.do("offensive", "pilot", "d20: 1").do("sail", "pilot", heading=0, feet=40).armed()
    game.refused("Core is empty", "overload", "gunner", weapon="ballista", target="theirs").shoot(
        "theirs", "2d20: 2 2"
    )


@pytest.mark.rule("charges", "refuelling")
def test_fish_give_one_each_and_what_does_not_fit_goes_to_the_reserve():
    game = (
        skirmish()
        .set("ours", "charges", 18)
        .set("ours", "fish", 6)
        .refused("6 Glyph Fish", "refuel", "mechanic", fish=7)
    )
    ship = game.do("refuel", "mechanic", fish=5)["ours"]
    assert (ship.charges, ship.reserve, ship.fish) == (20, 3, 1)


@pytest.mark.rule("refuelling")
def test_a_slot_gives_its_level_for_an_action_beside_the_core():
    game = (
        skirmish().set("ours", "charges", 0).refused("beside the Core", "refuel", "pilot", slot=1)
    )
    game.do("refuel", "mechanic", slot=3).refused("action is spent", "refuel", "mechanic", slot=1)
    assert (game["ours"].charges, game["mechanic"].slots) == (3, (4, 3, 1))


@pytest.mark.rule("refuelling")
def test_a_slot_pays_for_an_action_at_no_action_and_the_surplus_goes_to_the_core():
    game = (
        skirmish()
        .set("ours", "charges", 0)
        .do("taunt", "captain", "d20: 1; d20: 1", target="theirs", pay="pilot:3")
    )
    assert (game["ours"].charges, game["pilot"].slots, game["pilot"].spent.action) == (
        2,
        (4, 3, 1),
        False,
    )


@pytest.mark.rule("refuelling")
@pytest.mark.parametrize("pay", ["their-pilot:1", "pilot:4", "gunner:1", "mechanic:1", "nonsense"])
def test_only_an_able_ally_with_that_slot_can_pay(pay):
    skirmish().afflict("mechanic", "stunned").refused(
        "no such slot", "taunt", "captain", target="theirs", pay=pay
    )


@pytest.mark.rule("refuelling")
def test_items_give_charges_by_rarity():
    assert ITEM_CHARGES == {
        "common": 10,
        "uncommon": 50,
        "rare": 100,
        "very rare": 200,
        "legendary": 500,
    }
