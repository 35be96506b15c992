"""What an action is aimed at: the thing that was tapped if it makes sense, else the likeliest."""

from itertools import islice

from combat.rooms.console.pages import Option
from combat.rooms.scene import Focus
from combat.rules import targets
from combat.rules.actions.contests import Challenge
from combat.rules.errors import Refusal
from combat.rules.sheets import Power
from combat.rules.state import Battle, Creature
from combat.rules.targets import Target

MOST_TRIED = 3  # other targets, when the likeliest is refused


def find(view: Battle, target_id: str) -> Target | None:
    try:
        return targets.find(view, target_id) if target_id else None
    except Refusal:
        return None


def aim(
    view: Battle, actor: Creature, option: Option, focus: Focus, choices: dict[str, str], usual: str
) -> str:
    """A tap on a friend only selects them. Aiming at one takes a pick from the list."""
    tapped = find(view, focus.target)
    if tapped and (tapped.piece.side != actor.side or _is_meant(focus) or option.kind.friendly):
        anyone = tapped.creature and issubclass(option.kind, Challenge)
        if tapped.id in choices or anyone:
            return tapped.id
        if tapped.ship and tapped.ship.id in choices:
            return tapped.ship.id
    return usual if usual in choices else _likeliest(view, actor, choices, option.kind.friendly)


def aim_power(
    view: Battle, actor: Creature, power: Power, focus: Focus, choices: dict[str, str], usual: str
) -> str:
    tapped = find(view, focus.target) if focus.target in choices else None
    if tapped and (_is_meant(focus) or (tapped.piece.side != actor.side) == power.is_harmful):
        return tapped.id
    if usual:
        return usual
    if not power.is_harmful:
        return actor.id
    foes = [c for c in view.creatures.values() if c.side != actor.side and c.hp]
    near = [foe for foe in foes if foe.place.ship == actor.place.ship]
    if near:
        return min(near, key=lambda foe: targets.between(view, actor, foe)).id
    return _likeliest(view, actor, choices, friendly=False)


def instead(view: Battle, aimed: Target | None, focus: Focus, choices: dict[str, str]) -> list[str]:
    """A few more of the same side to try, unless this one was tapped, or its ship was."""
    tapped = find(view, focus.target)
    if not aimed or (tapped and aimed.id in (tapped.id, tapped.ship and tapped.ship.id)):
        return []
    side = aimed.piece.side
    others = (k for k in choices if k != aimed.id and targets.find(view, k).piece.side == side)
    return list(islice(others, MOST_TRIED))


def _likeliest(view: Battle, actor: Creature, choices: dict[str, str], friendly: bool) -> str:
    fitting = (k for k in choices if (targets.find(view, k).piece.side == actor.side) == friendly)
    return next(fitting, "")


def _is_meant(focus: Focus) -> bool:
    return focus.inputs.get("picked") == focus.target
