import pytest
from msgspec.structs import replace

from combat.content.sample import sample_battle
from combat.rules import targets
from combat.rules.fighting import templates
from combat.rules.geometry.grid import squares_of
from combat.rules.geometry.polygons import contains
from combat.rules.sheets import Area, Power, Save
from tests.rules.game import command
from tests.rules.largest import fleet
from tests.rules.skirmish import PERSON, Skirmish, hurts, place, skirmish

pytestmark = pytest.mark.rule("targets")


def blast(shape, feet, reach=0, ability="dex", **more):
    return Power(
        "Blast",
        "action",
        range=reach,
        area=Area(shape, feet),
        save=Save(ability, 15, half=True),
        damage=hurts(0, 6, "fire", 10),
        **more,
    )


def hurt(game):
    found = {
        key for key, creature in game.state.creatures.items() if creature.hp < creature.sheet.hp
    }
    for ship in game.state.ships.values():
        found |= {s.id for s in ship.design.stations if ship.parts[s.id].hp < s.fitting.hp}
    return found


def test_a_sphere_damages_the_hull_once_and_what_is_exposed_with_one_damage_roll():
    fireball = replace(blast("sphere", 10, 300), damage=hurts(2, 6, "fire"))
    dice = "2d6: 5 6; d20: 1; d20: 20"
    game = skirmish().do("use", "captain", dice, power=fireball, at=place("theirs", 0, 5, 4))
    assert hurt(game) == {"spellglass", "their-navigator"}
    assert [game.hp(key) for key in ("theirs", "theirs.spellglass", "their-navigator")] == [
        389,
        19,
        35,
    ]


@pytest.mark.rule("ship-cover")
@pytest.mark.parametrize(
    ("hull", "ability", "taken"), [(400, "dex", 5), (400, "con", 10), (200, "dex", 10)]
)
def test_from_off_the_ship_stations_and_crew_add_its_cover_but_the_hull_does_not(
    hull, ability, taken
):
    game = skirmish().set("theirs", "hp", hull)
    game.do(
        "use",
        "captain",
        "d20: 8; d20: 8",
        power=blast("sphere", 5, 300, ability),
        at=place("theirs", 0, 5, 5),
    )
    lost = (
        hull - game.hp("theirs"),
        30 - game.hp("theirs.spellglass"),
        40 - game.hp("their-navigator"),
    )
    assert lost == (10, taken, taken)


@pytest.mark.parametrize(
    ("shape", "caught"),
    [
        ("line", {"near", "far"}),
        ("cone", {"near", "far", "wide"}),
        ("cube", {"near", "far", "wide", "corner"}),
    ],
)
def test_a_line_a_cone_and_a_cube_start_at_their_user(shape, caught):
    game = skirmish().put("captain", "ours", 0, 6, 3)
    for key, x, y in (
        ("near", 7, 3),
        ("far", 9, 3),
        ("wide", 9, 4),
        ("corner", 7, 2),
        ("beyond", 10, 3),
        ("behind", 5, 3),
    ):
        game.add(key, "them", ("ours", 0, x, y))
    assert (
        hurt(game.play("use", "captain", power=blast(shape, 15), at=place("ours", 0, 9, 3)))
        == caught
    )


@pytest.mark.parametrize(("size", "edge"), [("medium", 5), ("huge", 10), ("gargantuan", 12)])
def test_within_so_many_feet_is_measured_from_the_users_edge_and_spares_it(size, edge):
    game = skirmish().add("drake", "wild", (0, 500), replace(PERSON, size=size))
    game.add("near", "wild", (edge + 10, 500)).add("far", "wild", (0, 500 + edge + 15)).turn_to(
        "drake"
    )
    assert hurt(game.play("use", "drake", power=blast("sphere", 10))) == {"near"}


@pytest.mark.rule("areas")
@pytest.mark.parametrize("heading", [0, 1])
@pytest.mark.parametrize(
    ("size", "across", "feet", "squares"),
    [("medium", 1, 5, 8), ("medium", 1, 10, 20), ("large", 2, 5, 12), ("huge", 3, 10, 36)],
)
def test_a_sphere_round_its_user_catches_the_centres_that_it_is_drawn_over(
    heading, size, across, feet, squares
):
    """Two rings of squares lie within 10 ft, but for the outer corners at 10.6."""
    game = fleet(1).edit("s0", heading=heading)
    game.add("drake", "wild", ("s0", 0, 36, 49), replace(PERSON, size=size))
    own = set(squares_of((36, 49, across, across)))
    for x, y in set(squares_of((33, 46, across + 6, across + 6))) - own:
        game.add(f"m{x}-{y}", "us", ("s0", 0, x, y))
    template = command("use", "drake", power=blast("sphere", feet)).template(game.state)
    caught = {target.id for target, _ in templates.caught(game.state, template) if target.creature}
    others = [c for c in game.state.creatures.values() if c.id != "drake"]
    centres = {c.id: targets.of(game.state, c).centre for c in others}
    assert caught == {key for key, centre in centres.items() if contains(template.outline, centre)}
    assert len(caught) == squares


def test_a_caster_can_be_caught_in_their_own_fireball():
    game = skirmish().play(
        "use", "navigator", power=blast("sphere", 5, 60), at=place("ours", 0, 5, 4)
    )
    assert hurt(game) == {"navigator"}


def test_walls_stop_it():
    game = Skirmish(sample_battle()).play("roll-initiative", face=10)
    game.play(
        "use", "quill", power=blast("sphere", 30, 300), at=place("heron", 0, 6, 0), force=True
    )
    assert "fins" in hurt(game)
    assert not {"sefa", "brannock", "helm", "core"} & hurt(game)


def test_the_origin_must_be_in_range_and_not_behind_total_cover():
    game = skirmish().refused(
        "beyond its 60", "use", "captain", power=blast("sphere", 20, 60), at=place(90, 0)
    )
    game.refused(
        "Total cover", "use", "captain", power=blast("sphere", 20, 300), at=place("theirs", 1, 5, 5)
    )
