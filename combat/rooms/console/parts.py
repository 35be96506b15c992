"""The pieces of a console. Each is drawn from plain values, and not again while they stand."""

from functools import lru_cache
from typing import Any

from django.conf import settings
from markupsafe import Markup

from combat.rooms.screen import macros

_RELOADS = settings.DEBUG


def part(file: str, macro: str, *values: Any) -> str:
    return (_drawn.__wrapped__ if _RELOADS else _drawn)(file, macro, *values)


def within(file: str, macro: str, inside: str, *values: Any) -> str:
    """A part round others, which are too many and various to remember as a whole."""
    before, _, after = part(file, macro, Markup("\0"), *values).rpartition("\0")
    return before + inside + after


@lru_cache(maxsize=2048)
def _drawn(file: str, macro: str, *values: Any) -> str:
    return str(getattr(macros(f"room/console/{file}.jinja"), macro)(*values))
