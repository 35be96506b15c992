"""What an action's button says: its cost, its odds, and why not."""

from functools import lru_cache
from typing import NamedTuple

from combat.rooms.console.choosing import alternative
from combat.rooms.console.drafts import Draft
from combat.rooms.console.pages import Option, pages_of
from combat.rooms.scene import Focus
from combat.rules import economy, turns
from combat.rules.actions.base import Cost
from combat.rules.errors import Refusal
from combat.rules.slots import ORDINALS
from combat.rules.state import Battle, Creature

SHORT = 36  # characters. A longer note doesn't fit on a button
TAKES = {
    "attack": "1 attack",
    "action": "Action",
    "bonus action": "Bonus action",
    "reaction": "Reaction",
    "nothing": "Free",
}


class Button(NamedTuple):
    key: str
    label: str
    takes: str
    spends: str  # charges and slots
    odds: str = ""
    odds_of: str = ""
    note: str = ""
    risk: str = ""
    why: str = ""
    unfinished: bool = False


def button(draft: Draft) -> Button:
    preview, odds, odds_of = draft.preview, "", ""
    if preview.chance is not None:
        odds = percent(preview.chance)
        odds_of = "to hit" if preview.attack else "to succeed" if preview.d20 else "that it fails"
        if not preview.sure:
            odds, odds_of = ("", "AC unknown") if preview.attack else (f"~{odds}", "a guess")
    note, risk = (words if len(words) <= SHORT else "" for words in (preview.note, preview.risk))
    plain = _plain(draft.option, draft.cost)
    return Button(*plain[:4], odds, odds_of, note, risk, draft.why, draft.unfinished)


def tiles(view: Battle, chosen: Draft, main: Button, focus: Focus) -> tuple[Button, ...]:
    """The open page's buttons. What is plainly out of reach for now isn't worked out."""
    actor, found = chosen.actor, []
    up = not (waiting := turns.why_waiting(view, actor))
    for option in pages_of(view, actor)[chosen.page]:
        if option is chosen.option:
            found.append(main)
        elif why := _spent(view, actor, option) if up else "":
            found.append(_plain(option)._replace(why=why))
        elif up or option.may_be_off_turn:
            found.append(button(alternative(view, chosen, option, focus)))
        else:
            found.append(_plain(option)._replace(why=waiting))
    return tuple(found)


def percent(chance: float) -> str:
    """Only a certainty rounds to 0 or 100."""
    whole = round(100 * chance)
    return f"{min(99, max(1, whole)) if 1e-9 < chance < 1 - 1e-9 else whole}%"


def _spent(view: Battle, actor: Creature, option: Option) -> str:
    try:
        if view.round and option.has_fixed_cost and not view.options.free_manoeuvre:
            economy.check(actor, option.usual.takes)
    except Refusal as refusal:
        return str(refusal)
    return ""


@lru_cache(maxsize=1024)
def _plain(option: Option, cost: Cost | None = None) -> Button:
    cost, recharge = cost or option.usual, option.power.recharge if option.power else 0
    spends = (
        f"{cost.charges:d} charge" if cost.charges else "",
        f"{ORDINALS[cost.slot]}-level slot" if cost.slot else "",
        f"recharge {recharge}{'–6' * (recharge < 6)}" if recharge else "",
    )
    return Button(option.key, option.label, TAKES[cost.takes], ", ".join(filter(None, spends)))
