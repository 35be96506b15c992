import pytest
from msgspec.structs import replace

from combat.content.creatures import CREATURES
from combat.rules.sheets import Area, Power, Save
from tests.imports.samples import one, srd_monster
from tests.rules.skirmish import BOW, PERSON, hurts, place, skirmish

pytestmark = pytest.mark.rule("fifth-edition")

CLAW, BITE, TAIL = (replace(BOW, name=name) for name in ("Claw", "Bite", "Tail"))
BREATH = Power(
    "Breath",
    "action",
    save=Save("dex", 15),
    area=Area("cone", 30),
    damage=hurts(1, 6, "fire"),
    recharge=5,
)
DRAKE = replace(
    PERSON,
    fly=60,
    attacks=3,
    multiattack=("Bite", "Claw", "Claw"),
    powers=(CLAW, BITE, TAIL, BREATH),
)


def met(sheet=DRAKE, where=(0, 100)):
    return skirmish().add("drake", "wild", where, sheet).turn_to("drake")


def strike(game, power):
    return game.do("use", "drake", "d20: 2", power=power, targets=["ours"])


def test_a_multiattack_is_its_listed_attacks_in_any_order():
    game = strike(strike(met(), "Claw"), "Bite")
    for power in ("Bite", "Tail"):
        game.refused("Its attacks are", "use", "drake", power=power, targets=["ours"])
    strike(game, "Claw").refused("No attacks", "use", "drake", power="Claw", targets=["ours"])


def test_an_attack_outside_it_is_the_whole_action():
    strike(met(), "Tail").refused("Its attacks are", "use", "drake", power="Claw", targets=["ours"])


def test_a_power_recharges_on_its_die_at_the_start_of_the_turn():
    game = met().do("use", "drake", "d6: 1", power="Breath", at=place(0, 200))
    game.turn_to("drake", "d6: 4").refused(
        "recharged", "use", "drake", power="Breath", at=place(0, 200)
    )
    game.turn_to("drake", "d6: 5").turn_to("drake").do(
        "use", "drake", "d6: 1", power="Breath", at=place(0, 200)
    )


def test_a_legendary_action_is_taken_on_anothers_turn():
    game = met().turn_to("ours").refused("turn", "use", "drake", power="Tail", targets=["ours"])
    assert strike(game, replace(TAIL, takes="nothing")).verdict == "Miss"


def test_a_flier_moves_its_speed_and_not_through_a_body():
    game = (
        met()
        .do("add-body", to=place(25, 100), radius=10)
        .refused("in the way", "walk", "drake", to=place(50, 100))
    )
    game.refused("65 ft", "walk", "drake", to=place(0, 165)).walk("drake", 0, 160)


def test_an_imported_monster_plays_as_its_text_says():
    sheet = one(srd_monster()).sheet
    game = (
        met(sheet, ("ours", 0, 8, 3))
        .put("gunner", "ours", 0, 7, 3)
        .sheet("gunner", hp=999)
        .edit("gunner", hp=999)
    )
    for name in sheet.multiattack:
        assert game.play("use", "drake", 19, power=name, targets=["gunner"]).verdict == "Hit"
    game.refused("No attacks", "use", "drake", power=sheet.multiattack[0], targets=["gunner"])
    breath = next(power for power in sheet.powers if power.recharge)
    before = game.turn_to("drake").hp("gunner")
    assert (
        game.play("use", "drake", power=breath.name, at=game["gunner"].place).hp("gunner") < before
    )
    assert len(sheet.multiattack) == 3


@pytest.mark.parametrize(
    ("slug", "name"),
    [(slug, power.name) for slug, sheet in CREATURES.items() for power in sheet.powers],
)
def test_every_stock_power_can_be_played_on_a_deck(slug, name):
    game = met(CREATURES[slug], ("ours", 0, 7, 1)).put("gunner", "ours", 0, 6, 1)
    game.sheet(
        "gunner", ac=5, stated=tuple((ability, -30) for ability in ("str", "dex", "con", "wis"))
    )
    game.play("use", "drake", 19, power=name, targets=["gunner"], at=game["gunner"].place)
    assert game.hp("gunner") < 40 or game.effects("gunner")
