"""A console as one person would be shown it, with no server."""

import json
from html.parser import HTMLParser

from combat.content.sample import sample_battle
from combat.rooms.console.choosing import draft
from combat.rooms.panels.console import console
from combat.rooms.roster import Person, Venue
from combat.rooms.scene import Focus, Scene, Viewer
from combat.rules import engine
from combat.rules.actions import parse
from combat.rules.questions import Sender, Table
from combat.rules.view import seen

VENUE = Venue(1, "Battle", 1, "Campaign", ended=False, written_back=False)
VOID = {"br", "input"}


def play(state, op, die=lambda sides: sides // 2, **fields):
    """As the GM. A d20 shows 10."""
    action = parse({"op": op, **fields})
    return engine.run(state, "command", action, Sender(gm=True), Table(), die).state


def fight(state=None, hold_course=True):
    """Heron's first turn."""
    state = play(state or sample_battle(), "set-initiative", target="heron", initiative=30)
    state = play(play(state, "set-initiative", target="grudge", initiative=1), "roll-initiative")
    return play(state, "hold-course", actor="sefa") if hold_course else state


class Console(HTMLParser):
    """`words` and `attributes` are by id. With no seats, it is the GM's.

    `players` are the characters that another player runs. `panel` draws some other part instead.
    """

    def __init__(
        self,
        state,
        *seats,
        role=None,
        own_dice=False,
        is_view=False,
        players=(),
        panel=console,
        **focus,
    ):
        super().__init__()
        person = Person(1, "Pat", role or ("player" if seats else "gm"), seats, own_dice)
        side = state.creatures[seats[0]].side if seats else "party"
        audience = None if person.gm else frozenset({side})
        view = state if is_view else seen(state, audience)
        others = {2: Person(2, "Sam", "player", players)} if players else {}
        scene = Scene(audience, view, VENUE, {1: person} | others, None)
        viewer = Viewer(person, Focus(**focus))
        self.state, self.draft, self.html = state, draft(scene, viewer), panel(scene, viewer)
        self.attributes, self._words, self._open = {}, {}, []
        self.feed(self.html)
        self.words = {key: " ".join(" ".join(w).split()) for key, w in self._words.items()}

    def handle_starttag(self, tag, attrs):
        if key := dict(attrs).get("id"):
            assert key not in self.attributes, f"Two elements are called {key}"
            self.attributes[key], self._words[key] = dict(attrs), []
        self._open += [] if tag in VOID else [key]

    def handle_endtag(self, tag):
        self._open.pop()

    def handle_data(self, data):
        for key in filter(None, self._open):
            self._words[key].append(data)

    @property
    def is_ready(self):
        return "primary" in self.attributes["act"]["class"]

    @property
    def command(self):
        """What the main button sends."""
        assert self.is_ready, self.words["act"]
        return json.loads(self.attributes["act"]["data-drafted"])

    def press(self):
        return play(self.state, **self.command)

    def is_barred(self, key):
        return "is-unavailable" in self.attributes[f"tile-{key}"]["class"]
