import pytest

from combat.content.sample import sample_battle
from combat.rules.ships import gunnery
from tests.rules.game import Game

SPAR = {
    "name": "Spar",
    "to_hit": 4,
    "damage": [{"roll": {"count": 1, "sides": 6}, "type": "force"}],
}


@pytest.fixture
def game():
    """Heron's turn, and then Grudge's."""
    game = Game(sample_battle())
    game.do("set-initiative", target="heron", initiative=20)
    game.do("set-initiative", target="grudge", initiative=10)
    return game.do("roll-initiative")


def order(game):
    return [turn.id for turn in game.state.order]


@pytest.mark.rule("fifth-edition")
@pytest.mark.parametrize(
    ("dice", "advantage", "lost"),
    [
        ("d20: 10", 0, 0),
        ("d20: 11; d6: 3", 0, 3),
        ("d20: 20; d6: 3 4", 0, 7),
        ("d20: 2 11; d6: 5", 1, 5),
        ("d20: 2 11", -1, 0),
    ],
)
def test_an_attack_from_nowhere(game, dice, advantage, lost):
    game.do("set-number", target="brannock", number="ac", value=15)
    before = game.hp("brannock")
    game.do("inflict", targets=["brannock"], power=SPAR, advantage=advantage, dice=dice)
    assert before - game.hp("brannock") == lost


def test_healing_a_hull_is_refused_and_not_ignored(game):
    power = {"name": "", "healing": {"bonus": 5}}
    game.refused("Only creatures are healed", "inflict", targets=["heron"], power=power)


@pytest.mark.rule("initiative")
def test_moving_up_swaps_two_places_and_keeps_the_turn(game):
    game.do("move-up", target="grudge")
    assert (order(game), game.state.turn) == (["grudge", "heron"], "heron")
    assert [turn.initiative for turn in game.state.order] == [20, 20]
    game.refused("Nothing goes before Grudge", "move-up", target="grudge")


@pytest.mark.rule("initiative")
def test_a_swap_within_a_tie_outlasts_a_newcomer(game):
    for key in "sefa", "quill", "tamsin":
        game.do("set-initiative", target=key, initiative=15)
    first, second, third = order(game)[1:4]
    game.do("move-up", target=third)
    game.do("set-initiative", target="isolde", initiative=1)
    assert order(game) == ["heron", first, third, second, "grudge", "isolde"]


@pytest.mark.rule("initiative")
def test_a_creature_takes_its_own_place_and_gives_it_up(game):
    game.do("set-initiative", target="tamsin", initiative=15)
    assert game.state.turn_of(game["tamsin"]) == "tamsin"
    game.do("set-initiative", target="tamsin")
    assert game.state.turn_of(game["tamsin"]) == "heron"
    game.refused("Grudge needs an initiative", "set-initiative", target="grudge")


@pytest.mark.rule("load-and-aim")
def test_loading_every_weapon(game):
    game.do("set-number", target="grudge.w1", number="readied", value=0)
    ship = game.do("load-weapons", target="grudge")["grudge"]
    weapons = [station for station in ship.design.stations if station.weapon]
    assert {gunnery.actions_to_ready(ship, station) for station in weapons} == {0}


def test_scores_and_names_are_typed_over(game):
    game.do("set-number", target="morrow", number="dex", value=20)
    game.do("rename", target="morrow", name=" Red Morrow ")
    assert (game["morrow"].sheet.modifier("dex"), game["morrow"].name) == (5, "Red Morrow")
    game.refused("from 1 to 30", "set-number", target="morrow", number="dex", value=31)
    game.refused("needs a name", "rename", target="morrow", name=" ")
