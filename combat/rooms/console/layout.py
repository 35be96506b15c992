"""Which of a drafted action's inputs are worth showing, and where."""

from typing import NamedTuple

from combat.rooms.console.drafts import Draft
from combat.rooms.console.fields import Field, fields_of
from combat.rules.actions.gunner import Fire
from combat.rules.actions.spelljammer import DrawOnSelf
from combat.rules.state import Battle

COMPONENTS = ("part", "station", "weapon")  # picked from the station's own list, where it has one


class Layout(NamedTuple):
    apart: list[Field]  # each has a block of its own
    plain: list[Field]


def layout(view: Battle, draft: Draft) -> Layout:
    found = Layout([], [])
    for field in fields_of(draft.option.kind) if draft.values else ():
        if _matters(view, draft, field):
            own_block = field.control in ("power", "effect", "orders", "place", "target")
            aims = field.control == "several" and draft.power
            (found.apart if own_block or aims else found.plain).append(field)
    return found


def _matters(view: Battle, draft: Draft, field: Field) -> bool:
    action, choices = draft.action, draft.choices.get(field.name)
    listed = field.name in COMPONENTS and draft.page == "core"
    if listed or (field.name == "weapon" and draft.page == "guns"):
        return False
    match field.name:
        case "power":
            return not draft.option.power
        case "at":
            return draft.wants_place
        case "targets" if "power" in draft.values:
            return bool(draft.power and not draft.wants_place)
        case "pay":
            return bool(draft.cost and draft.cost.charges and len(choices or ()) > 1)
        case "slot":
            return len(choices or ()) > 1
        case "commanded" if isinstance(action, Fire):
            return action.is_beside(view)
        case "riders" if isinstance(action, Fire):
            return bool(choices) and action.in_person(view)
        case "confirm" if isinstance(action, DrawOnSelf):
            return action.is_fatal(view)
    return True
