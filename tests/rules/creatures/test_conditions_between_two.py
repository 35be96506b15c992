"""What one creature's conditions do to its dealings with another."""

import pytest
from msgspec.structs import replace

from combat.rules import conditions
from combat.rules.actions.powers import Use
from combat.rules.modifiers import Charm
from combat.rules.sheets import Area, Power, Save
from tests.rules.skirmish import BOW, SWORD, hurts, place, skirmish

pytestmark = pytest.mark.rule("fifth-edition")

CHARM = Power("Charm", "nothing", range=500, charm=Charm("Charm", conditions=("charmed",)))
WHIP = Power("Whip", "action", 5, reach=30, damage=hurts(1, 6, "piercing"), magical=True)


def duel():
    return skirmish().put("gunner", "ours", 0, 9, 3).add("thug", "them", ("ours", 0, 9, 4)).steady()


def charmed(game, charmer, victim):
    return game.do("use", charmer, power=CHARM, targets=[victim])


@pytest.mark.parametrize("op", ["shove", "grapple"])
def test_the_charmed_dont_wrestle_their_charmer(op):
    charmed(duel(), "thug", "gunner").refused("charmed by thug", op, "gunner", target="thug")


def test_nor_curse_them_nor_catch_them_in_an_area():
    game = charmed(duel(), "thug", "gunner")
    curse = Power("Curse", "action", range=30, charm=Charm("Curse", conditions=("blinded",)))
    game.refused("charmed by thug", "use", "gunner", power=curse, targets=["thug"])
    blast = Power("Blast", "action", save=Save("dex", 9), range=30, area=Area("sphere", 5))
    game.refused("charmed by thug", "use", "gunner", power=blast, at=place("ours", 0, 9, 4))


def test_nor_order_a_shot_at_them():
    game = charmed(skirmish(), "their-captain", "gunner").hire("ballista", "standard").armed()
    game.refused(
        "charmed by", "fire", "gunner", weapon="ballista", target="their-captain", commanded=True
    )


def test_nor_taunt_them_while_the_charmer_taunts_with_advantage():
    charmed(skirmish(), "their-captain", "captain").refused(
        "charmed by", "taunt", "captain", target="their-captain"
    )
    game = charmed(skirmish(), "captain", "their-captain")
    assert game.rolls("taunt", "captain", target="theirs").edge == 1


def test_nor_ram_them():
    game = skirmish(gap=500).add("siren", "them", (70, 0))
    game.do("use", "siren", power=CHARM, targets=["pilot"], force=True)
    game.refused("charmed by siren", "ram", "pilot", target="siren")


def test_an_enemy_beside_an_archer_hampers_only_if_it_sees_them():
    def edges(game):
        return game.preview("use", "gunner", power="Bow", targets=["theirs"]).d20.edges

    assert edges(duel()) == {"An enemy is within 5 ft": -1}
    assert edges(duel().afflict("thug", "blinded")) == {}
    assert edges(duel().afflict("gunner", "invisible")) == {"Invisible": 1}


@pytest.mark.parametrize(("who", "condition"), [("gunner", "blinded"), ("thug", "invisible")])
def test_nobody_dodges_what_they_cant_see(who, condition):
    game = duel().do("dodge", "gunner").turn_to("theirs")
    assert game.attack("thug", "Sword", "gunner").edge == -1
    assert game.afflict(who, condition).attack("thug", "Sword", "gunner").edge == 1


def test_nor_the_gms_attack_though_their_dexterity_saves_keep_advantage():
    game = duel().do("dodge", "gunner").afflict("gunner", "blinded")
    assert game.rolls("inflict", targets=["gunner"], power=SWORD).edge == 1
    assert game.save("gunner", "dex").edge == 1


def test_stone_cant_be_poisoned_and_poison_already_in_it_waits():
    assert (
        not skirmish()
        .afflict("gunner", "petrified")
        .afflict("gunner", "poisoned")["gunner"]
        .effects[1:]
    )
    game = skirmish().afflict("gunner", "poisoned").afflict("gunner", "petrified", name="Stone")
    assert conditions.conditions(game["gunner"]) == {"petrified"}
    assert conditions.conditions(game.end_effect("gunner", "Stone")["gunner"]) == {"poisoned"}


def test_a_melee_spell_isnt_hampered_by_an_enemy_beside_its_caster():
    game = duel().add("far", "them", ("ours", 0, 4, 3)).sheet("gunner", powers=(WHIP, BOW))
    assert (
        game.attack("gunner", "Whip", "far").edge,
        game.attack("gunner", "Bow", "far").edge,
    ) == (0, -1)
    game.refused("out of reach", "grapple", "gunner", target="far")


def test_a_bonus_to_all_saves_reaches_a_death_save_and_no_stated_total():
    game = skirmish().sheet("gunner", all_saves=1, stated=(("wis", 7),))
    assert (game.save("gunner", "con").bonus, game.save("gunner", "wis").bonus) == (3, 7)
    game.set("gunner", "hp", 0).turn_to("ours", dice="d20: 9")
    assert (game["gunner"].successes, game["gunner"].failures) == (1, 0)


def test_a_helpful_power_offers_the_party_first_and_no_ship():
    game = duel().hire("ballista", "standard").put("captain", "theirs", 0, 9, 3)
    cure = replace(CHARM, charm=None, healing=hurts(1, 8, "fire")[0].roll)
    offered = list(Use.targets_for(game.state, game["gunner"], cure))
    assert offered[:7] == [
        "gunner",
        "pilot",
        "navigator",
        "mechanic",
        "captain",
        "ballista1",
        "their-captain",
    ]
    assert set(offered) == set(game.state.creatures)
    assert next(iter(Use.targets_for(game.state, game["gunner"], CHARM))) == "thug"
