"""Each rule's actions, with who takes them and what they cost."""

import inspect
from typing import NamedTuple

from combat.rules.actions import ACTIONS
from combat.rules.actions.base import Action, Deed, ShipAction
from combat.rules.actions.powers import Use
from combat.rules.actions.ship_spells import ShipSpell
from combat.rules.actions.spellcraft import AnySpell
from combat.rules.sheets import Takes
from combat.rules.slots import ORDINALS

TAKES: dict[Takes, str] = {
    "attack": "One attack",
    "action": "Action",
    "bonus action": "Bonus action",
    "reaction": "Reaction",
    "nothing": "No action",
}


class Listing(NamedTuple):
    label: str
    who: str
    costs: tuple[str, ...]
    text: str


def listings(slug: str) -> list[Listing]:
    found = [action for action in ACTIONS.values() if action.rule == slug]
    return [
        Listing(action.label, _who(action), _costs(action), inspect.cleandoc(action.__doc__ or ""))
        for action in sorted(found, key=lambda action: not issubclass(action, Deed))
    ]


def _who(action: type[Action]) -> str:
    if issubclass(action, ShipAction):
        return action.post.capitalize()
    return "Anyone" if issubclass(action, Deed) else "GM"


def _costs(action: type[Action]) -> tuple[str, ...]:
    if not issubclass(action, Deed):
        return ()
    if issubclass(action, AnySpell | Use):
        return ("Its own cost",)
    costs = [TAKES[action.takes]]
    if issubclass(action, ShipAction) and action.charges:
        costs.append(f"{action.charges} charge")
    if issubclass(action, ShipSpell):
        costs.append(f"{ORDINALS[action.level]}-level slot")
    return tuple(costs)
