import pytest

from tests.rules.skirmish import skirmish

pytestmark = pytest.mark.rule("patch-repair")


@pytest.mark.parametrize(("hp", "dc", "status"), [(25, 20, "Damaged"), (12, 25, "Malfunctioning")])
@pytest.mark.parametrize("station", ["fins", "wheel", "ballista"])
def test_meeting_the_dc_patches_it_until_the_next_turn(station, hp, dc, status):
    key = f"ours.{station}"
    game = skirmish().set(key, "hp", hp).do("patch", "mechanic", f"d20: {dc - 6}", station=station)
    assert game.shows(key) == status
    game.turn_to("ours").do("patch", "mechanic", f"d20: {dc - 5}", station=station)
    assert (game.turn_to("theirs").shows(key), game.hp(key), game["ours"].charges) == (
        "Sound",
        hp,
        20,
    )
    assert game.turn_to("ours").shows(key) == status


@pytest.mark.parametrize("skill", ["space vehicles", "arcana", "investigation"])
def test_it_takes_intelligence_and_any_of_three_skills(skill):
    game = (
        skirmish()
        .set("ours.fins", "hp", 25)
        .sheet("mechanic", scores=(8, 8, 8, 18, 8, 8), skills=(skill,))
    )
    assert game.rolls("patch", "mechanic", station="fins").bonus == 7


def test_it_mends_neither_the_hull_nor_a_wreck():
    game = skirmish().set("ours", "hp", 100).set("ours.fins", "hp", 0)
    for station, why in {"hull": "no such station", "fins": "wrecked", "wheel": "no patch"}.items():
        game.refused(why, "patch", "mechanic", station=station)


def test_it_lifts_an_inherited_status_at_the_dc_of_what_shows():
    game = skirmish().set("ours.core", "hp", 12).set("ours.wheel", "hp", 25)
    assert game.do("patch", "mechanic", "2d20: 19 19", station="wheel").verdict == "Fails"
    game.turn_to("ours").do("patch", "mechanic", "2d20: 20 20", station="wheel")
    assert (game.shows("ours.wheel"), game.shows("ours.helm")) == ("Sound", "Malfunctioning")


def test_patching_the_core_lifts_its_effect_on_all():
    game = skirmish().set("ours.core", "hp", 25).set("ours.wheel", "hp", 25)
    game.do("patch", "mechanic", "2d20: 15 15", station="core")
    assert (game.shows("ours.helm"), game.shows("ours.wheel")) == ("Sound", "Damaged")


def test_a_patched_station_can_still_be_wrecked():
    game = (
        skirmish().set("ours.wheel", "hp", 25).do("patch", "mechanic", "d20: 15", station="wheel")
    )
    assert game.inflict("ours.wheel", 25).shows("ours.wheel") == "Wrecked"


def test_patched_fins_turn_even_after_a_failed_check():
    game = skirmish().set("ours.fins", "hp", 12).do("sail", "pilot", "d20: 1", heading=1)
    game.do("patch", "mechanic", "d20: 20", station="fins").do("sail", "pilot", heading=1)
    assert game["ours"].heading == 1
