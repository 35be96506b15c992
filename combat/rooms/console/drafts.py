"""The action that a page is about to take: its focus, with defaults for all that is left out."""

from dataclasses import dataclass, field
from typing import Any

from combat.rooms import inputs
from combat.rooms.console import aiming, forms, seats
from combat.rooms.console.fields import Field, fields_of
from combat.rooms.console.pages import SHARE_INPUTS, Option, Pages, locate, pages_for
from combat.rooms.scene import Focus, Scene, Viewer
from combat.rules import slots
from combat.rules.actions.base import Choices, Cost, Deed, Preview, ShipAction
from combat.rules.dice_text import read_roll
from combat.rules.errors import Refusal, require
from combat.rules.sheets import Power
from combat.rules.ships import charges, posts
from combat.rules.state import Battle, Creature
from combat.rules.targets import Target

NO_PREVIEW = Preview()


@dataclass
class Draft:
    actor: Creature
    page: str
    option: Option
    values: dict[str, Any] = field(default_factory=dict)  # each input, as its control shows it
    choices: Choices = field(default_factory=dict)
    action: Deed | None = None  # None until it has every input that it needs
    cost: Cost | None = None
    why: str = ""  # it can't be done
    preview: Preview = NO_PREVIEW
    target: Target | None = None
    power: Power | None = None

    @property
    def wants_place(self) -> bool:
        return bool(self.power and self.power.area)

    @property
    def unfinished(self) -> bool:
        """Whether it has an input with no useful default, which is still blank."""
        return not self.option.power and any(
            not self.values.get(asked.name) and asked.name not in ("pay", "riders", "learn")
            for asked in fields_of(self.option.kind)
            if asked.control not in ("switch", "target", "compass")
        )


def draft(scene: Scene, viewer: Viewer) -> Draft | None:
    """None if they run nobody."""
    memo, key = scene.view.memo, ("draft", viewer.person.id)
    if key not in memo or memo[key][0] != viewer:
        actor = seats.acting(scene, viewer)
        memo[key] = viewer, actor and _chosen(scene.view, actor, viewer.focus)
    found: Draft | None = memo[key][1]
    return found


def pages_of(view: Battle, actor: Creature) -> Pages:
    return pages_for(posts.post_of(view, actor), actor.sheet)


def alternative(view: Battle, chosen: Draft, option: Option, focus: Focus) -> Draft:
    """Another button on the same page, as it would be if it were pressed."""
    if option is chosen.option:
        return chosen
    typed = focus.inputs if chosen.page in SHARE_INPUTS else {}
    return _drafted(view, chosen.actor, chosen.page, option, focus, typed)


def why_not_at_all(view: Battle, made: Draft) -> str:
    """Why its actor couldn't do it, whatever its inputs."""
    if made.power and made.power.name in made.actor.recharging:
        return made.why
    if not made.action:
        return "" if made.values else made.why
    try:
        made.action.check_actor(view)
        slots.check(made.actor, made.action.cost(view).slot)
    except Refusal as refusal:
        return str(refusal)
    return ""


def _chosen(view: Battle, actor: Creature, focus: Focus) -> Draft:
    pages = pages_of(view, actor)
    page, option = locate(pages, focus.action)
    first = _drafted(view, actor, page, option or pages[page][0], focus, focus.inputs)
    if option or not first.why or not seats.is_up(view, actor):
        return first
    # Only like stands in for like: a free default must never turn into one that spends a slot.
    others = (alternative(view, first, other, focus) for other in pages[page][1:])
    return next((d for d in others if not d.why and _is_like(d, first)), first)


def _is_like(one: Draft, other: Draft) -> bool:
    return one.cost == other.cost and bool(one.option.power or one.page == "guns")


def _drafted(
    view: Battle, actor: Creature, page: str, option: Option, focus: Focus, typed: dict[str, Any]
) -> Draft:
    made = Draft(actor, page, option, power=option.power)
    try:
        made.choices = _choices(view, actor, option.kind)
        if option.power:
            least = option.power.slot
            made.choices = made.choices | {"slot": slots.choices(actor, least) if least else {}}
        asked, typed = fields_of(option.kind), option.kind.suggested(view, actor) | typed
        made.values = {f.name: _value(made, f, typed) for f in asked}
        fields = {f.name: _read(view, made, f, focus, typed) for f in asked}
        made.action = action = inputs.read({"actor": actor.id, **fields}, option.kind)
        made.cost = action.cost(view)
    except Refusal as refusal:
        made.why = str(refusal)
        return made
    try:
        action.verify(view)
    except Refusal as refusal:
        made.why = str(refusal)
    try:
        made.preview = action.preview(view)
    except Refusal as refusal:
        made.why = made.why or str(refusal)
    return made


def _choices(view: Battle, actor: Creature, kind: type[Deed]) -> Choices:
    key = "choices", actor.id, kind.choices.__code__, getattr(kind, "level", 0)
    if key not in view.memo:
        ship = view.ships.get(actor.place.ship)
        require(ship or not issubclass(kind, ShipAction), f"{actor.name} isn’t aboard a ship.")
        view.memo[key] = kind.choices(view, actor)
    found: Choices = view.memo[key]
    if issubclass(kind, ShipAction) and any(
        f.name == "charge" or kind.charges for f in fields_of(kind)
    ):
        if ("payers", actor.id) not in view.memo:
            view.memo["payers", actor.id] = charges.payers(view, view.ship(actor.place.ship), actor)
        return found | {"pay": view.memo["payers", actor.id]}
    return found


def _value(made: Draft, asked: Field, typed: dict[str, Any]) -> Any:
    """What was typed or picked, if it is still on offer. Otherwise the default."""
    name, choices = asked.name, made.choices.get(asked.name)
    given = typed.get(name)
    if asked.control == "several":
        listed = given if isinstance(given, list | tuple) else ()
        return [key for key in listed if isinstance(key, str) and key in (choices or ())]
    if asked.control == "switch":
        return asked.default if given is None else bool(given)
    if asked.control == "orders":
        return {k[len(name) + 1 :]: v for k, v in typed.items() if k.startswith(f"{name}.") and v}
    if choices is not None:
        return str(given) if str(given) in choices else next(iter(choices), "")
    return asked.default if given is None or name == "pay" else str(given)


def _read(view: Battle, made: Draft, asked: Field, focus: Focus, typed: dict[str, Any]) -> Any:
    """The input, as the action takes it."""
    value, choices = made.values[asked.name], made.choices.get(asked.name, {})
    match asked.control:
        case "dice":
            return read_roll(value)
        case "effect":
            return forms.read_effect(typed)
        case "power":
            made.power = made.power or forms.read_power(typed)
            return made.power.name if made.option.power else made.power
        case "place":
            return focus.place if made.wants_place else None
        case "target":
            value = aiming.aim(view, made.actor, made.option, focus, choices)
            made.target = aiming.find(view, value)
            require(value, "There is nobody within reach.")
        case "several" if made.power:
            if made.wants_place:
                return []
            value = aiming.aim_power(view, made.actor, made.power, focus, choices)
            made.target = aiming.find(view, value)
            return [*made.values[asked.name], value]
    require(value != "" or asked.control != "text" or asked.name not in made.choices or choices,
            f"There is no {asked.label.lower()} to choose.")  # fmt: skip
    return value
