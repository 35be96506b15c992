"""A console's pages, and which actions go on each. A new action finds its page by its kind."""

from functools import cache, lru_cache
from typing import NamedTuple

from combat.rules.actions import ACTIONS
from combat.rules.actions.base import Deed, ShipAction
from combat.rules.actions.manoeuvres import HelmAction
from combat.rules.actions.on_foot import Door, Walk
from combat.rules.actions.powers import SavePower, Use
from combat.rules.actions.refuelling import Refuel
from combat.rules.actions.ship_spells import ShipSpell
from combat.rules.actions.tactics import EndTurn
from combat.rules.actions.wheel import Hail, LinkSpokes
from combat.rules.sheets import Power, Sheet
from combat.rules.terms import Post

ELSEWHERE = (Walk, Door, EndTurn, SavePower)  # on the board, or with a button of their own
TITLES = {
    "orders": "Orders",
    "wheel": "Wheel",
    "manoeuvres": "Manoeuvre",
    "helm": "Helm",
    "spellglass": "Spellglass",
    "core": "Core",
    "guns": "Guns",
    "spells": "Spells",
    "attacks": "Attacks",
    "tactics": "On foot",
}
STATION_PAGES: dict[Post, str] = {
    "captain": "orders",
    "spelljammer": "helm",
    "navigator": "spellglass",
    "mechanic": "core",
    "gunner": "guns",
}
SHARE_INPUTS = ("guns", "manoeuvres")  # a weapon or a slot stays chosen from action to action
LEADS = ("fire", "overload", "dash")  # the rest come in the order of their source


class Option(NamedTuple):
    """One button: an action, or one of the powers on a sheet."""

    key: str
    kind: type[Deed]
    power: Power | None = None

    @property
    def label(self) -> str:
        return self.power.name if self.power else self.kind.label

    @property
    def about(self) -> str:
        return self.power.text if self.power else " ".join((self.kind.__doc__ or "").split())


Pages = dict[str, tuple[Option, ...]]


@lru_cache(maxsize=1024)
def pages_for(post: Post | None, sheet: Sheet) -> Pages:
    pages = dict(_standard(post))
    saved = (Option(f"use:{number}", Use, power) for number, power in enumerate(sheet.powers))
    pages["attacks"] = (*saved, *pages["attacks"])
    if not (sheet.spellcasting or sheet.spells):
        pages.pop("spells", None)
    return pages


def locate(pages: Pages, key: str) -> tuple[str, Option | None]:
    """A focus names a page, or a button on one."""
    for name, options in pages.items():
        for option in options:
            if option.key == key:
                return name, option
    return key if key in pages else next(iter(pages)), None


@cache
def _standard(post: Post | None) -> Pages:
    pages: dict[str, list[Option]] = {name: [] for name in TITLES}
    for slug in dict.fromkeys((*LEADS, *ACTIONS)):
        kind = ACTIONS[slug]
        if issubclass(kind, Deed) and kind not in ELSEWHERE and (name := _page_of(kind, post)):
            pages[name].append(Option(slug, kind))
    return {name: tuple(options) for name, options in pages.items() if options}


def _page_of(kind: type[Deed], post: Post | None) -> str:
    if kind is Refuel and post == "mechanic":
        return "core"
    if not issubclass(kind, ShipAction):
        return "attacks" if kind is Use or kind.takes == "attack" else "tactics"
    if kind.post != post:
        return ""
    if issubclass(kind, ShipSpell):
        return "spells"
    if issubclass(kind, HelmAction):
        return "manoeuvres"
    return "wheel" if kind in (Hail, LinkSpokes) else STATION_PAGES[kind.post]
