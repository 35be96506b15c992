import pytest

from combat.rules.modifiers import Charm
from combat.rules.sheets import Power
from tests.rules.skirmish import skirmish

ACTS = [
    ("taunt", "captain", {"target": "theirs"}),
    ("encourage", "captain", {"targets": ["pilot"]}),
    ("to-your-stations", "captain", {"orders": {"gunner": "cannon"}}),
    ("offensive", "pilot", {}),
    ("barrel-roll", "pilot", {}),
    ("scan", "navigator", {"target": "theirs"}),
    ("target-lock", "navigator", {"target": "theirs"}),
    ("thrust", "mechanic", {}),
    ("load-aim", "gunner", {"weapon": "ballista"}),
]


@pytest.mark.rule("ship-actions")
@pytest.mark.parametrize(("op", "actor", "inputs"), ACTS)
def test_a_ship_action_takes_the_officers_action(op, actor, inputs):
    skirmish().play(op, actor, **inputs).refused("action is spent", "dash", actor)
    skirmish().do("dash", actor).refused("action is spent", op, actor, **inputs)


@pytest.mark.rule("ship-actions")
def test_no_attack_leaves_the_ship_before_the_helm_has_chosen():
    game = skirmish().add("thug", "them", ("ours", 0, 4, 0)).put("navigator", "theirs", 0, 4, 0)
    game.set("ours.ballista", "readied", 2).refused(
        "helm must", "fire", "gunner", weapon="ballista", target="theirs"
    )
    game.refused("helm must", "use", "gunner", power="Bow", targets=["theirs"])
    game.do("use", "captain", "d20: 2", power="Sword", targets=["thug"])
    game.do("use", "navigator", "d20: 2", power="Sword", targets=["their-captain"])
    game.do("barrel-roll", "pilot", "d20: 1; d20: 1").do(
        "fire", "gunner", "d20: 2", weapon="ballista", target="theirs"
    )


@pytest.mark.rule("ship-actions")
@pytest.mark.parametrize(
    "how",
    [
        lambda game: game.afflict("pilot", "stunned"),
        lambda game: game.inflict("pilot", 1, dice="d20: 1"),
        lambda game: game.set("ours.helm", "hp", 0),
    ],
)
def test_with_nobody_flying_nothing_waits_and_nothing_is_rolled(how):
    game = how(skirmish()).do("use", "gunner", "d20: 2", power="Bow", targets=["theirs"])
    assert game.do("next-turn").effects("ours") == set()


@pytest.mark.rule("ship-actions")
def test_hold_course_is_available_even_when_it_is_not_rolled():
    game = skirmish().set("ours.helm", "hp", 0).do("hold-course", "pilot")
    assert (game.effects("ours"), game.totals("Manoeuvre")) == (set(), [])


@pytest.mark.rule("durations")
def test_a_round_ends_at_the_start_of_the_originating_ships_next_turn():
    game = (
        skirmish()
        .turn_to("theirs")
        .do("scan", "their-navigator", "d20: 20; d20: 1", target="ours", learn="dimensions")
    )
    assert game.turn_to("ours").effects("ours") == {"Scanned dimensions"}
    assert game.turn_to("theirs").effects("ours") == set()


@pytest.mark.rule("durations")
def test_an_effect_on_the_next_roll_waits_and_never_stacks():
    game = skirmish()
    for _ in range(3):
        game.do("encourage", "captain", targets=["mechanic"]).turn_to("ours")
    assert game.turn_to("ours").do("thrust", "mechanic", "2d20: 1 2").effects("mechanic") == set()


@pytest.mark.rule("durations")
def test_a_round_runs_out_even_if_its_maker_has_died():
    game = skirmish().add("eel", "wild", (0, 40)).turn_to("eel")
    daze = Power(
        "Daze", "action", range=90, charm=Charm("Dazed", conditions=("blinded",), rounds=1)
    )
    game.do("use", "eel", power=daze, targets=["gunner"]).inflict("eel", 40).turn_to("theirs")
    assert game.effects("gunner") == {"Dazed"}
    assert game.steady().do("next-turn").effects("gunner") == set()
