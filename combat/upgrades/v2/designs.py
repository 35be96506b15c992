"""Version 2 of a ship's design."""

from typing import Any


def design(old: dict[str, Any]) -> dict[str, Any]:
    return old
