"""What else the GM could have someone do, in place of a drafted step."""

import itertools
from collections.abc import Iterator

from msgspec import NODEFAULT, structs

from combat.rules import engine
from combat.rules.actions import ACTIONS
from combat.rules.actions.base import Action, Deed, ShipAction
from combat.rules.actions.gunner import Fire
from combat.rules.actions.manoeuvres import HelmAction, HoldCourse
from combat.rules.actions.overload import Overload
from combat.rules.actions.powers import Use
from combat.rules.state import Battle

MOST_OF_A_KIND, MOST_TRIED = 12, 120


def can_vary(action: Action) -> bool:
    return isinstance(action, ShipAction | Use)


def alternatives(view: Battle, drafted: Deed) -> list[Deed]:
    """The drafted step, then the other legal ones of its sort."""
    found = [drafted]
    for kind in _kinds(drafted):
        tried = itertools.islice(_variants(view, kind, drafted), MOST_TRIED)
        legal = (deed for deed in tried if deed != drafted and not engine.why_not(view, deed))
        found += itertools.islice(legal, MOST_OF_A_KIND)
    return found


def _kinds(drafted: Deed) -> list[type[Deed]]:
    if isinstance(drafted, Fire):
        return [Fire, Overload]
    if not isinstance(drafted, ShipAction):
        return [type(drafted)]
    at_the_helm = isinstance(drafted, HelmAction)
    return [
        kind
        for kind in ACTIONS.values()
        if issubclass(kind, ShipAction)
        and kind.post == drafted.post
        and (issubclass(kind, HelmAction) if at_the_helm else kind.takes == drafted.takes)
    ]


def _variants(view: Battle, kind: type[Deed], drafted: Deed) -> Iterator[Deed]:
    """Each way to fill in an action from its own choices. A shot keeps its gun."""
    choices = kind.choices(view, view.creature(drafted.actor))
    needed = {f.name for f in structs.fields(kind) if f.default is NODEFAULT} - {"actor"}
    values: dict[str, list[object]] = {
        name: [(key,) if name == "targets" else key for key in offered]
        for name, offered in choices.items()
        if name in needed or name == "targets"
    }
    if isinstance(drafted, Fire):
        values["weapon"] = [drafted.weapon]
    elif isinstance(drafted, HelmAction) and kind is not HoldCourse:
        values |= {"slot": [drafted.slot], "charge": [drafted.charge]}
    if needed <= values.keys():
        for row in itertools.product(*values.values()):
            yield kind(actor=drafted.actor, **dict(zip(values, row, strict=True)))  # type: ignore[arg-type]
