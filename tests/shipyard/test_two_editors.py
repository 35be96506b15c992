import html
import json
import re
from typing import NamedTuple

import pytest
from django.db import connection
from msgspec.structs import replace

from combat.content.ships import STOCK
from combat.rules.building import edits, shifting
from combat.rules.ships.design import Deck, Design, Hull, Label
from combat.rules.ships.stations import BALLISTA
from combat.shipyard import designs, editing
from combat.shipyard.models import ShipDesign
from tests.cast import client_of
from tests.shipyard.yard import address

DECKS = Deck("Main deck", True, ("." * 12,) * 6), Deck("Below", False, ("." * 12,) * 6)
BARGE = Design("Barge", Hull(), DECKS)
WALL = (2, 2, 2, 3)


class Page(NamedTuple):
    """A builder that never catches up: each edit names the deck as it lay when it was opened."""

    client: object
    draft: ShipDesign
    deck: Deck

    def post(self, about="", headers=None, **fields):
        subject = json.dumps({"deck": self.deck.id, "offset": self.deck.offset, "about": about})
        target = address("builder-parts", self.draft)
        response = self.client.post(target, {"subject": subject, **fields}, headers=headers)
        return html.unescape(response.text)

    def do(self, op, **values):
        return self.post(command=json.dumps({"op": op, **values}))

    def type(self, form, name, was, value, about=""):
        return self.post(about, form=form, opened=json.dumps({name: was}), **{name: value})

    def undo(self):
        return self.post(history="undo")

    def redo(self):
        return self.post(history="redo")


def stored():
    return ShipDesign.objects.get().design


@pytest.fixture
def pages(gm, officer):
    def opened(design=BARGE, level=0):
        draft = designs.create(officer, design)
        return [Page(client_of(member), draft, design.decks[level]) for member in (gm, officer)]

    return opened


def test_twelve_objects_placed_by_turns_are_all_there(pages):
    both = pages()
    for x in range(12):
        both[x % 2].do("furnish", mark="cb"[x % 2], squares=[[x, 0]])
    assert stored().decks[0].rows[0] == "cb" * 6


def test_a_stroke_lands_on_its_deck_and_square_though_both_have_moved(pages):
    gwen, olu = pages(level=1)
    gwen.do("adddeck", above=True)
    gwen.do("lay", squares=[[-2, -1]])
    olu.do("build", barrier="walls", edges=[WALL])
    olu.do("place", piece="helm", at=[[5, 2, 0]])
    olu.post("1,1", form="label", text="Hold")
    _, main, below = stored().decks
    assert (main.walls, below.walls) == ((), ((4, 3, 4, 4),))
    assert below.labels == (Label("Hold", 3, 2),)
    assert [(s.deck, s.x, s.y) for s in stored().stations] == [(2, 7, 3)]


def test_an_edit_whose_subject_has_gone_is_refused_in_plain_words(pages):
    gwen, olu = pages(replace(STOCK["heron"], weapons=(replace(BALLISTA, name="Dart", id="d"),)), 1)
    gwen.do("remove", station="w1")
    gwen.do("dropweapon", weapon="d")
    gwen.do("removedeck")
    before = stored()
    assert "That deck has been removed." in olu.do("lay", squares=[[0, 0]])
    assert "That deck has been removed." in olu.do("removedeck")
    assert "That deck has been removed." in olu.type("deck", "name", "Below", "Orlop")
    assert "no longer aboard" in olu.type("station", "superior", "0", "1", about="w1")
    assert "That weapon has been deleted." in olu.type("weapon", "hp", "50", "9", about="d")
    assert stored() == before


def test_when_both_erase_one_crate_the_hull_stays(pages):
    both = pages(edits.furnish(BARGE, 0, [(1, 1)], "c"))
    for page in both:
        page.do("erase", squares=[[1, 1]], hull=False)
    assert stored() == BARGE


def test_each_undoes_and_redoes_only_their_own_work(pages):
    gwen, olu = pages()
    gwen.do("furnish", mark="c", squares=[[0, 0]])
    olu.do("build", barrier="walls", edges=[WALL])
    gwen.undo()
    assert stored() == edits.build(BARGE, 0, [WALL], "walls")
    assert "You have nothing to undo." in gwen.undo()
    olu.do("shift", right=1)
    gwen.redo()
    assert (stored().decks[0].rows[0][:3], stored().decks[0].walls) == (" c.", ((3, 2, 3, 3),))


def test_an_undo_says_what_it_had_to_leave(pages):
    gwen, olu = pages()
    gwen.do("furnish", mark="c", squares=[[0, 0], [1, 0]])
    gwen.type("hull", "hp", "300", "111")
    olu.do("furnish", mark="b", squares=[[1, 0]])
    olu.type("hull", "hp", "111", "222")
    assert "wasn’t undone" in gwen.undo()
    assert "only part of it was undone" in gwen.undo()
    assert (stored().hull.hp, stored().decks[0].rows[0][:2]) == (222, ".b")


def test_two_fields_of_one_weapon_are_both_saved(pages):
    imported = replace(BALLISTA, hp=60)  # it has our ballista's name, and no id
    gwen, olu = pages(replace(BARGE, weapons=(imported,)))
    [weapon_id] = re.findall(r'"about": "(\w+)", "drawer": "weapon"', gwen.undo())
    gwen.type("weapon", "hp", "60", "70", about=weapon_id)
    olu.type("weapon", "ac", "15", "17", about=weapon_id)
    olu.do("place", piece=weapon_id, at=[[0, 0, 0]])
    assert stored().stations[0].weapon == replace(BALLISTA, hp=70, ac=17, id=weapon_id)
    gwen.undo()
    assert stored().stations[0].weapon == replace(BALLISTA, hp=60, ac=17, id=weapon_id)
    assert "already a weapon" in gwen.type("weapon", "name", "Ballista", "Cannon", about=weapon_id)


def test_a_clash_shows_both_values_and_can_be_overruled(pages):
    gwen, olu = pages()
    gwen.type("hull", "hp", "300", "111")
    page = olu.type("hull", "hp", "300", "222")
    assert "Hull HP to “111”. Yours isn’t saved: “222”" in page
    assert stored().hull.hp == 111
    again = json.loads(re.search(r"data-post='([^']*)'>Use mine", page)[1])
    olu.client.post(address("builder-parts", olu.draft), again)
    assert stored().hull.hp == 222


def test_a_save_that_is_sent_again_is_made_once(pages):
    gwen, _ = pages()
    gwen.client.get(gwen.draft.get_absolute_url())
    add = json.dumps({"op": "adddeck", "above": True})
    for key in ("first", "first", "second"):
        gwen.post(command=add, headers={"Idempotency-Key": key})
    assert len(stored().decks) == 2 + 2


def test_one_gun_placed_twice_on_one_square_is_one_gun(pages):
    for page in pages():
        page.do("place", piece="weapon0", at=[[0, 0, 0]])
    assert len(stored().stations) == 1


def test_a_save_that_loses_a_race_is_made_on_the_winner_s(gm):
    first, second = designs.create(gm, BARGE), ShipDesign.objects.get()
    editing.edit(first, gm, lambda design: replace(design, name="Scow"))
    editing.edit(second, gm, lambda design: shifting.shift(design, 1, 0))
    assert stored() == shifting.shift(replace(BARGE, name="Scow"), 1, 0)


def test_one_editor_s_work_never_pushes_out_another_s_history(pages, monkeypatch):
    monkeypatch.setattr(editing, "MAX_UNDOS", 2)
    gwen, olu = pages()
    for x, page in enumerate((gwen, olu, olu, olu)):
        page.do("furnish", mark="c", squares=[[x, 0]])
    for page in (gwen, olu, olu, olu):
        page.undo()
    assert stored().decks[0].rows[0][:4] == ".c.."


def test_a_page_that_is_shut_out_is_told_so(pages):
    gwen, _ = pages()
    target = address("builder-parts", gwen.draft)
    assert gwen.client.get(target, {"unless": 1}).status_code == 204
    gwen.draft.delete()
    response = gwen.client.post(target, {"history": "undo"})
    assert (response.status_code, "Spelljam-Builder" in response) == (404, True)


def test_an_edit_is_worked_out_before_the_lock_and_again_if_it_was_overtaken(gm, officer):
    draft, outside, depths = designs.create(officer, BARGE), len(connection.atomic_blocks), []

    def rename(design):
        depths.append(len(connection.atomic_blocks) - outside)
        if len(depths) == 2:
            editing.edit(ShipDesign.objects.get(), officer, lambda d: replace(d, capacity=7))
        return replace(design, name=f"{design.name}!")

    editing.edit(draft, gm, rename)
    editing.edit(draft, gm, rename)
    assert depths == [0, 0, 1]
    assert ShipDesign.objects.get().design == replace(BARGE, name="Barge!!", capacity=7)


def test_a_poll_that_finds_nothing_new_reads_no_design(gm, monkeypatch):
    draft = designs.create(gm, BARGE)
    monkeypatch.delattr("combat.stored.load")
    polled = client_of(gm).get(address("builder-parts", draft), {"unless": draft.revision})
    assert polled.status_code == 204
