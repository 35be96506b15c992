"""From below deck or a closed-in room, nothing leaves the ship but through an opening."""

import pytest
from msgspec.structs import replace

from combat.content.sample import sample_battle
from combat.content.ships import MERIDIAN
from combat.rules import targets
from combat.rules.fighting.shelter import deck_shelter
from combat.rules.geometry.cover import Cover
from combat.rules.sheets import Power, Save
from tests.rules.damage.test_areas import blast
from tests.rules.game import command
from tests.rules.largest import fleet
from tests.rules.skirmish import BOW, Skirmish, hurts, place, skirmish

pytestmark = pytest.mark.rule("ship-cover")

SHUT_IN = "no gun port, window or open door"
HELM_DOOR, CORE_DOOR = (0, (7, 3, 7, 4)), (0, (11, 2, 11, 3))
FLAME = Power("Flame", "action", save=Save("dex", 15), range=600, damage=hurts(1, 8, "fire"))
AIMED = [
    {"power": BOW, "targets": ["grudge"]},
    {"power": FLAME, "targets": ["skarn"]},
    {"power": blast("sphere", 20, 600), "at": place("grudge", 0, 15, 2)},
    {"power": blast("cube", 20, 600), "at": place(150, 0)},
]


@pytest.fixture
def game():
    return Skirmish(sample_battle()).do("roll-initiative", dice="d20: 20; d20: 1").steady()


@pytest.mark.parametrize("inputs", AIMED)
def test_a_shut_cabin_above_deck_keeps_everything_in(game, inputs):
    game.put("brannock", "heron", 0, 10, 2).refused(SHUT_IN, "use", "brannock", **inputs)
    game.edit("heron", open_doors=frozenset({CORE_DOOR})).play("use", "brannock", **inputs)


@pytest.mark.parametrize("inputs", AIMED)
def test_a_damaged_hull_keeps_nothing_in(game, inputs):
    game.refused(SHUT_IN, "use", "brannock", **inputs)
    game.set("heron", "hp", 200).play("use", "brannock", **inputs)


def test_a_door_into_another_shut_cabin_is_no_way_out(game):
    game.put("brannock", "heron", 0, 7, 3).edit("heron", open_doors=frozenset({HELM_DOOR}))
    game.refused(SHUT_IN, "use", "brannock", **AIMED[0])


def test_an_open_door_serves_only_those_who_can_see_it(game):
    game.edit("heron", open_doors=frozenset({HELM_DOOR, CORE_DOOR}))
    game.put("brannock", "heron", 0, 6, 1).refused(SHUT_IN, "use", "brannock", **AIMED[0])
    game.put("brannock", "heron", 0, 6, 3).play("use", "brannock", **AIMED[0])


def test_an_area_from_its_user_or_set_in_the_cabin_stays_there(game):
    def reaches_grudge(power, at):
        caught = command("use", "brannock", power=power, at=at).caught(game.state)
        return any(target.piece.id == "grudge" for target, _ in caught)

    areas = [
        (blast("line", 1000), place("grudge", 0, 15, 2)),
        (blast("sphere", 1000), None),
        (blast("sphere", 1000, 30), place("heron", 0, 10, 2)),
    ]
    assert not any(reaches_grudge(*area) for area in areas)
    game.edit("heron", open_doors=frozenset({CORE_DOOR}))
    assert all(reaches_grudge(*area) for area in areas)


def test_the_boards_shading_agrees(game):
    game.set("grudge", "hp", 100)
    shading = deck_shelter(game.state, targets.find(game.state, "brannock"), game["grudge"], 0)
    assert set(shading.values()) == {Cover.TOTAL}


@pytest.mark.parametrize(
    ("slit", "stand", "works"),
    [
        ((7, 0, 8, 0), (7, 0), True),  # a port in the side, beside the archer
        ((7, 0, 8, 0), (7, 4), False),
        ((7, 4, 8, 4), (7, 4), False),  # a window in a bulkhead
    ],
)
def test_below_deck_only_a_port_in_the_hull_will_do(slit, stand, works):
    game = skirmish().steady().put("captain", "ours", 1, *stand)
    design = game["ours"].design
    main, below = design.decks
    game.edit("ours", design=replace(design, decks=(main, replace(below, slits=(slit,)))))
    assert bool(game.preview("use", "captain", power="Bow", targets=["theirs"]).chance) == works


def test_a_ship_weapon_has_a_port_of_its_own():
    game = skirmish().put("gunner", "ours", 1, 11, 2)
    assert game.shoot("theirs", "d20: 2", weapon="cannon").verdict == "Miss"


def test_nothing_passes_between_a_cabin_and_the_castle_that_roofs_it():
    game = fleet(1, design=MERIDIAN).put("hero", "s0", 1, 8, 4).steady()
    game.add("above", "them", ("s0", 0, 8, 4)).add("waist", "us", ("s0", 1, 20, 2))
    game.refused("Total cover", "use", "hero", power=BOW, targets=["above"])
    game.refused(
        "Total cover", "use", "hero", power=blast("sphere", 20, 99), at=game["above"].place
    )
    fireball = command("use", "waist", power=blast("sphere", 20, 99), at=game["above"].place)
    assert {t.id for t, _ in fireball.caught(game.state) if t.creature} == {"above"}
    from_above = deck_shelter(game.state, targets.of(game.state, game["above"]), game["s0"], 1)
    assert from_above[8, 4] is Cover.TOTAL
    game.put("hero", "s0", 1, 20, 3).play("use", "hero", power=BOW, targets=["above"])
