"""The people at the table, and what the engine stops to ask them."""

from operator import le
from typing import Any, Literal

from combat.rules.errors import require
from combat.rules.log import Entry, Text
from combat.rules.terms import Record

YES, NO = "yes", "no"


class Seat(Record, frozen=True):
    """One person's preferences."""

    own_dice: bool = False
    reactions: Literal["ask", "always", "never"] = "ask"


class Table(Record, frozen=True):
    seats: dict[str, Seat] = {}  # by the creature that a player runs
    gm: Seat = Seat(reactions="always")  # for every other creature
    keeps_log: bool = True  # a forecast has no reader, and is much quicker without


class Sender(Record, frozen=True):
    """Who a command is from: the GM, or someone who runs these creatures."""

    gm: bool = False
    seats: frozenset[str] = frozenset()
    automatic: bool = False  # the autopilot, whose own choices nobody is asked about


class Question(Record, frozen=True):
    """Either the faces of some dice, or one of some choices."""

    id: str
    who: str  # the creature whose player is awaited. The GM answers for one that has none
    text: Text
    rule: str = ""
    dice: tuple[int, ...] = ()  # the sides of each
    choices: dict[str, str] = {}  # labels by value; the first is the default


class Answer(Record, frozen=True):
    """Faces or a choice. With neither, the server rolls or takes the default."""

    faces: tuple[int, ...] = ()
    choice: str = ""
    typed: bool = False

    def fits(self, dice: tuple[int, ...], choices: dict[str, str]) -> bool:
        if self.faces:
            return len(self.faces) == len(dice) and all(map(le, self.faces, dice))
        return not self.choice or self.choice in choices


class Pending(Record, frozen=True):
    """A command that has stopped at a question, with all that is needed to run it again."""

    command_id: str
    action: dict[str, Any]
    sender: Sender
    answers: tuple[Answer, ...]  # every roll and choice so far
    question: Question
    log: tuple[Entry, ...]


class Unanswered(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


def check_faces(dice: tuple[int, ...], faces: tuple[int, ...]) -> None:
    needed = f"{len(dice)} {'die' if len(dice) == 1 else 'dice'}"
    require(len(faces) == len(dice), f"This roll needs {needed}, not {len(faces)}.")
    for sides, face in zip(dice, faces, strict=True):
        require(1 <= face <= sides, f"A d{sides} can’t show {face}.")
