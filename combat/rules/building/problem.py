"""One thing that is wrong with a design, and where."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from combat.rules.ships.design import Square

Severity = Literal["error", "warning"]


class Problem(NamedTuple):
    severity: Severity
    title: str
    advice: str
    deck: int | None = None  # None if it concerns the whole ship
    squares: tuple[Square, ...] = ()


def error(title: str, advice: str, deck: int | None = None, at: Iterable[Square] = ()) -> Problem:
    return Problem("error", title, advice, deck, tuple(sorted(at)))


def warning(title: str, advice: str, deck: int | None = None, at: Iterable[Square] = ()) -> Problem:
    return Problem("warning", title, advice, deck, tuple(sorted(at)))
