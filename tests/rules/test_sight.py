import pytest
from msgspec.structs import replace

from combat.rules import conditions
from tests.rules.game import Game
from tests.rules.skirmish import PERSON, Skirmish, skirmish

pytestmark = pytest.mark.rule("sight")


def sees(game, key):
    view = game.view("us")
    return key in view.ships or key in view.creatures


@pytest.mark.parametrize(
    ("size", "feet", "seen"),
    [
        ("large", 2500, True),
        ("large", 2505, False),
        ("huge", 10_000, True),
        ("huge", 10_005, False),
    ],
)
def test_anything_within_2500_ft_and_huge_things_within_10000(size, feet, seen):
    out = 40 + feet + {"large": 5, "huge": 7}[size]
    assert sees(skirmish().add("eel", "wild", (-out, 0), replace(PERSON, size=size)), "eel") == seen


def test_the_spellglass_shows_a_ship_but_nobody_on_it():
    game = skirmish(10_000)
    assert (sees(game, "theirs"), sees(game, "their-captain")) == (True, False)


@pytest.mark.parametrize("lost", ["navigator", "ours.spellglass"])
def test_it_needs_a_navigator_and_an_unwrecked_spellglass(lost):
    game = skirmish(2505).set(lost, "hp", 1)
    assert sees(game, "theirs")
    assert not sees(game.set(lost, "hp", 0), "theirs")


def test_a_side_shares_what_any_of_it_sees():
    assert sees(skirmish(20_000).put("gunner", 19_000, 0), "their-captain")


def test_lower_decks_show_with_someone_there_or_a_damaged_hull():
    game = skirmish()
    assert not sees(game.set("theirs", "hp", 201).put("gunner", "theirs", 0, 9, 4), "their-pilot")
    assert sees(game.put("gunner", "theirs", 1, 9, 4), "their-pilot")
    assert sees(game.put("gunner", "ours", 0, 9, 4).set("theirs", "hp", 200), "their-pilot")


def test_statuses_and_conditions_show_but_no_numbers():
    def view(hp, ac):
        game = (
            skirmish().set("theirs", "hp", hp).set("theirs", "ac", ac).set("their-gunner", "hp", ac)
        )
        return game.afflict("their-gunner", "prone").view("us")

    seen = Skirmish(view(150, 12))
    assert (seen.shows("theirs"), conditions.conditions(seen["their-gunner"])) == (
        "Damaged",
        {"prone"},
    )
    assert seen.state == view(199, 19)


def test_holding_a_post_on_another_ship_shows_its_numbers():
    game = (
        skirmish()
        .set("theirs", "hp", 333)
        .set("their-captain", "hp", 0)
        .put("gunner", "theirs", 0, 7, 0)
    )
    assert Game(game.do("take-post", "gunner", post="captain").view("us")).hp("theirs") == 333


def test_the_gm_hides_and_reveals_and_attacking_gives_a_creature_away():
    game = (
        skirmish()
        .do("show", targets=["their-captain"], show="hidden")
        .do("show", targets=["their-pilot"], show="revealed")
    )
    assert (sees(game, "their-captain"), sees(game, "their-pilot")) == (False, True)
    game.turn_to("theirs").steady().do(
        "use", "their-captain", "d20: 2", power="Bow", targets=["ours"]
    )
    assert sees(game, "their-captain")
