import pytest

from combat.rules.ships import gunnery
from tests.rules.skirmish import skirmish

pytestmark = pytest.mark.rule("load-and-aim")


def to_go(game, weapon="ballista"):
    return gunnery.actions_to_ready(game["ours"], game["ours"].station(weapon))


def test_a_weapon_starts_unloaded_and_fires_only_when_loaded_and_aimed():
    game = skirmish().steady().sheet("gunner", attacks=3)
    for _ in range(2):
        game.refused("isn’t loaded", "fire", "gunner", weapon="ballista", target="theirs")
        game.do("load-aim", "gunner", weapon="ballista")
    game.refused("Already", "load-aim", "gunner", weapon="ballista")
    assert to_go(game.do("fire", "gunner", "d20: 2", weapon="ballista", target="theirs")) == 2
    game.refused("No attacks", "load-aim", "gunner", weapon="ballista")


def test_the_gunner_loads_from_beside_the_weapon():
    skirmish().refused("beside", "load-aim", "gunner", weapon="mangonel")


def test_crew_load_at_the_turns_start_lowest_bonus_first_until_it_is_ready():
    game = skirmish().hire("ballista", "superior", "standard", "specialized").turn_to("ours")
    assert [game[f"ballista{n}"].spent.action for n in (1, 2, 3)] == [False, True, True]
    assert (to_go(game), game.turn_to("ours")["ballista2"].spent.action) == (0, False)


def test_progress_carries_over():
    game = skirmish().hire("mangonel", "standard")
    assert [to_go(game.turn_to("ours"), "mangonel") for _ in range(5)] == [3, 2, 1, 0, 0]


def test_crew_acting_as_gunner_never_load():
    game = skirmish().hire("ballista", "superior").do("take-post", "ballista1", post="gunner")
    assert to_go(game.turn_to("ours")) == 2


def test_only_gunner_actions_replace_attacks():
    game = skirmish().steady().sheet("captain", attacks=2)
    for key in ("gunner", "captain"):
        game.do("use", key, "d20: 2", power="Bow", targets=["theirs"])
    game.do("load-aim", "gunner", weapon="ballista").refused(
        "action is spent", "taunt", "captain", target="theirs"
    )
