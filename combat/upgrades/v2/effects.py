"""Version 2 of effects, on a sheet and at work in a battle."""

from typing import Any


def sheet(old: dict[str, Any]) -> dict[str, Any]:
    return old


def battle(state: dict[str, Any]) -> dict[str, Any]:
    return state
