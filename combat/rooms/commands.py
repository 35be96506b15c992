"""What can be asked of a battle: an action, an answer, a cancel, a pause or an undo."""

import secrets
from typing import NamedTuple

from combat.rooms.roster import SERVER, Person
from combat.rules.actions.base import Action
from combat.rules.errors import Refusal
from combat.rules.questions import Sender
from combat.rules.state import Battle
from combat.rules.terms import Name, Prose, Record


class Reply(Record, frozen=True, tag_field="op", tag="answer"):
    """With neither faces nor a choice, the server rolls or takes the default."""

    question: Name
    faces: tuple[int, ...] = ()
    choice: str = ""


class Cancel(Record, frozen=True, tag_field="op", tag="cancel"):
    question: Name


class Undo(Record, frozen=True, tag_field="op", tag="undo"):
    step: Name
    through: Name = ""  # the latest step, once its sender has agreed to lose the later ones


class Pause(Record, frozen=True, tag_field="op", tag="pause"):
    """The GM takes a turn from the autopilot."""

    turn: Prose  # its name


Body = Action | Reply | Cancel | Undo | Pause


class Command(NamedTuple):
    id: str
    body: Body
    by: Person = SERVER
    sender: Sender | None = None  # if not that person's own, as for the autopilot
    group: str = ""  # commands that share one are undone together
    made_in: str | None = None  # the turn that its page showed
    resent: bool = False  # after a dropped connection
    cancels: str = ""  # the open question that its sender has agreed to lose
    planned_at: int | None = None  # the only version at which it may be played


class Offer(Refusal):
    """A refusal that its sender can overrule, by sending the command again with these fields."""

    def __init__(self, reason: str, label: str, **fields: object) -> None:
        super().__init__(reason)
        self.label, self.fields = label, fields


def roll(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def turn_name(view: Battle) -> str:
    return f"{view.round} {view.turn}"
