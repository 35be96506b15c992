import pytest

from combat.rules import log
from combat.rules.modifiers import Charm
from combat.rules.sheets import Power, Save
from tests.rules.skirmish import skirmish

pytestmark = pytest.mark.rule("helm-link")


def unlinked(game):
    return game.inflict("pilot", 4, dice="d20: 7")


def test_the_ship_saves_with_the_spelljammers_bonus():
    assert skirmish().sheet("pilot", saves=("wis",)).save("ours", "wis").bonus == 5


def test_only_damage_to_the_pilot_forces_the_save():
    game = skirmish().inflict("ours", 50).inflict("ours.helm", 5)
    assert (game.hp("pilot"), game.inflict("pilot", 4, dice="d20: 8").speed()) == (40, 40)
    assert unlinked(game).speed() == 0


def test_losing_it_ends_their_spells_on_the_ship_and_resets_jamming():
    game = (
        skirmish().do("longstrider", "pilot").do("jam", "pilot").do("shield-of-faith", "mechanic")
    )
    unlinked(game)
    assert (game.effects("ours"), game["ours"].jamming) == ({"Shield of faith"}, None)
    assert game.effects("pilot") == {"Longstrider"}


@pytest.mark.parametrize("ability", ["str", "dex"])
def test_with_no_link_the_ship_fails_bodily_saves(ability):
    assert unlinked(skirmish()).inflict("ours", 10, save=Save(ability, 1)).hp("ours") == 390


def test_a_bonus_action_restores_it():
    game = unlinked(skirmish()).refused("Restore the link", "offensive", "pilot")
    game.refused("Restore the link", "sail", "pilot", heading=1)
    assert game.do("restore-link", "pilot").speed() == 40
    game.refused("bonus action is spent", "jam", "pilot").do("offensive", "pilot", "d20: 15")


def test_the_pilot_cannot_also_concentrate_on_a_spell():
    blur = Charm("Blur", concentration=True)
    game = skirmish().refused("both", "helm-spell", "pilot", effect=blur, slot=2)
    game.refused("both", "use", "pilot", power=Power("Blur", "action", charm=blur))
    unlinked(game).do("use", "pilot", power=Power("Blur", "action", charm=blur))
    assert game.do("restore-link", "pilot").effects("pilot") == set()


def test_an_attack_on_the_ship_triggers_the_pilots_shield():
    game = skirmish().sheet("pilot", spells=("shield",)).turn_to("theirs")
    assert game.shoot("ours", "d20: 14").verdict == "Miss"
    assert (game.effects("ours"), game.effects("pilot"), game["pilot"].slots) == (
        {"Shield"},
        {"Shield"},
        (3, 3, 2),
    )
    assert game.ac_met("their-captain", "Bow", "ours") == 20
    assert game.turn_to("ours").effects("ours") == set()


@pytest.mark.parametrize(
    "how",
    [
        lambda game: game.walk("pilot", "ours", 1, 0, 2),
        lambda game: game.afflict("pilot", "stunned"),
        lambda game: game.set("pilot", "hp", 0),
        lambda game: game.do("remove", targets=["pilot"]),
    ],
)
def test_it_is_lost_when_the_pilot_leaves_or_falls(how):
    assert not how(skirmish())["ours"].linked


def test_it_is_lost_when_the_pilot_is_dragged_away():
    game = skirmish().sheet("pilot", powers=()).add("thug", "them", ("ours", 1, 0, 1))
    game.turn_to("theirs")
    game.do("grapple", "thug", "d20: 20; d20: 1", target="pilot").walk("thug", "ours", 1, 1, 0)
    assert not game["ours"].linked


def test_the_pilots_fall_hides_nothing_else_of_the_blow_from_the_attacker():
    game = skirmish().set("their-pilot", "hp", 1).armed()
    dice = "2d20: 5 5; 6d10: 1 1 1 1 1 1; d100: 21; d5: 2"
    game.set("theirs", "ac", 10).do("overload", "gunner", dice, weapon="ballista", target="theirs")
    told = filter(None, (log.told(entry, frozenset({"us"})) for entry in game.log))
    assert "Strain" in [row.label for entry in told for row in entry.rows]
    assert not game["theirs"].linked
