"""All that a panel is given to draw from. None of it holds a secret from its reader."""

import hashlib
from functools import cached_property
from typing import Any

import msgspec
from msgspec.structs import replace

from combat.rooms import steps, undo
from combat.rooms.roster import Person, Roster, Venue
from combat.rooms.storage.records import Moment
from combat.rules.log import Audience, Entry, read, told
from combat.rules.questions import Question
from combat.rules.state import Battle, Place
from combat.rules.terms import Name, Record
from combat.rules.view import seen


class Asking(Record, frozen=True):
    """An open question."""

    awaited: str  # a player's name, or "the GM"
    so_far: tuple[Entry, ...]  # the log of the command that has stopped
    question: Question | None  # for the GM, and the side of the player who is asked


class Scene(Record, frozen=True, dict=True):
    """The battle as one audience knows it."""

    audience: Audience
    view: Battle
    venue: Venue
    people: dict[int, Person]  # by member id; `seats` has only the creatures in view
    asking: Asking | None

    @property
    def gm(self) -> bool:
        return self.audience is None

    @cached_property
    def players(self) -> dict[str, Person]:
        """By the creature that they run. GMs run everyone else."""
        return {key: p for p in self.people.values() if not p.gm for key in p.seats}

    def stamp(self, marks: dict[str, bool]) -> str:
        """Tells whether a page is current. Unlike a version, it says nothing of hidden steps."""
        log = msgspec.msgpack.encode(list(marks.items()))
        return hashlib.blake2s(self._digest + log, digest_size=8).hexdigest()

    @cached_property
    def _digest(self) -> bytes:
        shown = self.audience, self.view, self.venue, list(self.people.values()), self.asking
        return hashlib.blake2s(msgspec.msgpack.encode(shown, order="deterministic")).digest()


class Focus(Record, frozen=True):
    """What one page has picked. It comes from the browser, so any id in it may be false."""

    actor: Name = ""  # the creature that is acting
    action: Name = ""
    inputs: dict[str, Any] = {}  # the action's, so far
    target: Name = ""
    selected: tuple[Name, ...] = ()  # pieces
    place: Place | None = None  # the square, or the point in space, that was tapped
    ship: Name = ""  # the one whose panel is open
    rings: bool = False  # whether range rings show
    shade: bool = True  # whether the deck shows its cover from the selected creature
    channel: Name = ""  # who hears what it says
    by_hand: bool = False  # the GM prefers the console to the drafted turn
    drawer: Name = ""  # the GM's tool that is open


class Viewer(Record, frozen=True):
    """One page's reader."""

    person: Person
    focus: Focus = Focus()
    undo: str = ""  # the latest step, if they may take it back
    may_cancel: bool = False  # the open question


def scene_of(moment: Moment, roster: Roster, audience: Audience) -> Scene:
    view, people = seen(moment.state, audience), roster.people
    if not view.creatures.keys() >= roster.seats:
        people = {
            key: replace(person, seats=tuple(s for s in person.seats if s in view.creatures))
            for key, person in people.items()
        }
    asking = _asking(moment, roster, audience) if moment.pending else None
    return Scene(audience, view, roster.venue, people, asking)


def viewer_of(moment: Moment, scene: Scene, person: Person, focus: Focus) -> Viewer:
    open_to_them = person.gm or not scene.venue.ended
    undoable = open_to_them and not scene.venue.written_back
    return Viewer(
        scene.people.get(person.id, person),
        focus,
        undo.offered_to(moment, person) if undoable else "",
        bool(moment.pending and steps.may_cancel(moment, moment.pending, person)),
    )


def _asking(moment: Moment, roster: Roster, audience: Audience) -> Asking | None:
    assert moment.pending
    question, who = moment.pending.question, roster.awaited(moment.pending)
    so_far = tuple(filter(None, (told(entry, audience) for entry in moment.pending.log)))
    if audience is None:
        return Asking(who, so_far, question)
    player, view = roster.players.get(question.who), seen(moment.state, audience)
    if player and audience == roster.audience(player, moment.state):
        return Asking(who, so_far, replace(question, text=read(question.text, audience)))
    if player and question.who in view.creatures:
        return Asking(who, so_far, None)
    actor = view.creatures.get(moment.pending.action.get("actor", ""))
    is_ours = bool(actor and audience == {actor.side})  # a walk stops before it has logged a line
    return Asking("the GM", so_far, None) if so_far or is_ours else None
