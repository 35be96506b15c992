"""An officer is warned before a move that would cost them their post."""

import pytest

from combat.content.sample import sample_battle
from combat.rooms.panels import piece_menu
from tests.autopilot.scenes import changed, started
from tests.rooms.boards import Reader
from tests.rules.game import Game
from tests.rules.skirmish import place

LINK = "Leaving the Helm breaks the link: Heron’s speed drops to 0"


def drag(state, key, x, y, seats=None):
    reader = Reader(state, *((key,) if seats is None else seats))
    return reader.drag(key, reader.square("heron", x, y))


@pytest.fixture
def fight():
    return started(sample_battle(), "heron")


@pytest.mark.rule("helm-link")
def test_the_spelljammer_is_warned_of_exactly_the_moves_that_break_the_link(fight):
    outcomes = set()
    for x, y in ((x, y) for x in range(14) for y in range(6)):
        plot = drag(fight, "sefa", x, y)
        if plot["legal"] and plot["action"]:
            linked = Game(fight).do("walk", "sefa", to=plot["action"]["to"])["heron"].linked
            assert plot["warning"] == ("" if linked else f"{LINK}.")
            outcomes.add(linked)
    assert outcomes == {True, False}


def test_the_gm_is_warned_too_and_so_is_the_menu(fight):
    assert drag(changed(fight, "heron", jamming=3), "sefa", 20, 2, seats=())["warning"] == (
        f"{LINK}, and her jamming starts over."
    )
    gm = Reader(fight)
    assert gm.drag("quill", gm.square("heron", 17, 3), "sefa")["warning"] == f"{LINK}."
    sefa = Reader(fight, "sefa")
    press = piece_menu.Press(sefa.square("heron", 7, 3))
    assert LINK in piece_menu.piece_menu(sefa.scene, sefa.viewer, press)["html"]


def test_there_is_no_link_to_lose_before_the_fight_or_once_it_is_lost(fight):
    assert not drag(sample_battle(), "sefa", 7, 3)["warning"]
    assert LINK not in drag(changed(fight, "heron", linked=False), "sefa", 7, 3)["warning"]


def test_another_officer_is_warned_only_if_they_couldnt_get_back_to_act(fight):
    assert not drag(fight, "isolde", 1, 3)["warning"]
    assert "Isolde can’t get back to act as Captain" in drag(fight, "isolde", 5, 0)["warning"]
    acted = Game(fight).do("dodge", "isolde").state
    assert not drag(acted, "isolde", 5, 0)["warning"]


def test_the_board_shows_the_way_back_that_the_main_button_would_take(fight):
    sefa = Reader(Game(fight).do("walk", "sefa", to=place("heron", 0, 7, 3)).state, "sefa")
    assert 'class="goal"' in sefa.panel("aim")
    assert " ft · " in sefa.words("aim")
