"""What the board draws, and what a tap or a drag on it comes to."""

import random
import re

import pytest
from msgspec.structs import replace

from combat.content.creatures import CREATURES
from combat.content.sample import sample_battle
from combat.rooms import screen
from combat.rooms.board import picking, plots, roll_call, signals
from combat.rooms.board.pointing import Pointer
from combat.rooms.messages import Origin
from combat.rooms.panels import piece_menu
from combat.rules.errors import Refusal
from combat.rules.moving import muster
from combat.rules.state import Place
from tests.autopilot.soak import Soak
from tests.rooms.boards import Page, Reader
from tests.rooms.consoles import fight, play
from tests.rooms.tables import on_heron
from tests.rules.hidden_facts import with_secrets

PERSONAL = "turns", "ships", "vitals", "aim", "shading", "decks", "handles", "reins"


def set_hp(state, target, value):
    return play(state, "set-number", target=target, number="hp", value=value)


@pytest.mark.parametrize("seed", range(3))
def test_a_patched_board_is_the_board_drawn_afresh(seed):
    soak = Soak(seed)
    soak.run()
    states = [state for _, state in soak.journal][:: 1 + len(soak.journal) // 40]
    for seats in (), ("c0",):
        page = Page(Reader(states[0], *seats).scene)
        for state in states[1:]:
            reader = Reader(state, *seats, selected=tuple(state.creatures)[-1:], rings=True)
            page.follow(reader.scene)
            assert page.picture() == Page(reader.scene).picture()
            assert "<svg" in "".join(map(reader.panel, (*PERSONAL, "labels")))


@pytest.mark.parametrize(
    ("op", "fields", "redrawn"),
    [
        ("walk", {"actor": "quill", "to": on_heron(1, 3)}, ["token-quill"]),
        (
            "sail",
            {"actor": "sefa", "heading": 0, "feet": 5},
            ["hull-heron", "crossings", "riders-heron"],
        ),
        ("set-number", {"target": "heron.helm", "number": "hp", "value": 25}, ["art-heron-helm"]),
        ("set-number", {"target": "heron.helm", "number": "hp", "value": 26}, []),
        (
            "swing-door",
            {"ship": "heron", "deck": 0, "edge": [7, 3, 7, 4]},
            ["art-heron-door-0-7-3-7-4"],
        ),
    ],
)
def test_a_step_redraws_only_what_it_changes(op, fields, redrawn):
    before = fight()
    fragments = Page(Reader(before, "quill").scene).follow(
        Reader(play(before, op, **fields), "quill").scene
    )
    assert [fragment.get("hx-target")[1:] for fragment in fragments] == redrawn
    assert not any(f.findall(".//*[@data-piece='tamsin']") for f in fragments)


def test_the_gm_can_swing_only_a_door():
    with pytest.raises(Refusal, match="no door"):
        play(fight(), "swing-door", ship="heron", deck=-1, edge=[7, 3, 7, 4])


@pytest.mark.parametrize("heading", range(8))
def test_a_pointer_finds_its_square_at_any_heading(heading):
    state = sample_battle()
    reader = Reader(state.having(replace(state.ships["heron"], heading=heading, x=333, y=71)))
    for deck, x, y in (0, 1, 0), (0, 25, 3), (1, 9, 2):
        assert reader.square("heron", x, y, deck).place(reader.scene.view) == Place(
            "heron", deck, x, y
        )
    assert reader.square("", 900, -5).place(reader.scene.view) == Place("", 0, 900, -5)


def test_the_gms_drag_walks_if_it_can_and_is_pushed_through_if_not():
    gm = Reader(fight())
    near, far, away = (
        gm.square(*at) for at in (("heron", 1, 3), ("heron", 17, 2), ("grudge", 9, 0))
    )
    assert gm.drag("quill", near)["action"] == {
        "op": "walk",
        "actor": "quill",
        "to": on_heron(1, 3),
    }
    assert gm.drag("quill", far)["action"].items() >= {"op": "walk", "force": True}.items()
    assert gm.drag("quill", away)["action"]["op"] == "put"
    assert gm.drag("quill", near, "sefa")["action"]["targets"] == ("quill", "sefa")
    assert gm.drag("grudge", gm.square("", 500, 0))["action"]["to"]["x"] == 500


def test_a_player_drags_only_what_is_theirs():
    quill = Reader(fight(), "quill")
    for pieces in ["sefa"], ["heron"], ["quill", "sefa"], ["nothing"]:
        with pytest.raises(Refusal):
            quill.drag(pieces[0], quill.square("heron", 1, 3), *pieces[1:])


def test_going_overboard_and_flying():
    state = play(sample_battle(), "put", targets=["quill"], to=on_heron(9, 5))
    eel = muster.enlist("eel", CREATURES["void-eel"], "pirates")
    gm = Reader(state.having(replace(eel, place=Place("", 0, 0, 100))))
    assert gm.drag("quill", gm.square("heron", 9, 7))["words"] == "Over the side"
    assert "can’t fly" in gm.drag("quill", gm.square("heron", 9, 12))["words"]
    assert "60 ft" in gm.drag("eel", gm.square("", 60, 100))["picture"]
    assert 'href="#eel"' in gm.panel("tokens")


def test_the_captain_drags_crew_to_a_station():
    isolde = Reader(fight(), "isolde", action="to-your-stations")
    plot = isolde.drag("heron22", isolde.square("heron", 8, 2))
    assert plot["action"] == {"op": "focus", "inputs": {"orders.heron22": "core"}}


def test_the_gm_aims_without_losing_the_selected_token():
    gm = Reader(fight())
    gm.tap("tamsin")
    assert gm.tap("morrow").selected == ("tamsin",)
    assert gm.viewer.focus.target == "morrow"
    assert gm.tap("morrow").selected == ("morrow",)
    assert gm.tap("pell", add=True).selected == ("morrow", "pell")
    assert gm.tap("morrow", add=True).selected == ("pell",)
    assert gm.tap("").selected == ()


def test_an_area_takes_taps_until_one_is_repeated():
    sefa = Reader(fight(), "sefa", action="use:1")
    at = sefa.square("grudge", 5, 2, on="morrow")
    assert (sefa.tap("", at).place, sefa.viewer.focus.selected) == (Place("grudge", 0, 5, 2), ())
    assert "Catches" in sefa.words("aim")
    assert sefa.tap("", at).selected == ("morrow",)


def test_a_folded_console_aims_at_nothing():
    state = play(fight(), "next-turn")
    assert "reticle" not in Reader(state, target="heron").panel("aim")
    assert "reticle" in Reader(state, target="heron", selected=("skarn",)).panel("aim")


def test_a_stranger_shows_only_what_was_scanned():
    state = set_hp(set_hp(fight(), "grudge.wheel", 25), "grudge", 299)
    words = Reader(state, "quill").words("ships")
    assert "AC ? unscanned Hull ? unscanned Speed ? unscanned Wheel Damaged" in words
    assert "299" not in words
    scanned = play(
        state, "scan", die=lambda sides: sides, actor="quill", target="grudge", learn="durability"
    )
    assert "Hull 299 round 1" in Reader(scanned, "quill").words("ships")


def test_a_station_says_when_its_status_is_the_cores():
    words = Reader(set_hp(fight(), "heron.core", 25), "quill").words("ships")
    assert "Wheel Damaged (Core) 50 /50" in words
    assert "Arcane Core Damaged 25 /50" in words


def test_the_order_says_who_is_awaited():
    state = fight()
    assert "To act Q You" in Reader(state, "quill").words("turns")
    assert "is-yours" in Reader(state, "quill").panel("turns")
    done = Reader(play(state, "end-turn", actor="quill"), "quill").panel("turns")
    assert "Have acted: Quill" in done
    assert "is-yours" not in done


def test_the_ruler_measures_as_the_rules_do_and_keeps_secrets():
    state = sample_battle()
    gm, quill = Reader(state), Reader(state, "quill")
    origin = Origin(gm.viewer.person, None)
    ends = gm.square("heron", 1, 1, on="isolde"), gm.square("heron", 4, 4)
    assert "15 ft" in signals.ruler(quill.scene, origin, signals.Ruler(ends))
    below_deck = gm.square("grudge", 0, 2, 1, on="odd")
    assert signals.ruler(gm.scene, origin, signals.Ruler((ends[0], below_deck)))
    assert not signals.ruler(quill.scene, origin, signals.Ruler((ends[0], below_deck)))
    assert not signals.ping(quill.scene, origin, signals.Ping(below_deck))


def all_that_is_told(state):
    tamsin = Reader(state, "tamsin", target="grudge.wheel", selected=("quill",), rings=True)
    scene, viewer = tamsin.scene, tamsin.viewer
    squares = [tamsin.square("heron", x, y) for x in range(1, 20, 3) for y in (0, 3)]
    return (
        [tamsin.panel(slot) for slot in (*PERSONAL, *screen.SHARED)],
        [tamsin.drag("tamsin", square) for square in squares],
        roll_call.roll_call(scene, viewer, roll_call.RollCall()),
        piece_menu.piece_menu(scene, viewer, piece_menu.Press(Pointer(0, 0, "odd"))),
    )


@pytest.mark.parametrize("seed", range(5))
def test_hidden_facts_change_nothing_on_a_players_board(seed):
    state = fight()
    assert all_that_is_told(with_secrets(state, random.Random(seed))) == all_that_is_told(state)


@pytest.mark.rule("movement")
@pytest.mark.parametrize(("pushed", "feet"), [(10, -10), (45, -20)])
def test_pushing_the_handle_astern_backs_her_up_at_double_cost(pushed, feet):
    state = fight()
    sefa, grip = Reader(state, "sefa"), plots.handle_feet(state.ships["heron"])
    plot = sefa.drag("heron", sefa.square("", grip - pushed, 0), by_handle=True)
    assert plot["legal"]
    assert plot["action"].items() >= {"op": "sail", "heading": 0, "feet": feet}.items()
    assert f"{-feet} ft astern" in plot["picture"]


@pytest.mark.rule("target-lock")
def test_range_rings_show_minimum_range_and_a_target_lock():
    state = fight()
    plain = Reader(state, "tamsin", rings=True).words("shading")
    assert "Mangonel: nothing within 60 ft" in plain
    assert "locked" not in plain
    state = play(state, "target-lock", lambda _: 1, actor="quill", target="grudge", faces=[20])
    locked = Reader(state, "tamsin", rings=True).words("shading")
    for ring in "Ballista 120 ft", "locked: 360 ft", "locked: 2,400 ft", "within 60 ft":
        assert ring in locked


def test_a_hull_shows_its_status_to_everyone():
    tamsin = Reader(set_hp(fight(), "grudge", 0), "tamsin")
    assert "Wrecked" in tamsin.words("labels")
    assert "hull-wrecked" in tamsin.panel("hulls")


def test_a_wrecks_crew_neither_swamp_the_order_nor_the_contacts():
    tamsin = Reader(play(fight(), "set-fate", target="grudge", fate="breaks up"), "tamsin")
    assert [turn.id for turn in tamsin.scene.view.order] == ["heron", "morrow"]
    assert "Morrow" in tamsin.words("ships")
    assert "Deckhand" not in tamsin.words("ships") + tamsin.words("labels")


def test_the_board_counts_what_an_area_catches_as_the_console_does():
    state = play(fight(), "put", targets=["sefa"], to=on_heron(14, 3))
    sefa = Reader(state, "sefa", action="use:2")
    sefa.tap("", at=sefa.square("heron", 17, 3))
    [count] = re.findall(r"Catches (\d+)", sefa.words("aim"))
    assert f"catches {count}." in sefa.words("console")


def test_tokens_and_lists_say_whose_a_namesake_is():
    alone = fight()
    twin = replace(alone.creatures["morrow"], name="Isolde")
    page = Page(Reader(alone).scene)
    for state, title in (alone.having(twin), "Heron’s Isolde"), (alone, "Isolde"):
        reader = Reader(state)
        page.follow(reader.scene)
        assert page.root.find(".//*[@id='token-isolde']/title").text == title
        assert f"<span>{title}</span>" in roll_call.roll_call(reader.scene, reader.viewer, None)
        press = piece_menu.Press(Pointer(0, 0, "isolde"))
        assert f">{title}</li>" in piece_menu.piece_menu(reader.scene, reader.viewer, press)["html"]


def test_a_reach_is_shaded_only_while_that_is_a_small_search(monkeypatch):
    state = fight()
    isolde = state.creatures["isolde"]
    swift = state.having(replace(isolde, sheet=replace(isolde.sheet, speed=100_000)))

    def is_shaded(state):
        reader = Reader(state, "isolde")
        return 'class="reach"' in reader.drag("isolde", reader.square("heron", 1, 3))["picture"]

    assert is_shaded(swift)  # Heron is small
    monkeypatch.setattr(plots, "MAX_VISITS", 100)
    assert not is_shaded(swift)


def test_a_tap_on_a_door_aims_an_area_and_only_a_second_tap_swings_it():
    state = fight()
    number = [power.name for power in state.creatures["sefa"].sheet.powers].index("Fireball")
    sefa = Reader(state, "sefa", action=f"use:{number}")
    door = picking.Doorway("heron", 0, (7, 3, 7, 4), sefa.square("heron", 7, 3, on="heron"))
    assert picking.doorway(sefa.scene, sefa.viewer, door)["action"]["op"] == "pick"
    assert sefa.tap("heron", door.at).place == Place("heron", 0, 7, 3)
    assert picking.doorway(sefa.scene, sefa.viewer, door)["action"]["op"] == "door"


def test_a_change_to_one_ships_build_redraws_her_alone():
    state = fight()
    page = Page(Reader(state).scene)
    renamed = Reader(state.having(replace(state.ships["grudge"], name="Spite"))).scene
    swapped = [fragment.get("hx-target") for fragment in page.follow(renamed)]
    assert [target for target in swapped if "hull" in target] == ["#hull-grudge"]
    assert page.picture() == Page(renamed).picture()
