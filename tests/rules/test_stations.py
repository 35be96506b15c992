import pytest

from combat.rules import log
from combat.rules.ships import posts
from tests.rules.skirmish import place, skirmish


@pytest.mark.rule("stations")
@pytest.mark.parametrize(
    ("station", "squares", "ac", "hp", "crew"),
    [
        ("wheel", 1, 15, 50, 1),
        ("fins", 4, 15, 50, 2),
        ("helm", 2, 18, 50, 0),
        ("spellglass", 1, 18, 30, 2),
        ("core", 2, 20, 50, 2),
        ("ballista", 2, 15, 50, 3),
        ("mangonel", 2, 15, 100, 5),
        ("cannon", 2, 19, 75, 3),
    ],
)
def test_each_stations_numbers(station, squares, ac, hp, crew):
    game = (
        skirmish()
        .set("theirs", "hp", 0)
        .add("eel", "wild", (180, -100))
        .hire(station, *["standard"] * (crew + 1))
    )
    found = game["ours"].station(station)
    assert (found.box[2:], game.hp(f"ours.{station}")) == ((squares, squares), hp)
    assert posts.crew_bonus(game.state, game["ours"], found) == crew
    game.turn_to("eel").do("overrule", target="eel", cover=0)
    assert game.ac_met("eel", "Bow", f"theirs.{station}") == ac


@pytest.mark.rule("stations")
def test_a_station_is_difficult_to_cross_and_no_place_to_stand():
    game = skirmish().put("navigator", "ours", 0, 6, 4).put("gunner", "ours", 0, 5, 5)
    game.refused("no room", "walk", "gunner", to=place("ours", 0, 6, 5))
    assert game.walk("gunner", "ours", 0, 7, 5)["gunner"].spent.feet == 15


@pytest.mark.rule("weapons")
@pytest.mark.parametrize(
    ("weapon", "to_bow", "normal", "far"),
    [("ballista", 10, 120, 480), ("mangonel", 70, 200, 800), ("cannon", 10, 600, 2400)],
)
def test_each_weapons_range(weapon, to_bow, normal, far):
    def at(feet):
        return skirmish(feet - to_bow).hire(weapon, "standard")

    assert [at(feet).shot(weapon=weapon).edge for feet in (normal, normal + 5, far)] == [0, -1, -1]
    at(far + 5).armed(weapon).refused("beyond", "fire", "gunner", weapon=weapon, target="theirs")


@pytest.mark.rule("weapons")
@pytest.mark.parametrize(
    ("weapon", "dice", "kind", "actions"),
    [
        ("ballista", 3, "piercing", 2),
        ("mangonel", 5, "bludgeoning", 4),
        ("cannon", 8, "bludgeoning", 2),
    ],
)
def test_each_weapons_damage_and_a_full_crew_fire_every_turn(weapon, dice, kind, actions):
    game = skirmish().hire(weapon, *["standard"] * (actions + 1)).turn_to("ours").steady()
    assert sum(c.spent.action for c in game.state.creatures.values()) == actions
    game.do(
        "fire",
        "gunner",
        f"d20: 15; d10: {'2 ' * dice}; d100: 99",
        weapon=weapon,
        target="theirs",
        commanded=True,
    )
    assert (game.hp("theirs"), log.plain(game.log[0].rows[1].text)) == (400 - 2 * dice, kind)


@pytest.mark.rule("weapons")
def test_a_mangonel_hits_nothing_within_60_ft():
    game = skirmish().hire("mangonel", "standard").add("eel", "wild", (-102, 0)).armed("mangonel")
    game.refused("within 60", "fire", "gunner", weapon="mangonel", target="eel")
    assert game.put("eel", -107, 0).shot("eel", weapon="mangonel").edge == 0
