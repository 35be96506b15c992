"""A console is drawn from the actions' records, whatever they are and whatever a page sends."""

import random
from typing import Annotated, Literal

import pytest
from msgspec import Meta
from msgspec.structs import replace

from combat.content.creatures import CREATURES
from combat.rooms.console import pages
from combat.rooms.console.fields import fields_of
from combat.rules import engine
from combat.rules.actions import ACTIONS, parse
from combat.rules.actions.base import Deed, Id, Preview, ShipAction
from combat.rules.contacts import contact_choices
from combat.rules.errors import require
from combat.rules.state import Creature, Place
from combat.rules.view import seen
from tests.rooms.consoles import Console, fight, play
from tests.rooms.made_up import JUNK, WORDS
from tests.rules.hidden_facts import with_secrets

OFFICERS = "isolde", "sefa", "quill", "brannock", "tamsin"


@pytest.fixture
def flare(monkeypatch):
    class Flare(ShipAction, frozen=True, kw_only=True, tag="flare"):
        """Light up a contact."""

        label = "Fire a flare"
        rule = "sight"
        post = "navigator"
        charges = 1

        target: Id
        colour: Literal["red", "green"] = "red"
        rockets: Annotated[int, Meta(ge=1)] = 1
        loud: bool = False

        @classmethod
        def choices(cls, state, actor):
            return {"target": contact_choices(state, actor)}

        def check(self, state):
            require(self.rockets < 4, "There are only three.")

        def preview(self, state):
            return Preview(chance=0.25, note="Bright")

    def forget():
        pages._standard.cache_clear()
        pages._pages.cache_clear()

    monkeypatch.setitem(ACTIONS, "flare", Flare)
    forget()
    yield
    forget()


def test_a_new_action_needs_no_other_change(flare):
    state = fight()
    assert "tile-flare" not in Console(state, "isolde").words
    tile = Console(state, "quill").words["tile-flare"]
    assert all(words in tile for words in ("Fire a flare", "25%", "Action, 1 charge", "Bright"))
    typed = {"colour": "green", "rockets": " 2", "loud": True}
    form = Console(state, "quill", action="flare", inputs=typed)
    assert "Light up a contact." in form.words["solution"]
    assert '/rules/#sight"' in form.html
    assert {"in-colour", "in-rockets", "in-loud", "in-pay", "target"} <= form.attributes.keys()
    assert form.command == {
        "op": "flare", "actor": "quill", "target": "grudge",
        "colour": "green", "rockets": 2, "loud": True,
    }  # fmt: skip
    refused = Console(state, "quill", action="flare", inputs={"rockets": "4"})
    assert "There are only three." in refused.words["act"]


def options_of(state, key):
    return [o for page in pages.pages_of(state, state.creatures[key]).values() for o in page]


def test_every_deed_is_on_some_console():
    state = fight()
    offered = {option.kind for key in OFFICERS for option in options_of(state, key)}
    deeds = {kind for kind in ACTIONS.values() if issubclass(kind, Deed)}
    assert deeds - offered == set(pages.ELSEWHERE)


def test_a_brass_button_is_never_refused():
    state = fight(hold_course=False)
    for number, sheet in enumerate(CREATURES.values()):
        place = Place("", 0, 60 * number, 45)
        state = state.having(Creature(f"m{number}", sheet.name, "pirates", sheet, 1, place))
    state = state.having(
        *(replace(c, company="heron") for c in state.creatures.values() if c.hp == 1)
    )
    brass = 0
    for key in *OFFICERS, "heron1", *(f"m{number}" for number in range(len(CREATURES))):
        view = seen(state, frozenset({state.creatures[key].side}))
        for option in options_of(state, key) if key[0] != "m" else options_of(state, key)[:4]:
            shown = Console(state, key, action=option.key)
            assert f"/rules/#{option.kind.rule}" in shown.html
            if "primary" in shown.attributes["act"]["class"]:
                assert not engine.why_not(view, parse(shown.command))
                brass += 1
    assert brass > 40


@pytest.mark.parametrize("seed", range(4))
def test_no_focus_breaks_a_console(seed):
    chance, state = random.Random(seed), fight(hold_course=seed % 2)
    adrift = replace(state.creatures["sefa"], place=Place("", 0, 0, 300))
    state = play(state.having(adrift), "next-turn") if seed == 3 else state
    extra = "power.name", "power.save.ability", "effect.0.change", "effect.name", "orders.quill"
    for _ in range(150):
        key = chance.choice((*OFFICERS, "heron1"))
        option = chance.choice(options_of(state, key))
        names = (*(f.name for f in fields_of(option.kind)), *extra, "listing", "moving", "picked")
        typed = {n: chance.choice((*JUNK, *WORDS, "1")) for n in names if chance.random() < 0.4}
        place = Place(chance.choice(WORDS), chance.randrange(8), chance.randrange(30), 2)
        focus = {"action": option.key, "target": chance.choice(WORDS), "place": place}
        shown = Console(state, key, inputs=typed, **focus)
        assert option.label in shown.words["act"]
        assert shown.html.endswith("</form>")


@pytest.mark.parametrize("seed", range(3))
def test_hidden_facts_change_no_console(seed):
    state = fight()
    other = with_secrets(state, random.Random(seed))
    for key in OFFICERS:
        for option in options_of(state, key):
            focus = {"action": option.key, "inputs": {"listing": True}}
            assert Console(state, key, **focus).html == Console(other, key, **focus).html
