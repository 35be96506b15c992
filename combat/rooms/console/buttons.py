"""What an action's button says: its cost, its odds, and why not."""

from typing import NamedTuple

from combat.rooms.console import seats
from combat.rooms.console.drafts import Draft, alternative, pages_of, why_not_at_all
from combat.rooms.console.pages import Option
from combat.rooms.scene import Focus
from combat.rules.actions.base import Cost
from combat.rules.slots import ORDINALS
from combat.rules.state import Battle

TAKES = {
    "attack": "1 attack",
    "action": "Action",
    "bonus action": "Bonus action",
    "reaction": "Reaction",
    "nothing": "Free",
}


class Button(NamedTuple):
    """Plain values, so that one which hasn't changed needn't be drawn again."""

    key: str
    label: str
    takes: str
    spends: str  # charges and slots
    odds: str = ""
    odds_of: str = ""
    note: str = ""
    why: str = ""


def button(draft: Draft) -> Button:
    preview, odds, odds_of = draft.preview, "", ""
    if preview.chance is not None:
        odds = percent(preview.chance)
        odds_of = "to hit" if preview.attack else "to succeed" if preview.d20 else "that it fails"
        if not preview.sure:
            odds, odds_of = ("?", "AC unknown") if preview.attack else (f"~{odds}", "a guess")
    plain = _plain(draft.option, draft.cost)
    return plain._replace(odds=odds, odds_of=odds_of, note=preview.note, why=draft.why)


def buttons(view: Battle, chosen: Draft, focus: Focus) -> tuple[Button, ...]:
    """Those of the open page. Between turns, only what can be done then is worked out."""
    up, found = seats.is_up(view, chosen.actor), []
    for option in pages_of(view, chosen.actor)[chosen.page]:
        if option is chosen.option:
            found.append(button(chosen))
        elif up or option.kind.any_turn:
            found.append(_offered(view, alternative(view, chosen, option, focus)))
        else:
            found.append(_plain(option))
    return tuple(found)


def percent(chance: float) -> str:
    """Only a certainty rounds to 0 or 100."""
    whole = round(100 * chance)
    return f"{min(99, max(1, whole)) if 1e-9 < chance < 1 - 1e-9 else whole}%"


def _offered(view: Battle, draft: Draft) -> Button:
    """One that only waits for its inputs isn't shown as unavailable."""
    made = button(draft)
    if draft.why and (draft.unfinished or draft.wants_place):
        return made._replace(why=why_not_at_all(view, draft), note=made.note * draft.wants_place)
    return made


def _plain(option: Option, cost: Cost | None = None) -> Button:
    kind, power = option.kind, option.power
    if cost is None:
        takes, slot = (
            (power.takes, power.slot) if power else (kind.takes, getattr(kind, "level", 0))
        )
        cost = Cost(takes, getattr(kind, "charges", 0), slot)
    spends = (
        f"{cost.charges:d} charge" if cost.charges else "",
        f"{ORDINALS[cost.slot]}-level slot" if cost.slot else "",
        f"recharge {power.recharge}{'–6' * (power.recharge < 6)}"
        if power and power.recharge
        else "",
    )
    return Button(option.key, option.label, TAKES[cost.takes], ", ".join(filter(None, spends)))
