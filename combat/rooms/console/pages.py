"""A console's pages, and which actions go on each. A new action finds its page by its kind."""

from functools import cache, lru_cache
from typing import NamedTuple

from combat.rules.actions import ACTIONS
from combat.rules.actions.base import Cost, Deed, ShipAction
from combat.rules.actions.manoeuvres import HelmAction
from combat.rules.actions.on_foot import Door, TakePost, Walk
from combat.rules.actions.powers import SavePower, Use
from combat.rules.actions.refuelling import Refuel
from combat.rules.actions.resume_turn import ResumeTurn
from combat.rules.actions.ship_spells import ShipSpell
from combat.rules.actions.spellcraft import AnySpell
from combat.rules.actions.spelljammer import RestoreLink
from combat.rules.actions.tactics import EndTurn
from combat.rules.actions.wheel import Hail, LinkSpokes
from combat.rules.sheets import Power, Sheet
from combat.rules.ships import helm, posts
from combat.rules.state import Battle, Creature
from combat.rules.terms import ABILITY_NAMES, Post

# On the board, or with a button of their own.
ELSEWHERE = (Walk, Door, EndTurn, ResumeTurn, SavePower)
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
ACTION_FIRST = ("guns", "helm")  # one action is nearly always wanted, so the others come after it
# These come first on their pages, and the rest in source order.
LEADS = ("fire", "overload", "fortify", "empower", "thrust", "dash", "dodge", "disengage", "help")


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
        return _summary(self.power) if self.power else " ".join((self.kind.__doc__ or "").split())

    @property
    def usual(self) -> Cost:
        """What it costs before any input is chosen."""
        if self.power:
            return Cost(self.power.takes, slot=self.power.slot)
        return Cost(
            self.kind.takes, getattr(self.kind, "charges", 0), getattr(self.kind, "level", 0)
        )

    @property
    def may_be_off_turn(self) -> bool:
        """False only where the action's own check would be sure to refuse it."""
        if self.kind is Use:
            return not self.power or self.power.takes in ("reaction", "nothing")
        return self.kind.any_turn or self.kind.takes == "reaction"

    @property
    def has_fixed_cost(self) -> bool:
        return bool(self.power) or not issubclass(self.kind, Use | AnySpell | TakePost)


Pages = dict[str, tuple[Option, ...]]
END_TURN = Option(EndTurn.slug(), EndTurn)


def pages_of(view: Battle, actor: Creature) -> Pages:
    return _pages(posts.post_of(view, actor), actor.sheet)


def locate(view: Battle, actor: Creature, key: str) -> tuple[str, Option | None]:
    """A focus names a page, or a button on one. With neither, an officer is at their station."""
    pages = pages_of(view, actor)
    if key in pages:
        return key, None
    for name, options in pages.items() if key else ():
        for option in options:
            if option.key == key:
                return name, option
    ship, post = view.ships.get(actor.place.ship), posts.post_of(view, actor)
    if ship and post and posts.claims(actor, ship, post):
        manoeuvred = post == "spelljammer" and helm.MANOEUVRED in ship.done and view.turn == ship.id
        if post == "spelljammer" and not ship.linked:
            return locate(view, actor, RestoreLink.slug())
        return "helm" if manoeuvred else next(iter(pages)), None
    return "attacks" if actor.sheet.powers else "tactics", None


def option_of(view: Battle, actor: Creature, deed: Deed) -> tuple[str, Option]:
    """A deed's button, and the page that it is on, if it is on any."""
    named = deed.power if isinstance(deed, Use) else None
    for name, options in pages_of(view, actor).items():
        for option in options:
            if option.kind is type(deed) and (option.power and option.power.name) == named:
                return name, option
    return "", Option(deed.slug(), type(deed))


@lru_cache(maxsize=1024)
def _pages(post: Post | None, sheet: Sheet) -> Pages:
    pages = dict(_standard(post))
    saved = (Option(f"use:{number}", Use, power) for number, power in enumerate(sheet.powers))
    pages["attacks"] = (*saved, *pages["attacks"])
    if not (sheet.spellcasting or sheet.spells):
        pages.pop("spells", None)
    return pages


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


def _summary(power: Power) -> str:
    save, far = power.save, f"/{power.long_range:,}" * bool(power.long_range)
    facts = (
        f"reach {power.reach} ft" if power.reach else "",
        f"range {power.range:,}{far} ft" if power.range else "",
        f"DC {save.dc} {ABILITY_NAMES[save.ability]} save{' for half' * save.half}" if save else "",
        f"gives {power.charm.name}" if power.charm else "",
    )
    line = ", ".join(filter(None, facts)) or "on yourself"
    return f"{line[0].upper()}{line[1:]}. {power.text}".strip()
