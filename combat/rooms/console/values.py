"""What each of an action's inputs could be set to, and what it is set to."""

from typing import Any

from combat.rooms.console import forms
from combat.rooms.console.fields import Field
from combat.rooms.console.pages import Option
from combat.rules import slots
from combat.rules.actions.base import Choices, ShipAction
from combat.rules.errors import require
from combat.rules.ships import charges
from combat.rules.state import Battle, Creature

Typed = dict[str, Any]  # as the browser sent them


def choices_of(view: Battle, actor: Creature, option: Option) -> Choices:
    kind, ship = option.kind, view.ships.get(actor.place.ship)
    if issubclass(kind, ShipAction):
        require(ship, f"{actor.name} isn’t aboard a ship.")
    found = kind.choices(view, actor)
    if option.power:
        return found | {
            "slot": slots.choices(actor, option.power.slot) if option.power.slot else {}
        }
    if ship and issubclass(kind, ShipAction):
        if (key := ("payers", actor.id)) not in view.memo:
            view.memo[key] = charges.payers(view, ship, actor)
        return found | {"pay": view.memo[key]}
    return found


def value_of(asked: Field, choices: dict[str, str] | None, typed: Typed) -> Any:
    """What was typed or picked, if it is still on offer. Otherwise the default."""
    given = typed.get(asked.name)
    match asked.control:
        case "several":
            listed = map(str, given) if isinstance(given, list | tuple) else ()
            return tuple(key for key in listed if choices is None or key in choices)
        case "switch":
            return asked.default if given is None else bool(given)
        case "orders":
            return frozenset((k, str(v)) for k, v in forms.under(asked.name, typed).items())
    if choices is not None:
        return str(given) if str(given) in choices else next(iter(choices), "")
    return asked.default if given is None else str(given)
