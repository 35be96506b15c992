"""The screen says who is awaited and how the party stands, and offers the answer in one press."""

import json

import pytest
from msgspec.structs import replace

from combat.rooms.panels.order import order
from combat.rooms.panels.prompts import prompts
from combat.rooms.panels.ships import own_health, ships
from tests.rooms.consoles import Console, fight, play
from tests.rooms.sockets import db, join, live, room_of


def answers(shown):
    found = shown.html.split("data-send='")[1:]
    return [json.loads(each.partition("'")[0]) for each in found]


def test_a_lone_gunner_and_the_gm_are_both_told_of_the_empty_helm():
    state = fight(hold_course=False)
    assert "Waiting for the GM, who plays Sefa at the helm" in Console(state, "tamsin").words["act"]
    assert "GM" in Console(state, "tamsin", panel=order).words["turn-of-heron"]
    assert "is-yours" in Console(state, players=("tamsin",), panel=order).html
    assert Console(state, "tamsin", panel=prompts).html == ""
    gm = Console(state, players=("tamsin",), panel=prompts)
    assert "The guns wait for you: Sefa" in gm.words["prompt-helm"]
    [hold_course] = answers(gm)
    state = play(state, **hold_course)
    assert Console(state, "tamsin").command["op"] == "fire"
    assert Console(state, players=("tamsin",), panel=prompts).html == ""


@pytest.mark.parametrize("players", [(), ("sefa", "tamsin")])
def test_no_helm_is_called_empty_if_it_has_a_player_or_nobody_waits_for_it(players):
    assert Console(fight(hold_course=False), players=players, panel=prompts).html == ""


@pytest.mark.rule("hailing")
def test_a_hail_is_a_prompt_for_whoever_plays_the_captain():
    state = Console(fight(), "isolde", action="hail").press()
    gm = Console(state, players=("isolde",), panel=prompts)
    assert gm.words["prompt-hail-heron-grudge"] == "Heron is hailing Grudge. Accept Decline"
    assert Console(state, "morrow", panel=prompts).html == gm.html
    assert Console(state, players=("morrow",), panel=prompts).html == ""
    assert Console(state, "isolde", panel=prompts).html == ""
    accepted, declined = (play(state, **answer) for answer in answers(gm))
    assert accepted.ships["grudge"].hailing == ("heron",)
    assert declined.ships["heron"].hailing == ()
    assert Console(accepted, panel=prompts).html == Console(declined, panel=prompts).html == ""


@pytest.mark.parametrize("page", ["guns", "attacks", "tactics"])
def test_an_officers_hit_points_are_always_shown(page):
    state = fight()
    state = state.having(replace(state.creatures["tamsin"], hp=9))
    assert "9 /44 HP" in Console(state, "tamsin", action=page).words["seat-head"]
    assert "<b>9</b>/44" in Console(state, "tamsin", action=page, panel=own_health).html
    for reader in (), ("isolde",):
        assert "Tamsin 9 /44" in Console(state, *reader, panel=ships).words["party"]
    assert "party" not in Console(state, "morrow", panel=ships).words


def test_a_dead_monster_is_marked_in_the_turn_bar():
    state = play(fight(), "set-initiative", target="morrow", initiative=5)
    assert "dead" not in Console(state, panel=order).words["turn-of-morrow"]
    state = state.having(replace(state.creatures["morrow"], hp=0, dead=True))
    for reader in (), ("tamsin",):
        assert "Morrow dead" in Console(state, *reader, panel=order).words["turn-of-morrow"]


def test_the_turn_bar_says_whose_a_namesake_is():
    state = fight()
    state = state.having(replace(state.creatures["morrow"], name="Quill"))
    state = play(state, "set-initiative", target="morrow", initiative=5)
    assert "Grudge’s Quill" in Console(state, panel=order).words["turn-of-morrow"]


def test_end_turn_gives_way_to_a_button_that_takes_it_back():
    state = play(fight(), "end-turn", actor="tamsin")
    resume = json.loads(Console(state, "tamsin").attributes["resume-turn"]["data-send"])
    assert Console(play(state, **resume), "tamsin").command["op"] == "fire"
    assert "resume-turn" not in Console(play(state, "next-turn"), "tamsin").attributes


def test_the_gms_console_follows_a_change_of_seat():
    state = fight(hold_course=False)
    assert Console(state, by_hand=True).draft.actor.id == "sefa"
    assert Console(state, by_hand=True, players=("sefa",)).draft.actor.id != "sefa"


@live
async def test_the_menu_follows_a_change_of_seat(table):
    def give_sefa_to_the_gunner():
        sefa = table.campaign.characters.get(key="sefa")
        sefa.player = table.gunner
        sefa.save()

    page = await join(table.battle, table.gunner)
    await db(give_sefa_to_the_gunner)
    await room_of(table.battle).catch_up()
    sheets = (await page.news()).partition("#own-sheets")[2].partition("</hx-partial>")[0]
    assert "Sefa’s sheet" in sheets
