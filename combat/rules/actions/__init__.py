"""Every action in the game. Defining one in this package is all that it takes to add it."""

import importlib
import pkgutil
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from combat.rules import bad_fields
from combat.rules.actions.base import Action
from combat.rules.errors import Refusal


def _descendants(kind: type[Action]) -> Iterator[type[Action]]:
    for child in kind.__subclasses__():
        if "label" in vars(child):
            yield child
        yield from _descendants(child)


for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")

ACTIONS: dict[str, type[Action]] = {kind.slug(): kind for kind in _descendants(Action)}


def parse(fields: Mapping[str, Any]) -> Action:
    """The action that `op` names. Numbers and switches may come as text, as a form sends them."""
    op = fields.get("op")
    if not isinstance(op, str) or op not in ACTIONS:
        raise Refusal("There is no such action.")
    try:
        return msgspec.convert(fields, ACTIONS[op], strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(bad_fields.explain(error)) from error
