import pytest

from tests.rules.skirmish import skirmish

pytestmark = pytest.mark.rule("stability")

DAMAGED, MALFUNCTIONING, WRECKED = 25, 12, 0
STATIONS = ("wheel", "fins", "helm", "spellglass", "ballista")


def broken(station, hp, gap=50):
    return skirmish(gap).set(f"ours.{station}", "hp", hp)


@pytest.mark.parametrize(
    ("target", "steps"),
    [
        ("ours.wheel", (25, 12)),
        ("ours.spellglass", (15, 7)),
        ("ours.cannon", (37, 18)),
        ("ours", (200, 100)),
    ],
)
def test_the_steps_are_at_half_a_quarter_and_0_whatever_the_temporary_hp(target, steps):
    game, (half, quarter) = skirmish().set(target, "temporary", 99), steps
    shown = [
        game.set(target, "hp", hp).shows(target)
        for hp in (half + 1, half, quarter + 1, quarter, 1, 0)
    ]
    assert shown == ["Sound", "Damaged", "Damaged", "Malfunctioning", "Malfunctioning", "Wrecked"]


OFFICERS_ACTIONS = [
    ("wheel", "taunt", "captain"),
    ("helm", "dogfight", "pilot"),
    ("spellglass", "scan", "navigator"),
    ("spellglass", "target-lock", "navigator"),
]


@pytest.mark.parametrize(("station", "op", "actor"), OFFICERS_ACTIONS)
def test_ship_actions_have_disadvantage_from_damaged_on_and_fail_at_a_wreck(station, op, actor):
    assert [broken(station, hp).rolls(op, actor, target="theirs").edge for hp in (15, 1)] == [
        -1,
        -1,
    ]
    broken(station, WRECKED).refused("wrecked", op, actor, target="theirs")


@pytest.mark.parametrize(("d100", "edge"), [(1, -1), (50, -1), (51, 1), (100, 1)])
def test_a_malfunctioning_wheel_mistakes_an_encourage(d100, edge):
    game = broken("wheel", MALFUNCTIONING).do(
        "encourage", "captain", f"d100: {d100}", targets=["pilot"]
    )
    assert game.rolls("offensive", "pilot").edge == edge


@pytest.mark.parametrize(("d100", "face", "edge"), [(50, 20, 1), (51, 20, -1), (50, 1, 0)])
def test_and_a_taunt(d100, face, edge):
    dice = f"d100: {d100}; 2d20: 20 {face}; d20: 10"
    game = broken("wheel", MALFUNCTIONING).do("taunt", "captain", dice, target="theirs")
    assert game.turn_to("theirs").shot("ours").edge == edge


def test_the_helm_halves_the_speed_and_then_stops_the_ship():
    assert [broken("helm", hp).speed() for hp in (DAMAGED, MALFUNCTIONING, WRECKED)] == [40, 20, 0]


def test_a_malfunctioning_spellglass_scans_200_ft():
    assert broken("spellglass", 8, 205).rolls("scan", "navigator", target="theirs").edge == -1
    assert broken("spellglass", 7, 200).rolls("scan", "navigator", target="theirs").edge == -1
    broken("spellglass", 7, 205).refused("beyond 200", "scan", "navigator", target="theirs")


def test_a_weapon_loses_its_aim_then_its_long_range_then_its_shot():
    shot = {"weapon": "ballista", "target": "theirs"}
    assert broken("ballista", DAMAGED, 115).shot().edge == -2
    assert broken("ballista", MALFUNCTIONING, 110).shot().edge == -1
    broken("ballista", MALFUNCTIONING, 115).armed().refused(
        "beyond its 120", "fire", "gunner", **shot
    )
    broken("ballista", WRECKED).armed().refused("wrecked", "fire", "gunner", **shot)


@pytest.mark.parametrize(
    ("hp", "status"), [(DAMAGED, "Damaged"), (MALFUNCTIONING, "Malfunctioning")]
)
def test_the_core_drags_down_every_station_but_not_the_hull(hp, status):
    game = broken("core", hp).set("ours.mangonel", "hp", 0).set("ours.cannon", "hp", 1)
    assert {game.shows(f"ours.{station}") for station in STATIONS} == {status}
    assert [game.shows(key) for key in ("ours", "ours.cannon", "ours.mangonel")] == [
        "Sound",
        "Malfunctioning",
        "Wrecked",
    ]
    assert (game.rolls("thrust", "mechanic").edge, game.shot().edge) == (-1, -1)


def test_a_malfunctioning_core_lashes_who_spends_a_charge_after_the_action():
    assert broken("core", DAMAGED).do("thrust", "mechanic", "2d20: 9 9").hp("mechanic") == 40
    game = broken("core", MALFUNCTIONING).do("thrust", "mechanic", "2d20: 9 9; d4: 3")
    game.do("scan", "navigator", "2d20: 1 1; d20: 9", target="theirs", pay="pilot:1")
    assert (game.hp("mechanic"), game.hp("navigator")) == (37, 40)


def test_damaged_fins_hamper_the_saves_and_contests_made_for_the_ship():
    game = broken("fins", DAMAGED)
    hampered = game.save("ours", "dex"), game.rolls("barrel-roll", "pilot")
    spared = game.save("pilot", "dex"), game.rolls("offensive", "pilot")
    assert [roll.edge for roll in (*hampered, *spared)] == [-1, -1, 0, 0]
    assert game.do("sail", "pilot", heading=1)["ours"].heading == 1
    assert (
        game.turn_to("theirs").rolls("target-lock", "their-navigator", row=1, target="ours").edge
        == -1
    )


def test_malfunctioning_fins_take_one_dc_15_check_a_turn_to_turn():
    game = broken("fins", MALFUNCTIONING).do("sail", "pilot", "d20: 12", heading=1, feet=10)
    assert (game["ours"].heading, game["ours"].moved) == (0, 0)
    game.refused("failed to answer", "sail", "pilot", heading=7).do(
        "sail", "pilot", heading=0, feet=5
    )
    game.turn_to("ours").do("sail", "pilot", "d20: 13", heading=1).do("sail", "pilot", heading=2)
    assert game["ours"].heading == 2


def test_wrecked_fins_cannot_turn_even_to_ram():
    game = broken("fins", WRECKED).add("eel", "wild", (0, 60))
    game.refused("can’t turn", "sail", "pilot", heading=1).refused(
        "straight run", "ram", "pilot", target="eel"
    )
    assert game.do("sail", "pilot", heading=0, feet=40)["ours"].x == 40


def test_a_wrecked_hull_fights_on_until_the_gm_decides():
    game = skirmish().inflict("ours", 400)
    assert (game["ours"].fate, game.speed(), game.shot().edge) == ("undecided", 40, 0)
    assert game.do("set-fate", target="ours", fate="surrenders")["ours"].fate == "surrenders"


def test_a_ship_that_breaks_up_leaves_its_company_adrift_with_their_turns():
    game = skirmish().do("set-fate", target="theirs", fate="breaks up")
    assert ("theirs" in game.state.ships, game["their-gunner"].place.ship) == (False, "")
    assert game.turn_to("their-gunner").attack("their-gunner", "Bow", "ours").bonus == 5
