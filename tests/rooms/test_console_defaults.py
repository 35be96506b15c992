"""The main button holds something legal and sensible, and says what it will come to."""

import pytest
from msgspec.structs import replace

from combat.autopilot.advice import advice
from combat.rules import engine, targets
from combat.rules.actions import parse
from combat.rules.questions import Sender, Table
from combat.rules.state import Place
from tests.rooms.consoles import Console, fight, play
from tests.rules.damage.test_areas import blast
from tests.rules.largest import at_most, fleet, largest


def best(sides):
    return sides


@pytest.fixture(scope="module")
def state():
    return fight()


@pytest.fixture(scope="module")
def boarded(state):
    """Morrow is at Heron's stern, behind the deck-house."""
    return state.having(replace(state.creatures["morrow"], place=Place("heron", 0, 0, 2)))


def pressed_until_the_end(state, key):
    done = []
    while not state.creatures[key].spent.ended:
        console = Console(state, key)
        state = console.press()
        done.append(console.command["op"])
        assert len(done) < 8, done
    return state, done


@pytest.mark.parametrize("focus", [{}, {"action": "overload"}, {"inputs": {"weapon": "w1"}}])
def test_a_boarder_in_total_cover_does_not_take_the_gunners_aim(boarded, focus):
    tapped = Console(boarded, "tamsin", action="fire", target="morrow", inputs={"weapon": "w1"})
    assert "Total cover" in tapped.words["act"]
    assert Console(boarded, "tamsin", **focus).command["target"] == "grudge"


def test_nor_while_the_gunner_waits(boarded):
    assert Console(play(boarded, "next-turn"), "tamsin").draft.target.id == "grudge"


def test_a_dead_target_is_not_aimed_at(boarded):
    dead = boarded.having(replace(boarded.creatures["morrow"], hp=0, dead=True))
    assert Console(dead, "quill", action="attacks", target="morrow").command["targets"] == [
        "grudge"
    ]


def test_the_mechanic_and_the_helm_stay_in_the_fight_and_then_end_their_turns():
    state, tinkered = pressed_until_the_end(fight(hold_course=False), "brannock")
    state, flown = pressed_until_the_end(state, "sefa")
    assert "thrust" not in tinkered
    assert tinkered[-1] == flown[-1] == "end-turn"
    assert targets.between(state, *state.ships.values()) <= 120  # a ballista's normal range
    assert state.creatures["sefa"].slots == (4, 3, 2)
    assert Console(state, "tamsin").command["op"] == "fire"


def test_thrust_is_for_closing_on_a_far_enemy():
    state = fight(hold_course=False)
    state = state.having(replace(state.ships["grudge"], y=-700))
    assert Console(state, "brannock").command["op"] == "thrust"
    assert Console(state, "sefa").command["heading"] == 6  # north
    assert Console(play(state, "end-turn", actor="sefa"), "brannock").command["op"] != "thrust"


def test_the_helms_page_suggests_no_more_than_a_plain_move_and_then_end_turn(state):
    thrusting = play(state, "thrust", die=best, actor="brannock")
    assert Console(thrusting, "sefa", action="helm").command["feet"] == 40
    moved = Console(state, "sefa", action="helm").press()
    moved = play(moved, "dodge", actor="sefa")
    assert Console(moved, "sefa", action="helm").command["op"] == "end-turn"


def test_a_gunner_is_not_told_to_end_a_turn_that_waits_for_the_helm():
    state = fight(hold_course=False)
    far = state.having(replace(state.ships["grudge"], y=-5000))
    assert not Console(far, "tamsin").is_ready
    assert Console(play(far, "hold-course", actor="sefa"), "tamsin").command["op"] == "end-turn"


def test_an_officer_who_has_strayed_is_offered_the_way_back(state):
    strayed = state.having(replace(state.creatures["quill"], place=Place("heron", 0, 6, 5)))
    walked = Console(strayed, "quill")
    assert walked.command["op"] == "walk"
    assert Console(walked.press(), "quill", action="scan").is_ready


@pytest.mark.rule("alterations")
@pytest.mark.parametrize("y", [-125, -85])  # the mangonel can't hit what is as near as the second
@pytest.mark.parametrize("empty", ["", "w1"])
def test_empower_starts_on_the_gun_that_then_fires_and_is_marked_on_it(y, empty):
    state = fight(hold_course=False)
    heron = state.ships["heron"].with_part(empty, readied=0) if empty else state.ships["heron"]
    state = state.having(heron, replace(state.ships["grudge"], y=y))
    mechanic = Console(state, "brannock", action="empower")
    gunner = Console(play(mechanic.press(), "hold-course", actor="sefa"), "tamsin")
    gun = heron.station(mechanic.command["weapon"])
    assert (gunner.command["op"], gunner.command["weapon"]) == ("fire", gun.id)
    assert f"{gun.name} Empowered +" in gunner.words["weapons"]
    assert gunner.words["weapons"].count("Empowered") == 1


def test_an_empowered_gun_is_fired_before_a_heavier_one(state):
    state = play(state, "empower", actor="brannock", weapon="w3")
    assert Console(state, "tamsin").command["weapon"] == "w3"


def test_empower_names_its_gun_in_the_log(state):
    empower = parse({"op": "empower", "actor": "brannock", "weapon": "w1"})
    log = engine.run(state, "command", empower, Sender(gm=True), Table(), best).log
    assert state.ships["heron"].station("w1").name in repr(log)


def test_empower_warns_when_no_shot_is_left(state):
    assert "isn’t likely to fire" not in Console(state, "brannock", action="empower").html
    state = play(state, "end-turn", actor="tamsin")
    assert "isn’t likely to fire" in Console(state, "brannock", action="empower").words["solution"]
    assert Console(state, "brannock").command["op"] != "empower"


def test_a_preview_tells_of_a_wider_crit_and_of_doubling(state):
    assert "rits on" not in Console(state, "tamsin").words["solution"]
    state = play(fight(hold_course=False), "full-offence", die=best, actor="sefa")
    state = play(state, "scan", actor="quill", target="grudge", learn="durability", faces=[20])
    assert "Crits on 19 · damage is doubled" in Console(state, "tamsin").words["solution"]


@pytest.mark.parametrize("action", ["use:1", "use:2", "help"])
def test_those_who_could_be_helped_start_with_the_party(boarded, action):
    listed = Console(boarded, "isolde", action=action, inputs={"listing": True}).words[
        "target-list"
    ]
    headings = "The party", "Allies aboard Heron", "Pirates aboard Heron"
    places = [listed.index(heading) for heading in headings]
    assert places == sorted(places)
    assert places[0] == 0
    assert listed.index("Quill") < places[1] < places[2] < listed.index("Morrow")
    assert "hull" not in listed


def test_a_box_keeps_its_id_when_encouragement_adds_another(state):
    def boxes(state):
        shown = Console(state, "tamsin", own_dice=True, inputs={"weapon": "w1"}).attributes
        return [key for key, attributes in shown.items() if attributes.get("name") == "faces"]

    [first], [same, _] = (
        boxes(state),
        boxes(play(state, "encourage", actor="isolde", targets=["tamsin"])),
    )
    assert first == same


@pytest.mark.parametrize("typed", ["ten", "1.5", "--"])
def test_a_bad_field_is_explained_until_it_is_mended(state, typed):
    bad = Console(state, "sefa", action="sail", inputs={"feet": typed})
    assert not bad.is_ready
    assert "number" in bad.words["act"]
    assert "expected" not in bad.words["act"].lower()
    assert Console(state, "sefa", action="sail", inputs={"feet": "10"}).is_ready


def test_the_gm_who_acts_for_a_gunner_is_not_steered_at_what_the_gunner_cant_see(state):
    ghost = replace(state.ships["grudge"], id="ghost", name="Ghost", y=95, heading=0, hidden=True)
    console = Console(state.having(ghost), actor="tamsin")
    assert (console.command["op"], console.command["target"]) == ("fire", "grudge")


def test_advice_is_given_once_for_a_state_and_weighs_no_vast_area():
    game = fleet(20, 29, largest(200))
    sheet = replace(game["hero"].sheet, powers=(blast("sphere", 1000, 1000),))
    game.edit("hero", sheet=sheet).add("foe", "them", ("s0", 0, 51, 59))
    advice(replace(game.state), game["hero"])  # lays out the ships
    with at_most(100_000):
        advice(game.state, game["hero"])
    with at_most(20):
        advice(game.state, game["hero"])


@pytest.mark.parametrize(("reach", "words"), [(0, "Centred on Quill"), (60, "Tap the board")])
def test_only_an_area_that_can_be_aimed_asks_for_a_tap(state, reach, words):
    quill = state.creatures["quill"]
    sheet = replace(quill.sheet, powers=(blast("sphere", 10, reach),))
    console = Console(state.having(replace(quill, sheet=sheet)), "quill", action="use:0")
    assert words in console.words["solution"]
