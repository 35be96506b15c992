"""Physical dice, reactions and choices: what the engine stops to ask."""

import msgspec
import pytest

from combat.rules import engine, log
from combat.rules.errors import Refusal
from combat.rules.questions import Answer, Pending, Seat, Sender, Table
from combat.rules.sheets import Power
from combat.rules.state import Spent
from combat.rules.terms import Roll
from tests.rules.game import GM, FixedDice, Game, command
from tests.rules.skirmish import skirmish

OWN_DICE = Seat(own_dice=True)
SHOT = {"weapon": "ballista", "target": "theirs"}


def start(game, op, actor, dice="", **inputs):
    sender = Sender(seats=frozenset({actor}))
    return engine.run(
        game.state, "c", command(op, actor, **inputs), sender, game.table, FixedDice(dice)
    )


def answer(game, outcome, given, dice=""):
    stored = msgspec.json.decode(msgspec.json.encode(outcome.pending), type=Pending)
    return engine.resume(game.state, stored, given, game.table, FixedDice(dice))


def test_all_the_dice_of_a_roll_are_asked_for_at_once_and_marked_as_typed():
    game = skirmish(200, table=Table({"gunner": OWN_DICE})).shoot(
        "theirs", "d100: 99", answers=[(12, 18), (1, 2, 3)]
    )
    assert [(q.who, q.dice) for q in game.asked] == [("gunner", (20, 20)), ("gunner", (10, 10, 10))]
    assert [row.typed for row in game.log[0].rows if row.dice] == [True, True, False]
    assert game.hp("theirs") == 394


def test_faces_for_the_first_roll_can_travel_with_the_command():
    game = skirmish(table=Table({"gunner": OWN_DICE})).shoot("theirs", "", faces=[3])
    assert (game.asked, game.totals("Attack")) == ([], [8])


@pytest.mark.parametrize("faces", [(0,), (21,), (5, 5)])
def test_impossible_faces_are_refused_either_way(faces):
    game = (
        skirmish(table=Table({"gunner": OWN_DICE}))
        .armed()
        .refused("can’t show|needs 1 die", "fire", "gunner", faces=faces, **SHOT)
    )
    with pytest.raises(Refusal, match=r"can’t show|needs 1 die"):
        answer(game, start(game, "fire", "gunner", **SHOT), Answer(faces))


def test_while_a_question_is_open_nothing_has_changed_and_a_blank_answer_rolls():
    game = skirmish(table=Table({"gunner": OWN_DICE})).armed()
    stopped = start(game, "fire", "gunner", **SHOT)
    assert stopped.state == game.state
    [row] = answer(game, stopped, Answer(), "d20: 3").log[0].rows
    assert (row.total, row.typed) == (8, False)


def test_resisting_rolls_by_itself_unless_that_player_has_their_own_dice():
    game = skirmish(table=Table({"their-captain": Seat(), "their-pilot": OWN_DICE}))
    game.do("taunt", "captain", "d20: 5; d20: 5", target="theirs").do(
        "target-lock", "navigator", "d20: 5", [(4,)], target="theirs"
    )
    assert (game.asked[0].who, game.verdict) == ("their-pilot", "Won")


def shielded(wish="ask", **fields):
    game = skirmish(table=Table({"their-pilot": Seat(reactions=wish)}))
    return game.sheet("their-pilot", spells=("shield",)).edit("their-pilot", **fields)


def test_dice_already_rolled_never_change_and_the_question_carries_the_log_so_far():
    game = shielded().armed()
    stopped = start(game, "fire", "gunner", "d20: 12", **SHOT)
    assert stopped.pending.log[0].rows[0].total == 17
    done = answer(game, stopped, Answer(choice="no"), "3d10: 1 1 1; d100: 99")
    assert (done.log[0].rows[0].total, Game(done.state).hp("theirs")) == (17, 397)
    with pytest.raises(Refusal, match="one of the choices"):
        answer(game, stopped, Answer(choice="maybe"))


def test_they_hold_even_if_the_seats_change_meanwhile():
    game = skirmish(table=Table({"pilot": Seat(), "their-captain": OWN_DICE}))
    asking = start(game, "taunt", "captain", target="theirs", pay="pilot:1")
    rolling = answer(game, asking, Answer(choice="yes"), "d20: 17")
    game.table = Table()
    done = answer(game, rolling, Answer((3,)))
    assert [row.total for row in done.log[-1].rows] == [22, 8]


@pytest.mark.parametrize(
    ("wish", "answers", "verdict"),
    [
        ("ask", ["yes"], "Miss"),
        ("ask", ["no"], "Hit"),
        ("always", [], "Miss"),
        ("never", [], "Hit"),
    ],
)
def test_a_reaction_follows_ask_always_or_never(wish, answers, verdict):
    dice = "d20: 14" + "; 3d10: 1 1 1; d100: 99" * (verdict == "Hit")
    game = shielded(wish).shoot("theirs", dice, answers=answers)
    assert (game.verdict, game["their-pilot"].spent.reaction) == (verdict, verdict == "Miss")


@pytest.mark.parametrize(
    ("face", "fields"),
    [(9, {}), (15, {}), (20, {}), (12, {"slots": ()}), (12, {"spent": Spent(reaction=True)})],
)
def test_it_is_offered_only_when_it_is_legal_and_could_change_the_result(face, fields):
    game = shielded(**fields).armed()
    outcome = engine.run(
        game.state,
        "c",
        command("fire", "gunner", faces=[face], **SHOT),
        GM,
        game.table,
        lambda sides: sides,
    )
    assert outcome.pending is None


@pytest.mark.rule("refuelling")
def test_another_players_slot_is_asked_for_and_a_no_costs_nothing():
    game = skirmish(table=Table({"pilot": Seat(reactions="always"), "mechanic": Seat()}))
    before = game.state
    game.do("thrust", "mechanic", answers=["no"], pay="pilot:1")
    assert (game.state, log.plain(game.log[0].text)) == (before, "pilot keeps the slot.")
    assert game.do("thrust", "mechanic", "d20: 5", ["yes"], pay="pilot:1")["pilot"].slots == (
        3,
        3,
        2,
    )
    assert game.turn_to("ours").do("thrust", "mechanic", "d20: 5", pay="mechanic:1").asked == []


def test_a_bonus_die_is_added_once_and_asked_for_with_the_d20():
    game = skirmish(table=Table({"gunner": OWN_DICE})).do("add-bonus", "gunner", amount=Roll(1, 8))
    assert game.shoot("theirs", "", answers=[(2, 7)]).totals("Attack") == [14]
    assert (game.asked[0].dice, game.effects("gunner")) == ((20, 8), set())


def test_an_action_that_is_refused_after_its_answer_is_logged_as_cancelled():
    game = skirmish(table=Table(seats={"gunner": OWN_DICE}))
    dart = Power("Dart", "action", to_hit=0, range=600)
    rays = command("use", "gunner", power=dart, targets=["theirs", "nobody"], force=True)
    asked = engine.run(game.state, "c", rays, GM, game.table, FixedDice(""))
    ended = answer(game, asked, Answer((3,)))
    assert (ended.state, ended.pending) == (game.state, None)
    pushed, *_, cancelled, _ = (log.plain(entry.text) for entry in ended.log)
    assert pushed.endswith("’s Dart through")
    assert "none of it takes effect" in cancelled


@pytest.mark.rule("sight")
def test_a_hidden_creatures_cancelled_attack_tells_nobody_of_it():
    game = skirmish(table=Table(gm=OWN_DICE)).add("lurker", "wild", ("ours", 0, 9, 4), hidden=True)
    dart = Power("Dart", "action", to_hit=0, range=600)
    attack = command("use", "lurker", power=dart, targets=["gunner"], force=True)
    pending = engine.run(game.state, "c", attack, GM, game.table, FixedDice("")).pending
    entries = engine.cancelled(game.state, pending)
    assert entries
    assert not any(log.told(entry, frozenset({"us"})) for entry in entries)
