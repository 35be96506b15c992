"""One of a console's actions, with what was typed for it and defaults for all that is left out."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from combat.rooms import inputs
from combat.rooms.console import aiming, forms
from combat.rooms.console.fields import Field, fields_of
from combat.rooms.console.pages import SHARE_INPUTS, Option, option_of
from combat.rooms.console.values import Typed, choices_of, value_of
from combat.rooms.scene import Focus
from combat.rules.actions.base import Choices, Cost, Deed, Preview
from combat.rules.actions.powers import Use
from combat.rules.dice_text import read_roll
from combat.rules.errors import Refusal, Unfinished
from combat.rules.fighting.templates import surrounds_user
from combat.rules.sheets import Power
from combat.rules.state import Battle, Creature
from combat.rules.targets import Target

NO_PREVIEW = Preview()


@dataclass
class Draft:
    actor: Creature
    page: str
    option: Option
    advised: Deed | None = None  # what the autopilot would do, chosen or not
    power: Power | None = None
    choices: Choices = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)  # each input, as its control shows it
    target: Target | None = None
    action: Deed | None = None  # None while its inputs can't be read
    cost: Cost | None = None
    why: str = ""  # it can't be done
    unfinished: bool = False  # that is only for want of an input
    preview: Preview = NO_PREVIEW

    @property
    def has_area(self) -> bool:
        return bool(self.power and self.power.area)

    @property
    def is_aimed_by_tap(self) -> bool:
        return bool(self.power and self.power.area and not surrounds_user(self.power))


class Situation(NamedTuple):
    """All that a console's drafts are made from."""

    view: Battle
    actor: Creature
    focus: Focus
    advised: Deed | None


def drafted(now: Situation, page: str, option: Option, typed: Typed) -> Draft:
    view, actor, asked = now.view, now.actor, fields_of(option.kind)
    made = Draft(actor, page, option, now.advised, option.power)
    try:
        made.choices = choices_of(view, actor, option)
        advised = _advised_inputs(now, page, option)
        # A power's last target is aimed, like any other action's. The rest are only ever typed.
        usual = advised | {"targets": ()} if option.power else advised
        typed = option.kind.suggested(view, actor) | usual | typed
        made.values = {f.name: value_of(f, made.choices.get(f.name), typed) for f in asked}
        fields = tuple((f.name, _read(now, made, f, typed, advised)) for f in asked)
        made.action = _action(option.kind, actor.id, fields)
        made.cost = made.action.cost(view)
        _verify(now, made)
    except Refusal as refusal:
        made.why = str(refusal)
        unreadable = bool(made.values) and not made.action and made.values.get("target") != ""
        made.unfinished = unreadable or isinstance(refusal, Unfinished)
    return made


def _advised_inputs(now: Situation, page: str, option: Option) -> Typed:
    if not now.advised:
        return {}
    home, advised = option_of(now.view, now.actor, now.advised)
    fits = option == advised or (home == page and page in SHARE_INPUTS)
    return asdict(now.advised) if fits else {}


def _verify(now: Situation, made: Draft) -> None:
    """A target that nobody chose gives way to one that the action can be aimed at."""
    assert made.action
    view, deed = now.view, made.action
    deed.check_actor(view)
    try:
        deed.check(view)
    except Refusal:
        for key in aiming.instead(view, made.target, now.focus, made.choices.get("target", {})):
            with suppress(Refusal):
                (other := replace(deed, target=key)).check(view)
                made.action, made.target = other, aiming.find(view, key)
                return
        raise


def previewed(view: Battle, made: Draft) -> Draft:
    try:
        made.preview = made.action.preview(view) if made.action else NO_PREVIEW
    except Refusal as refusal:
        made.why = made.why or str(refusal)
    return made


@lru_cache(maxsize=4096)
def _action(kind: type[Deed], actor: str, fields: tuple[tuple[str, Any], ...]) -> Deed:
    given = {name: dict(v) if isinstance(v, frozenset) else v for name, v in fields}
    return inputs.read({"actor": actor, **given}, kind)


def _read(now: Situation, made: Draft, asked: Field, typed: Typed, advised: Typed) -> Any:
    """The input, as the action takes it."""
    view, actor, focus, _ = now
    value, choices = made.values[asked.name], made.choices.get(asked.name, {})
    match asked.control:
        case "dice":
            return read_roll(value)
        case "effect":
            return forms.read_effect(typed)
        case "power" if made.option.power:
            return made.option.power.name
        case "power":
            made.power = forms.read_power(typed)
            return made.power
        case "place":
            place = focus.place or advised.get(asked.name)
            return place if made.has_area or not made.power else None
        case "target":
            value = aiming.aim(view, actor, made.option, focus, choices, advised.get("target", ""))
            made.values["target"], made.target = value, aiming.find(view, value)
            if not value:
                who = "ally" if made.option.kind.friendly else "enemy"
                raise Refusal(f"No {who} is near enough.")
        case "several" if made.power:
            if made.has_area:
                return ()
            made.choices[asked.name] = choices = Use.targets_for(view, actor, made.power)
            usual = next(iter(advised.get(asked.name, ())), "")
            last = aiming.aim_power(view, actor, made.power, focus, choices, usual)
            made.target = aiming.find(view, last)
            return (*(key for key in value if key in choices), last)
    return value
