"""What the GM types over and sets down, and what each side is told of it."""

import random

import msgspec
import pytest
from msgspec.structs import replace

from combat.content.creatures import CREATURES
from combat.content.sample import sample_battle
from combat.content.ships import STOCK
from combat.rooms.gm.numbers import cells
from combat.rules import engine, sight
from combat.rules.errors import Refusal
from combat.rules.log import plain, told
from combat.rules.moving.arrival import MAX_FEET
from combat.rules.state import Battle
from tests.rules.game import GM, command
from tests.rules.skirmish import PERSON, Skirmish, place, skirmish


def heard(game, side):
    entries = filter(None, (told(entry, frozenset({side})) for entry in game.log))
    return [plain(entry.text) for entry in entries]


@pytest.mark.parametrize(
    ("target", "number", "typed", "stored"),
    [
        ("gunner", "hp", "999", 38),
        ("gunner", "hp", "+5", 25),
        ("gunner", "hp", "-5", 15),
        ("gunner", "hp", " − 5 ", 15),
        ("gunner", "hp", "+99", 38),
        ("gunner", "hp", "-99", 0),
        ("gunner", "exhaustion", "9", 6),
        ("gunner", "dex", "+2", 16),
        ("ours", "hp", "999", 400),
        ("ours", "most hp", "+1,000", 1400),
        ("ours", "charges", "200", 20),
        ("ours.ballista", "readied", "9", 2),
    ],
)
def test_the_log_gives_the_number_that_was_stored(target, number, typed, stored):
    game = skirmish().sheet("gunner", hp=38).edit("gunner", hp=20).set(target, number, typed)
    assert heard(game, "us")[0].endswith(f" to {stored:,}")
    if number == "hp":
        assert game.hp(target) == stored


@pytest.mark.parametrize("key", ["pilot", "ours"])
def test_every_number_on_offer_takes_a_plus_and_a_minus(key):
    game = skirmish().edit("pilot", hp=20, slots=(1, 1, 1)).edit("ours", charges=5, jamming=3)
    game.set("ours", "hp", 200)
    for place_in_list, cell in enumerate(cells(game[key])):
        for typed, change in ("+2", 2), ("-1", 1):
            game.do("set-number", target=key, number=cell.number, level=cell.level, value=typed)
            most = 2 if cell.level == 3 else 999  # the sheet has two of these slots
            expected = min(cell.value + 2, most) - (2 - change)
            assert cells(game[key])[place_in_list].value == expected, cell


@pytest.mark.parametrize(("typed", "initiative"), [("12", 12), ("+5", 25), ("-5", 15)])
def test_an_initiative_takes_a_plus_and_a_minus_too(typed, initiative):
    game = skirmish().do("set-initiative", target="ours", initiative=typed)  # from 18 + 2
    assert {turn.id: turn.initiative for turn in game.state.order}["ours"] == initiative


@pytest.mark.parametrize(
    ("number", "typed", "reason"),
    [
        ("hp", "", "^Type a whole number such as 12"),
        ("hp", "lots", "“lots” isn’t a whole number"),
        ("hp", "1.5", "“1.5” isn’t a whole number"),
        ("most hp", "-40", "The maximum HP must be from 1 to 100,000"),
        ("ac", "9" * 80, "The AC must be from 0 to 100,000"),
        ("str", "+17", "from 1 to 30"),
        ("fish", "1", "no such number"),
    ],
)
def test_a_bad_number_is_refused_in_a_sentence(number, typed, reason):
    skirmish().refused(reason, "set-number", target="gunner", number=number, value=typed)


@pytest.mark.rule("sight")
@pytest.mark.parametrize(
    ("target", "value", "lines"),
    [
        ("theirs", 399, []),
        ("theirs", 200, ["Theirs’s hull is now damaged"]),
        ("theirs.wheel", 0, ["Theirs’s Wheel is now wrecked"]),
        ("their-captain", 1, []),
        ("their-captain", 0, ["their-captain is now down"]),
        ("theirs.core", 20, ["The GM changes Theirs"]),  # unseen, but her other stations show it
    ],
)
def test_onlookers_are_told_what_they_see_and_not_the_number(target, value, lines):
    assert heard(skirmish().set(target, "hp", value), "us") == lines


def some_edit(state, rng):
    key = rng.choice([*state.ships] * 9 + [*state.creatures])
    keys = [
        rng.choice([key, key, *state.bodies]),
        *rng.sample([*state.creatures], rng.randrange(2)),
    ]
    ship = rng.choice([*state.ships.values()])
    doors = [(n, edge) for n, deck in enumerate(ship.design.decks) for edge in deck.doors]
    deck, edge = rng.choice(doors or [(0, (0, 0, 0, 1))])
    to = rng.choice([place(rng.choice([300, 30_000]), 300), place(ship.id, rng.randrange(2), 5, 3)])
    cell, side = rng.choice(cells(state.piece(key))), rng.choice([*state.sides])
    typed = {"value": rng.choice(["0", "+3", "-9", "999"])}
    part = f"{ship.id}.{rng.choice(ship.design.stations).id}"
    arrival = {"to": to, "hidden": rng.random() < 0.3}
    return rng.choice([
        ("set-number", {"target": key, "number": cell.number, "level": cell.level, **typed}),
        ("set-number", {"target": key, "number": "hp", **typed}),
        ("set-number", {"target": part, "number": rng.choice(["hp", "most hp"]), **typed}),
        ("put", {"targets": keys, "to": to}),
        ("show", {"targets": keys, "show": rng.choice(["hidden", "in sight", "revealed"])}),
        ("change-side", {"targets": keys, "side": side}),
        ("remove", {"targets": [k for k in keys if k not in state.ships]}),
        ("duplicate", {"targets": [k for k in keys if k not in state.ships]}),
        ("swing-door", {"ship": ship.id, "deck": deck, "edge": edge}),
        ("rename", {"target": key, "name": f"Name {rng.randrange(99)}"}),
        ("update-sheet", {"target": key, "sheet": replace(PERSON, name="Changeling")}),
        ("load-weapons", {"target": ship.id}),
        ("add-body", arrival),
        ("add-creature", {"sheet": CREATURES["void-eel"], "side": side, **arrival}),
    ])  # fmt: skip


@pytest.mark.rule("sight")
@pytest.mark.parametrize("seed", range(6))
def test_each_edit_that_a_side_can_see_has_a_line_in_its_log(seed):
    game, rng = Skirmish(sample_battle()), random.Random(seed)
    for step in range(60):
        op, inputs = some_edit(game.state, rng)
        before = {side: game.view(side) for side in game.state.sides}
        try:
            outcome = engine.run(game.state, str(step), command(op, **inputs), GM, game.table, abs)
        except Refusal:
            continue
        game.state, game.log = outcome.state, outcome.log
        for side, view in before.items():
            assert heard(game, side) or game.view(side) == view, (side, op, inputs)


FAR = place(10**9, 10**9)


@pytest.mark.parametrize(
    ("op", "inputs"),
    [
        ("add-creature", {"sheet": PERSON, "side": "wild", "count": 5}),
        ("add-ship", {"design": STOCK["wren"], "side": "wild"}),
        ("add-body", {}),
        ("duplicate", {"targets": ["gunner"]}),
        ("duplicate", {"targets": ["ours"]}),
        ("put", {"targets": ["gunner", "pilot"]}),
        ("put", {"targets": ["ours"]}),
        ("bring-in", {"side": "us", "creatures": [replace(skirmish()["gunner"], id="new")]}),
    ],
)
def test_nothing_is_set_down_off_the_board(op, inputs):
    game = skirmish(started=False)
    for to in FAR, place("ours", 0, 10**9, -(10**9)):
        game.refused("too far out", op, to=to, **inputs)
    game.do(op, to=place(MAX_FEET, -MAX_FEET), **inputs)
    assert msgspec.json.decode(msgspec.json.encode(game.state), type=Battle) == game.state


def test_no_ship_of_a_group_is_moved_off_the_board():
    skirmish().refused("too far out", "put", targets=["ours", "theirs"], to=place(MAX_FEET, 0))


def test_stand_ins_are_called_after_their_ship():
    game = skirmish(started=False).do("add-ship", design=STOCK["wren"], side="wild", name="Grudge")

    def officers():
        ship = [*game.state.ships][-1]
        return {c.post: c for c in game.state.creatures.values() if c.company == ship and c.post}

    game.do("rename", target=officers()["gunner"].id, name="Old Tom")
    game.do("rename", target=officers()["captain"].company, name="Spite")
    assert (officers()["captain"].name, officers()["gunner"].name) == ("Spite’s Captain", "Old Tom")
    game.do("duplicate", targets=[officers()["captain"].company])
    assert officers()["captain"].name == "Spite 2’s Captain"


def test_who_sees_a_crowd_is_worked_out_once_and_not_for_each_of_them(monkeypatch):
    game, looks, look = skirmish(), [], sight.Sight.__init__
    monkeypatch.setattr(sight.Sight, "__init__", lambda *args: looks.append(look(*args)))
    dice = "d20:" + " 9" * 100
    game.do("add-creature", dice=dice, sheet=PERSON, side="wild", count=100, to=place(0, 500))
    crowd = [key for key, c in game.state.creatures.items() if c.side == "wild"]
    game.play("duplicate", targets=crowd)
    game.play("change-side", targets=crowd, side="them")
    game.play("put", targets=crowd[:40], to=place("theirs", 0, 5, 3))
    game.play("show", targets=crowd, show="hidden")
    game.play("remove", targets=crowd)
    assert len(looks) < 60
