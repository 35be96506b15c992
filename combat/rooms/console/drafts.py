"""The action that a page is about to take: its focus, with defaults for all that is left out."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from combat.rooms import inputs
from combat.rooms.console import aiming, forms, seats
from combat.rooms.console.fields import Field, fields_of
from combat.rooms.console.pages import END_TURN, SHARE_INPUTS, Option, locate, pages_of
from combat.rooms.scene import Focus, Scene, Viewer
from combat.rules import economy, slots
from combat.rules.actions.base import Choices, Cost, Deed, Preview, ShipAction
from combat.rules.dice_text import read_roll
from combat.rules.errors import Refusal, Unfinished, require
from combat.rules.sheets import Power
from combat.rules.ships import charges, gunnery, helm
from combat.rules.ships.stability import unwrecked
from combat.rules.state import Battle, Creature
from combat.rules.targets import Target

NO_PREVIEW = Preview()
Typed = dict[str, Any]  # as the browser sent them


@dataclass
class Draft:
    actor: Creature
    page: str
    option: Option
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
    def wants_place(self) -> bool:
        return bool(self.power and self.power.area)


def draft(scene: Scene, viewer: Viewer) -> Draft | None:
    """None if they run nobody, or the battle is over."""
    if scene.venue.ended:
        return None
    memo, key = scene.view.memo, ("draft", viewer.person.id)
    if key not in memo or memo[key][0] != viewer:
        actor = seats.acting(scene, viewer)
        memo[key] = (
            viewer,
            actor and _previewed(scene.view, _chosen(scene.view, actor, viewer.focus)),
        )
    found: Draft | None = memo[key][1]
    return found


def alternative(view: Battle, chosen: Draft, option: Option, focus: Focus) -> Draft:
    """Another button on the same page, as it would be if it were pressed."""
    typed = focus.inputs if chosen.page in SHARE_INPUTS else {}
    if chosen.page == "guns":
        typed = typed | {"weapon": chosen.values.get("weapon")}
    made = _drafted(view, chosen.actor, chosen.page, option, focus, typed)
    return made if made.why else _previewed(view, made)


def _chosen(view: Battle, actor: Creature, focus: Focus) -> Draft:
    page, option = locate(view, actor, focus.action)
    options = pages_of(view, actor)[page]
    first = _drafted(view, actor, page, option or options[0], focus, focus.inputs)
    if not first.why or not seats.is_up(view, actor):
        return first
    if not option and actor.spent.action and not economy.attacks_left(actor):
        return _drafted(view, actor, page, END_TURN, focus, {})
    if page == "guns":
        other = _with_another_gun(view, first, focus)
        if other or option:
            return other or first
    elif option or not first.option.power:
        return first
    # Only like stands in for like: a default must never turn into one that spends a slot.
    others = (_drafted(view, actor, page, o, focus, focus.inputs) for o in options[1:])
    like = (d for d in others if d.cost == first.cost and bool(d.power) == bool(first.power))
    return next((d for d in like if not d.why), first)


def _with_another_gun(view: Battle, first: Draft, focus: Focus) -> Draft | None:
    """The best weapon may be out of range, or have no crew, when another could fire."""
    ship = view.ships.get(first.actor.place.ship)
    if not ship or "weapon" in focus.inputs or helm.awaits_helm(view, ship):
        return None
    ready = {gun.id for gun in unwrecked(ship, "weapon") if not gunnery.actions_to_ready(ship, gun)}
    for key in list(first.choices.get("weapon", ()))[1:]:
        if key in ready:
            typed = focus.inputs | {"weapon": key}
            made = _drafted(view, first.actor, first.page, first.option, focus, typed)
            if not made.why or made.why == first.why:
                return None if made.why else made
    return None


def _drafted(
    view: Battle, actor: Creature, page: str, option: Option, focus: Focus, typed: Typed
) -> Draft:
    made, asked = Draft(actor, page, option, option.power), fields_of(option.kind)
    try:
        made.choices = _choices(view, actor, option)
        typed = option.kind.suggested(view, actor) | typed
        made.values = {f.name: _value(f, made.choices.get(f.name), typed) for f in asked}
        fields = tuple((f.name, _read(view, made, f, focus, typed)) for f in asked)
        made.action = action = _action(option.kind, actor.id, fields)
        made.cost = action.cost(view)
        action.verify(view)
    except Refusal as refusal:
        made.why = str(refusal)
        unreadable = bool(made.values) and not made.action and made.values.get("target") != ""
        made.unfinished = unreadable or isinstance(refusal, Unfinished)
    return made


def _previewed(view: Battle, made: Draft) -> Draft:
    try:
        made.preview = made.action.preview(view) if made.action else NO_PREVIEW
    except Refusal as refusal:
        made.why = made.why or str(refusal)
    return made


@lru_cache(maxsize=4096)
def _action(kind: type[Deed], actor: str, fields: tuple[tuple[str, Any], ...]) -> Deed:
    given = {name: dict(v) if isinstance(v, frozenset) else v for name, v in fields}
    return inputs.read({"actor": actor, **given}, kind)


def _choices(view: Battle, actor: Creature, option: Option) -> Choices:
    kind, ship = option.kind, view.ships.get(actor.place.ship)
    if issubclass(kind, ShipAction):
        require(ship, f"{actor.name} isn’t aboard a ship.")
    found = kind.choices(view, actor)
    if option.power:
        return found | {
            "slot": slots.choices(actor, option.power.slot) if option.power.slot else {}
        }
    if ship and issubclass(kind, ShipAction):
        if (key := ("payers", actor.id)) not in view.memo:
            view.memo[key] = charges.payers(view, ship, actor)
        return found | {"pay": view.memo[key]}
    return found


def _value(asked: Field, choices: dict[str, str] | None, typed: Typed) -> Any:
    """What was typed or picked, if it is still on offer. Otherwise the default."""
    given = typed.get(asked.name)
    match asked.control:
        case "several":
            listed = map(str, given) if isinstance(given, list | tuple) else ()
            return tuple(key for key in listed if choices is None or key in choices)
        case "switch":
            return asked.default if given is None else bool(given)
        case "orders":
            return frozenset((k, str(v)) for k, v in forms.under(asked.name, typed).items())
    if choices is not None:
        return str(given) if str(given) in choices else next(iter(choices), "")
    return asked.default if given is None else str(given)


def _read(view: Battle, made: Draft, asked: Field, focus: Focus, typed: Typed) -> Any:
    """The input, as the action takes it."""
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
            return focus.place if made.wants_place or not made.power else None
        case "target":
            made.values["target"] = value = aiming.aim(
                view, made.actor, made.option, focus, choices
            )
            made.target = aiming.find(view, value)
            if not value:
                who = "ally" if made.option.kind.friendly else "enemy"
                raise Refusal(f"No {who} is near enough.")
        case "several" if made.power:
            if made.wants_place:
                return ()
            last = aiming.aim_power(view, made.actor, made.power, focus, choices)
            made.target = aiming.find(view, last)
            return (*value, last)
    return value
