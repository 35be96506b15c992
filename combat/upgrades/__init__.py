"""Brings stored data from the version that wrote it up to today's.

Each step takes plain dicts and lists from one version to the next. None imports a live record, so
a step goes on working however the records change. Nothing outside this package knows an old shape.
"""

from collections.abc import Callable, Mapping
from typing import Any

from combat.upgrades import v2

Steps = Mapping[str, Callable[[Any], Any]]  # by the kind of data; a kind left out hasn't changed

CHAIN: tuple[Steps, ...] = (v2.STEPS,)
VERSION = len(CHAIN) + 1


class Unreadable(ValueError):
    """The data comes from a newer release, or isn't what any release wrote."""


def upgrade(kind: str, data: Any, version: object) -> Any:
    """`data` in today's shape. It may be changed in place."""
    if not isinstance(version, int) or not 1 <= version <= VERSION:
        raise Unreadable(f"it is version {version!s:.20}, and this Spelljam reads up to {VERSION}")
    try:
        for steps in CHAIN[version - 1 :]:
            if kind in steps:
                data = steps[kind](data)
    except (LookupError, TypeError, AttributeError) as error:  # as from a file edited by hand
        raise Unreadable(f"its {kind} is malformed ({error!r:.80})") from error
    return data
