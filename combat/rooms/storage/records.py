"""The values that a room stores, beside the rules' own."""

from typing import Literal

from combat.rules.log import Die, Entry
from combat.rules.questions import Pending
from combat.rules.state import Battle
from combat.rules.terms import Post, Record


class Latest(Record, frozen=True):
    """The step that an undo would take back first."""

    step: str  # its command's id
    group: str
    member: int  # who sent it
    harmless: bool = False  # it rolled and revealed nothing, so a player may take it back


class Moment(Record, frozen=True):
    """All that a snapshot holds."""

    version: int
    state: Battle
    pending: Pending | None = None
    latest: Latest | None = None
    sheets: dict[str, str] = {}  # the digest of each campaign sheet, when it was last copied in
    rewound: int = 0  # the version of the GM's latest undo or pause, until that turn ends
    closed: bool = False  # the battle has ended, and takes no further step
    asked_by: Latest | None = None  # the step whose command is pending
    overtaken: dict[
        int, str
    ] = {}  # by member: a step of theirs that only unseen ones have followed


class Draft(Record, frozen=True):
    """A step that has been decided, but not yet stored."""

    command_id: str
    group: str
    actor: str
    command: object
    moment: Moment
    log: tuple[Entry, ...] = ()
    dice: tuple[int, ...] = ()
    undoes: int = 0  # the version of the earliest step that it takes back
    only_moves: bool = False


class Throw(Record, frozen=True):
    """Dice that were asked for in chat."""

    reading: str
    dice: tuple[Die, ...]
    total: int


class Speech(Record, frozen=True):
    speaker: str
    text: str
    post: Post | None = None
    channel: Literal["table", "whisper", "spokes", "hail"] = "table"
    to: str = ""  # whom it is for, in words
    hearers: frozenset[int] | None = None  # members, fixed as it is said; None is everyone
    for_gms: bool = True  # whether GMs read it, hearers or not
    throw: Throw | None = None
