import msgspec
import pytest
from msgspec.structs import replace

from combat.content.creatures import CREATURES
from combat.content.sample import sample_battle
from combat.content.ships import STOCK
from combat.rules.moving import muster, sailing
from combat.rules.sheets import Sheet
from tests.rules.game import Game

EEL, WREN = msgspec.to_builtins(CREATURES["void-eel"]), msgspec.to_builtins(STOCK["wren"])
BOARDER = {"name": "Boarder"}


@pytest.fixture
def game():
    return Game(sample_battle())


def space(x, y):
    return {"ship": "", "deck": 0, "x": x, "y": y}


def added(game, op, **inputs):
    """The ships and the creatures that an action brings in."""
    before = game.state
    after = game.do(op, **inputs).state
    return (
        [ship for key, ship in after.ships.items() if key not in before.ships],
        [c for key, c in after.creatures.items() if key not in before.creatures],
    )


def test_more_of_a_kind_carry_on_the_numbers(game):
    names = [
        [c.name for c in added(game, "add-creature", sheet=EEL, side="Eels", count=count)[1]]
        for count in (1, 2, 1)
    ]
    assert names == [["Void eel"], ["Void eel 2", "Void eel 3"], ["Void eel 4"]]


def test_a_number_doesnt_give_away_one_that_is_hidden(game):
    game.do("add-creature", sheet=EEL, side="Eels", hidden=True)
    assert added(game, "add-creature", sheet=EEL, side="Eels")[1][0].name == "Void eel"


def test_with_no_place_walkers_go_on_deck_and_flyers_into_space(game):
    [boarder] = added(game, "add-creature", sheet=BOARDER, side="pirates")[1]
    [eel] = added(game, "add-creature", sheet=EEL, side="pirates")[1]
    assert (boarder.place.ship, boarder.company) == ("grudge", "grudge")
    assert (eel.place.ship, eel.company) == ("", "")


def test_new_ships_face_the_enemy_and_overlap_nothing(game):
    heron = game["heron"]
    to = space(round(heron.x), 900)
    ships, _ = added(game, "add-ship", design=WREN, side="pirates", count=3, to=to)
    assert [ship.name for ship in ships] == ["Wren 1", "Wren 2", "Wren 3"]
    assert {ship.heading for ship in ships} == {6}  # north
    assert all(sailing.fits(game.state, ship) for ship in ships)


def test_copies(game):
    """The copy of a crewed ship shares no crew, damage or effect with the first."""
    game.do("set-number", target="grudge", number="hp", value=7)
    game.do("set-number", target="morrow", number="hp", value=1)
    game.do("add-effect", targets=["grudge", "morrow"], effect={"name": "Cursed"})
    crew = [c for c in game.state.creatures.values() if c.company == "grudge" and not c.character]
    [copy], company = added(game, "duplicate", targets=["grudge"])
    assert (copy.name, copy.effects, game.hp(copy.id)) == ("Grudge 2", (), copy.design.hull.hp)
    assert {c.name for c in company} >= {c.name for c in crew}
    for one in company:
        assert (one.company, one.place.ship) == (copy.id, copy.id)
        assert (one.hp, one.effects) == (one.sheet.hp, ())
    game.do("set-number", target=copy.id, number="hp", value=50)
    assert game.hp("grudge") == 7


def test_creatures_and_bodies_are_copied_together(game):
    game.do("add-body", to=space(0, 500), hidden=True)
    [rock] = game.state.bodies
    [copy] = added(game, "duplicate", targets=["tamsin", rock])[1]
    assert (copy.name, copy.character, copy.post) == ("Tamsin 2", False, None)
    assert copy.place != game["tamsin"].place
    assert [body.hidden for body in game.state.bodies.values()] == [True, True]


def test_a_character_comes_as_they_stand_and_only_once(game):
    late = replace(muster.enlist("late", Sheet("Late", hp=30), ""), character=True, hp=9)
    order = {"side": "party", "creatures": [msgspec.to_builtins(late)]}
    game.do("bring-in", **order)
    assert (game.hp("late"), game["late"].company, game["late"].side) == (9, "heron", "party")
    game.refused("Late is in the battle already", "bring-in", **order)


def test_a_ship_that_left_comes_back_as_she_left(game):
    whole = msgspec.to_builtins([game["heron"], game["tamsin"]])
    game.do("set-number", target="heron", number="hp", value=77)
    game.do("set-number", target="tamsin", number="hp", value=3)
    game.do("remove", targets=["heron"])
    game.do("bring-in", side="party", ship=whole[0], creatures=whole[1:])
    assert (game.hp("heron"), game.hp("tamsin"), game["tamsin"].place.ship) == (77, 3, "heron")
    assert not game.state.departed_ships
    assert "tamsin" not in game.state.departed_creatures
