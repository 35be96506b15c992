"""The action that a page is about to take: its focus, with defaults for all that is left out."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from combat.autopilot.advice import advice
from combat.rooms import inputs
from combat.rooms.console import aiming, forms, seats
from combat.rooms.console.fields import Field, fields_of
from combat.rooms.console.pages import END_TURN, SHARE_INPUTS, Option, locate, option_of, pages_of
from combat.rooms.console.values import Typed, choices_of, value_of
from combat.rooms.scene import Focus, Scene, Viewer
from combat.rules import economy, engine
from combat.rules.actions.base import Choices, Cost, Deed, Preview
from combat.rules.actions.powers import Use
from combat.rules.actions.tactics import EndTurn
from combat.rules.dice_text import read_roll
from combat.rules.errors import Refusal, Unfinished
from combat.rules.sheets import Power
from combat.rules.ships import gunnery, helm
from combat.rules.ships.stability import unwrecked
from combat.rules.state import Battle, Creature
from combat.rules.targets import Target
from combat.rules.view import seen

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
    def wants_place(self) -> bool:
        return bool(self.power and self.power.area)


class Situation(NamedTuple):
    """All that a console's drafts are made from."""

    view: Battle
    actor: Creature
    focus: Focus
    advised: Deed | None


def draft(scene: Scene, viewer: Viewer) -> Draft | None:
    """None if they run nobody, or the battle is over."""
    if scene.venue.ended:
        return None
    memo, key, basis = scene.view.memo, ("draft", viewer.person.id), (viewer, scene.people)
    kept = memo.get(key)  # read once: a thread may be drafting for their other page
    if not kept or kept[0] != basis:
        kept = memo[key] = basis, _draft(scene, viewer)
    found: Draft | None = kept[1]
    return found


def alternative(view: Battle, chosen: Draft, option: Option, focus: Focus) -> Draft:
    """Another button on the same page, as it would be if it were pressed."""
    typed = focus.inputs if chosen.page in SHARE_INPUTS else {}
    if chosen.page == "guns":
        typed = typed | {"weapon": chosen.values.get("weapon")}
    now = Situation(view, chosen.actor, focus, chosen.advised)
    made = _drafted(now, chosen.page, option, typed)
    return made if made.why else _previewed(view, made)


def _draft(scene: Scene, viewer: Viewer) -> Draft | None:
    view, focus = scene.view, viewer.focus
    if not (actor := seats.acting(scene, viewer)):
        return None
    in_use = not scene.gm or focus.action or seats.by_hand(scene, viewer)
    advised = _advice(scene, actor) if in_use else None
    return _previewed(view, _chosen(Situation(view, actor, focus, advised)))


def _advice(scene: Scene, actor: Creature) -> Deed | None:
    """Even in the GM's hands, a creature acts on what its own side knows."""
    view = seen(scene.view, frozenset({actor.side})) if scene.gm else scene.view
    return advice(view, view.creature(actor.id))


def _chosen(now: Situation) -> Draft:
    """What was picked; else what is advised, if it is on the open page; else the page's first."""
    view, actor, focus, advised = now
    page, picked = locate(view, actor, focus.action)
    home, option = option_of(view, actor, advised) if advised else ("", None)
    if advised and option and not focus.action:
        if home:
            page = home
        elif not (focus.target and option == END_TURN):
            return _as_advised(now, page, advised)
    options = pages_of(view, actor)[page]
    first = _drafted(now, page, picked or (home == page and option) or options[0], focus.inputs)
    made = _or_its_like(now, first, bool(picked)) if seats.is_up(view, actor) else first
    if picked or not seats.is_up(view, actor):
        return made
    spent = actor.spent.action and not economy.attacks_left(actor)
    done = option == END_TURN and "weapon" not in focus.inputs
    wanted = focus.action or (made.target and made.target.id == focus.target)
    if (made.why and (spent or done)) or (done and not wanted):
        return _as_advised(now, page, EndTurn(actor=actor.id))
    return made


def _as_advised(now: Situation, page: str, deed: Deed) -> Draft:
    """A deed that has no button on any page, and so no inputs to change."""
    option, why = Option(deed.slug(), type(deed)), engine.why_not(now.view, deed)
    return Draft(now.actor, page, option, now.advised, action=deed, why=why)


def _or_its_like(now: Situation, first: Draft, picked: bool) -> Draft:
    """Only like stands in for like: a default must never turn into one that spends a slot."""
    if not first.why:
        return first
    if first.page == "guns" and (other := _with_another_gun(now, first)):
        return other
    if picked or not (first.page == "guns" or first.option.power):
        return first
    options = (o for o in pages_of(now.view, now.actor)[first.page] if o != first.option)
    others = (_drafted(now, first.page, option, now.focus.inputs) for option in options)
    like = (d for d in others if d.cost == first.cost and bool(d.power) == bool(first.power))
    return next((d for d in like if not d.why), first)


def _with_another_gun(now: Situation, first: Draft) -> Draft | None:
    """The best weapon may not reach what was tapped, when another could."""
    ship, typed = now.view.ships.get(now.actor.place.ship), now.focus.inputs
    if not ship or "weapon" in typed or helm.awaits_helm(now.view, ship):
        return None
    ready = {gun.id for gun in unwrecked(ship, "weapon") if not gunnery.actions_to_ready(ship, gun)}
    for key in first.choices.get("weapon", ()):
        if key in ready and key != first.values["weapon"]:
            made = _drafted(now, first.page, first.option, typed | {"weapon": key})
            if not made.why or made.why == first.why:
                return None if made.why else made
    return None


def _drafted(now: Situation, page: str, option: Option, typed: Typed) -> Draft:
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
            return place if made.wants_place or not made.power else None
        case "target":
            value = aiming.aim(view, actor, made.option, focus, choices, advised.get("target", ""))
            made.values["target"], made.target = value, aiming.find(view, value)
            if not value:
                who = "ally" if made.option.kind.friendly else "enemy"
                raise Refusal(f"No {who} is near enough.")
        case "several" if made.power:
            if made.wants_place:
                return ()
            made.choices[asked.name] = choices = Use.targets_for(view, actor, made.power)
            usual = next(iter(advised.get(asked.name, ())), "")
            last = aiming.aim_power(view, actor, made.power, focus, choices, usual)
            made.target = aiming.find(view, last)
            return (*(key for key in value if key in choices), last)
    return value
