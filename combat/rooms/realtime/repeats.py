"""Tells a second press of a button from a second command."""

from time import monotonic
from typing import Any, NamedTuple

SAME_PRESS_SECONDS = 0.4  # longer than a double click, and shorter than a second thought


class Done(NamedTuple):
    id: str
    message: tuple[str, dict[str, Any]]
    when: float


class Repeats:
    """Remembers the last thing that each member did, from whichever of their pages."""

    def __init__(self) -> None:
        self._last: dict[int, Done] = {}

    def note(self, member_id: int, command_id: str, op: str, fields: dict[str, Any]) -> None:
        self._last[member_id] = Done(command_id, (op, fields), monotonic())

    def holds(self, member_id: int, command_id: str, op: str, fields: dict[str, Any]) -> bool:
        last = self._last.get(member_id)
        if not last or last.message != (op, fields):
            return False
        return last.id == command_id or monotonic() - last.when < SAME_PRESS_SECONDS
