"""Three rounds with every die fixed. The numbers in comments are the rows of the script."""

import pytest

from combat.rules import conditions
from combat.rules.questions import Seat, Table
from combat.rules.ships import gunnery, helm, stability
from combat.rules.ships.stability import Status
from combat.rules.sight import fact
from tests.rules.game import Game
from tests.rules.worked_battle import worked_battle

CAPTAIN, SPELLJAMMER, NAVIGATOR, MECHANIC, GUNNER = "h1", "h2", "h3", "h4", "h5"
VESK, PELL, SKARN, ARCHER = "g2", "g3", "g4", "g5"


def ready(game, ship):
    ship = game[ship]
    guns = stability.stations(ship, "weapon")
    return "".join(gun.name for gun in guns if not gunnery.actions_to_ready(ship, gun))


def shows(game, ship, station):
    return stability.status(game[ship], game[ship].station(station))


def speed(game):
    return helm.speed(game.state, game["heron"])


def fly_to(game, x):
    game.do("walk", "ray", to={"ship": "", "deck": 0, "x": x, "y": 0})


def attacked(game):
    return game.totals("Attack")[0], game.verdict


@pytest.mark.rule("initiative", "ship-actions", "durations", "damage-order", "hull-hits")
def test_the_worked_battle():
    game = Game(worked_battle(), Table(seats={SPELLJAMMER: Seat(reactions="ask")}))
    assert (game.feet("ray", "heron"), game.feet("heron", "grudge")) == (90, 230)
    for turn in (heron_1, grudge_1, ray_1, heron_2, grudge_2, ray_2, heron_3, grudge_3, ray_3):
        turn(game)
    the_final_state(game)


def heron_1(game):
    game.do("roll-initiative", dice="d20: 14; d20: 8; d20: 3")  # 1
    assert [(t.id, t.initiative) for t in game.state.order] == [
        ("heron", 16),
        ("grudge", 11),
        ("ray", 7),
    ]
    assert (game.state.round, game.state.turn, ready(game, "heron")) == (1, "heron", "ABM")  # 2
    for gun in stability.stations(game["heron"], "weapon"):
        assert len(gunnery.idle_crew(game.state, game["heron"], gun)) == 1

    game.refused("3 at most", "encourage", CAPTAIN, targets=["h2", "h3", "h4", "h5"])  # 3
    game.do("encourage", CAPTAIN, targets=[NAVIGATOR, SPELLJAMMER, GUNNER])
    game.do("target-lock", NAVIGATOR, "2d20: 6 14; d20: 9", target="grudge")  # 4
    assert (game.totals("Check"), game.totals("Resists"), game["heron"].charges) == ([22], [14], 10)
    game.do("empower", MECHANIC, "d20: 12", weapon="a")  # 5
    assert (game.totals("Check"), game["heron"].charges) == ([21], 9)
    game.refused("helm must", "fire", GUNNER, weapon="a", target="grudge")  # 6

    game.do("offensive", SPELLJAMMER, "3d20: 4 9 15", slot=1)  # 7
    assert (game.totals("Manoeuvre"), game.verdict) == ([22], "Success")
    game.do("sail", SPELLJAMMER, heading=0, feet=35)
    assert game[SPELLJAMMER].slots == (3, 3, 2)
    assert (game.feet("heron", "grudge"), game.feet("heron", "ray")) == (195, 125)

    dice = "3d20: 3 8 13; 3d10: 3 4 5; d100: 18; d20: 17"
    game.do("fire", GUNNER, dice, weapon="a", target="grudge")  # 8
    assert (attacked(game), game.totals("Damage")) == ((20, "Hit"), [33])
    assert (game.hp("grudge"), game["g17"].dead) == (267, True)
    game.do("fire", GUNNER, "d20: 14; 5d10: 3 5 6 6 7; d100: 88", weapon="m", target="grudge")  # 9
    assert (attacked(game), game.hp("grudge")) == ((16, "Hit"), 240)
    game.refused("No attacks", "fire", GUNNER, weapon="b", target="grudge")  # 10


def grudge_1(game):
    game.do("next-turn")  # 11
    assert ready(game, "grudge") == "CDN"
    game.do("scan", PELL, "d20: 9; d20: 6", target="heron")  # 12
    assert (game.totals("Check"), game.totals("Resists"), game.verdict) == ([12], [12], "Tie")
    assert (game["grudge"].charges, game.state.sides["grudge"].facts) == (9, ())
    game.do("full-offence", VESK, "d20: 11").do("sail", VESK, heading=4, feet=30)  # 13
    assert (game.effects("grudge"), game.feet("heron", "grudge")) == ({"Exposed"}, 165)
    game.do("fire", SKARN, "3d20: 17 12 4", weapon="c", target="heron")  # 14
    assert attacked(game) == (10, "Miss")
    game.do("fire", SKARN, "3d20: 15 12 11; 3d10: 2 5 6", ["no"], weapon="d", target="heron")  # 15
    assert (attacked(game), game.hp("heron")) == ((15, "Hit"), 400)
    game.do("fire", SKARN, "2d20: 16 14", ["yes"], weapon="n", target="heron")  # 16
    assert (attacked(game), game[SPELLJAMMER].slots) == ((18, "Miss"), (2, 3, 2))


def ray_1(game):
    fly_to(game.do("next-turn"), -25)  # 17
    assert (game["ray"].spent.feet, game.feet("ray", "heron")) == (115, 10)
    game.do("use", "ray", "d20: 11; 4d8: 4 5 5 5", power="Bite", targets=["heron.fins"])
    assert (attacked(game), game.hp("heron.fins")) == ((22, "Hit"), 37)
    game.do("use", "ray", "d20: 12; 4d6: 3 4 4 5", power="Lash", targets=["heron.fins"])  # 18
    assert (game.hp("heron.fins"), shows(game, "heron", "fins")) == (25, Status.DAMAGED)


def heron_2(game):
    game.do("next-turn")  # 19
    assert (game.state.round, game.effects("heron"), game.effects("grudge")) == (
        2,
        set(),
        {"Exposed"},
    )
    assert ready(game, "heron") == "ABM"
    game.do("taunt", CAPTAIN, "d20: 10; d20: 6", target="ray")  # 20
    assert (game.totals("Check"), game.totals("Resists"), game["heron"].charges) == ([19], [8], 8)
    game.do("scan", NAVIGATOR, "d20: 13; d20: 3", target="ray", learn="durability")  # 21
    assert (game.totals("Check"), game.totals("Resists"), game["heron"].charges) == ([21], [5], 7)
    reading = fact(game.view("heron"), "ray", "hp")
    assert (reading.value, reading.round) == (240, 2)
    game.do("patch", MECHANIC, "d20: 11", station="fins")  # 22
    assert (shows(game, "heron", "fins"), game.hp("heron.fins")) == (Status.SOUND, 25)
    game.do("draw-on-self", SPELLJAMMER)  # 23
    assert (game[SPELLJAMMER].exhaustion, game[SPELLJAMMER].slots) == (1, (4, 3, 2))

    game.do("barrel-roll", SPELLJAMMER, "d20: 12; d20: 13", charge=True)  # 24
    assert (game.totals("Check"), game.totals("Resists"), game["heron"].charges) == ([17], [17], 6)
    game.do("sail", SPELLJAMMER, heading=0, feet=35)
    assert game.effects("heron") == {"Patched"}
    assert (game.feet("heron", "grudge"), game.feet("heron", "ray")) == (130, 45)

    game.refused("within 60 ft", "fire", GUNNER, weapon="m", target="ray")  # 25
    game.do("overload", GUNNER, "2d20: 19 5", weapon="a", target="ray")  # 26
    assert (attacked(game), game["heron"].charges, game.effects("ray")) == (
        (12, "Miss"),
        5,
        {"Taunted"},
    )
    assert (game.hp("heron.a"), shows(game, "heron", "a")) == (25, Status.DAMAGED)
    game.do("walk", GUNNER, to={"ship": "heron", "deck": 0, "x": 14, "y": 3})  # 27
    game.do("fire", GUNNER, "d20: 20; 6d10: 10 9 7 6 5 4; d100: 12", weapon="b", target="grudge")
    assert (game.verdict, game.hp("grudge"), game.hp("grudge.helm")) == ("Critical hit", 199, 30)


def grudge_2(game):
    game.do("next-turn")  # 28
    assert (game.effects("grudge"), ready(game, "grudge")) == (set(), "CDN")
    game.do("hold-course", VESK, "d20: 9")  # 29
    assert (game.totals("Manoeuvre"), game.verdict) == ([14], "Success")
    assert game.do("sail", VESK, heading=4, feet=30).feet("heron", "grudge") == 100
    dice = "d20: 15; 3d10: 5 6 8; d100: 23; d20: 2; d20: 6"
    game.do("fire", SKARN, dice, weapon="c", target="heron")  # 30
    assert (attacked(game), game.hp("heron"), game.hp(SPELLJAMMER)) == ((21, "Hit"), 381, 23)
    assert (game.totals("Concentration"), game["heron"].linked, speed(game)) == ([8], False, 0)
    assert attacked(game.do("fire", SKARN, "d20: 3", weapon="d", target="heron")) == (
        7,
        "Miss",
    )  # 31
    game.do("fire", SKARN, "d20: 14; 5d10: 4 5 6 7 8; d100: 9", weapon="n", target="heron")  # 32
    assert (attacked(game), game.hp("heron"), game.hp("heron.wheel")) == ((18, "Hit"), 351, 35)


def ray_2(game):
    fly_to(game.do("next-turn"), 10)  # 33
    game.do("use", "ray", "2d20: 16 8; 4d8: 3 5 6 6; d100: 70", power="Bite", targets=["heron"])
    assert (attacked(game), game.hp("heron")) == ((19, "Hit"), 337)
    game.do("use", "ray", "d20: 9; 4d6: 2 2 3 3", power="Lash", targets=["h20"])  # 34
    assert (attacked(game), game["h20"].dead) == ((20, "Hit"), True)


def heron_3(game):
    game.do("next-turn")  # 35
    assert (shows(game, "heron", "fins"), ready(game, "heron")) == (Status.DAMAGED, "ABM")
    assert speed(game.do("restore-link", SPELLJAMMER)) == 35  # 36
    game.do("thrust", MECHANIC, "d20: 13")  # 37
    assert (speed(game), game["heron"].charges) == (235, 4)
    game.do("scan", NAVIGATOR, "d20: 15; d20: 7", target="grudge", learn="dimensions")  # 38
    assert (game.totals("Check"), game.totals("Resists"), game["heron"].charges) == ([23], [10], 3)
    assert fact(game.view("heron"), "grudge", "ac").value == 15
    game.do("encourage", CAPTAIN, targets=[SPELLJAMMER, GUNNER])  # 39

    dice = "2d20: 7 16; d100: 76; d19: 17; 4d6: 2 3 4 5; d20: 12; d20: 8; d20: 20"
    game.do("ram", SPELLJAMMER, dice, target="grudge", charge=True)  # 40
    assert (game.totals("Manoeuvre"), game["heron"].charges) == ([23], 2)
    assert (game.feet("heron", "grudge"), game.hp("grudge"), game.hp("heron")) == (0, 59, 292)
    assert (game.hp(GUNNER), game.effects(GUNNER)) == (30, {"Encouraged", "Prone"})
    assert (game["g18"].dead, game["g19"].dead, game.hp("g20")) == (True, True, 4)

    assert conditions.movement_left(game.do("stand", GUNNER)[GUNNER]) == 15  # 41
    game.do("fire", GUNNER, "2d20: 9 14; 3d10: 8 9 9", weapon="b", target="grudge.core")
    assert (attacked(game), game.hp("grudge.core")) == ((21, "Hit"), 24)
    game.do("walk", GUNNER, to={"ship": "grudge", "deck": 0, "x": 15, "y": 5})  # 42
    assert conditions.movement_left(game[GUNNER]) == 5
    game.do("use", GUNNER, "d20: 10; d8: 5", power="Rapier", targets=["g20"])
    assert (attacked(game), game["g20"].dead) == ((17, "Hit"), True)


def grudge_3(game):
    assert ready(game.do("next-turn"), "grudge") == "CDN"  # 43
    game.do("jam", VESK).do("hold-course", VESK, "2d20: 12 3")  # 44
    assert (game.totals("Manoeuvre"), game.verdict) == ([8], "Exposed")
    game.refused("within 60 ft", "fire", SKARN, weapon="n", target="heron")  # 45
    game.do("fire", SKARN, "3d20: 18 14 12", weapon="c", target=CAPTAIN)  # 46
    assert attacked(game) == (18, "Miss")
    shot = game.preview("use", ARCHER, power="Crossbow", targets=[GUNNER]).attack  # 47
    assert (shot.feet, shot.shelter.cover.label) == (30, "half cover")
    game.do("use", ARCHER, "d20: 13", power="Crossbow", targets=[GUNNER])
    assert attacked(game) == (17, "Miss")


def ray_3(game):
    fly_to(game.do("next-turn"), 110)  # 48
    game.do("use", "ray", "d20: 10; 4d8: 2 4 5 6; d100: 99", power="Bite", targets=["heron"])
    assert (attacked(game), game.hp("heron")) == ((21, "Hit"), 280)
    assert game.do("use", "ray", "d20: 1", power="Lash", targets=["heron"]).verdict == "Miss"  # 49


def the_final_state(game):
    began = worked_battle()

    def hurt(ship):
        whole = began.ships[ship].parts
        return {key: p.hp for key, p in game[ship].parts.items() if p.hp != whole[key].hp}

    heron, grudge, pilot = game["heron"], game["grudge"], game[SPELLJAMMER]
    assert hurt("heron") == {"hull": 280, "fins": 25, "wheel": 35, "a": 25}
    assert (heron.charges, speed(game), ready(game, "heron"), heron.linked) == (2, 235, "AM", True)
    assert (pilot.slots, pilot.exhaustion, game[GUNNER].place.ship) == ((4, 3, 2), 1, "grudge")
    assert hurt("grudge") == {"hull": 59, "helm": 30, "core": 24}
    assert {stability.status(grudge, s) for s in grudge.design.stations} == {Status.DAMAGED}
    assert (grudge.charges, ready(game, "grudge"), grudge.jamming) == (9, "DN", 0)
    assert (heron.parts["b"].readied, grudge.parts["c"].readied) == (0, 0)
    assert game.effects("grudge") == {"Exposed", "Scanned dimensions"}
    wounded = {c.id: c.hp for c in game.state.creatures.values() if c.hp != c.sheet.hp}
    assert wounded == {"h2": 23, "h5": 30, "h20": 0, "g17": 0, "g18": 0, "g19": 0, "g20": 0}
    assert (game.feet("ray", "heron"), game.feet("heron", "grudge")) == (10, 0)
