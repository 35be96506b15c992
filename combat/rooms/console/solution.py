"""The middle of a console: the drafted action's inputs, and all that bears on its roll."""

from collections.abc import Iterator

from combat.rooms.console import readouts
from combat.rooms.console.berths import berths
from combat.rooms.console.buttons import SHORT
from combat.rooms.console.drafts import Draft
from combat.rooms.console.fields import Field, fields_of
from combat.rooms.console.parts import part, within
from combat.rooms.console.seats import Groups
from combat.rooms.scene import Focus
from combat.rules.actions.gunner import Fire
from combat.rules.actions.manoeuvres import HelmAction
from combat.rules.actions.navigator import SCANS
from combat.rules.actions.powers import Use
from combat.rules.actions.spelljammer import DrawOnSelf
from combat.rules.fighting.attacks import Attack
from combat.rules.names import shown_name
from combat.rules.rolls import D20
from combat.rules.state import Battle, Creature
from combat.rules.terms import signed

COMPONENTS = ("part", "station", "weapon")  # picked from the station's own list, where it has one
BLOCKS = (
    "power",
    "effect",
    "orders",
    "place",
    "target",
)  # the controls that have one to themselves
MOST_NAMED = 12


def solution(view: Battle, draft: Draft, focus: Focus) -> str:
    option, attack = draft.option, draft.preview.attack
    shown = [f for f in fields_of(option.kind) if draft.values and _matters(view, draft, f)]
    blocks = [f for f in shown if f.control in BLOCKS or (f.control == "several" and draft.power)]
    controls = "".join(_control(draft, field) for field in shown if field not in blocks)
    aim = "".join(_block(view, draft, field, focus) for field in blocks)
    aim += _components(view, draft) if draft.page == "core" else ""
    aim += _edge(draft.preview.d20) if draft.preview.d20 else ""
    aim += part("aim", "remark", stakes, "is-stakes") if (stakes := _stakes(attack)) else ""
    rest = within("form", "inputs", controls) if controls else ""
    rest += "".join(part("aim", "remark", *remark) for remark in _remarks(draft))
    if attack and draft.page == "guns":  # in two, so that a phone can keep Fire near the target
        rest += part("aim", "about", _manner(draft, attack), option.kind.rule)
        return within("form", "solution", aim) + within("form", "solution", rest, "manner")
    about = part("aim", "about", option.about, option.kind.rule)
    return within("form", "solution", about + aim + rest)


def _matters(view: Battle, draft: Draft, field: Field) -> bool:
    action, choices = draft.action, draft.choices.get(field.name, ())
    match field.name:
        case name if name in COMPONENTS:
            return draft.page != "core" and (draft.page, name) != ("guns", "weapon")
        case "power":
            return not draft.option.power
        case "at" | "targets" if draft.option.kind is Use:
            return bool(draft.power) and draft.has_area == (field.name == "at")
        case "allies_too":
            return bool(draft.power and draft.power.area and draft.power.area.selective)
        case "pay":
            return bool(draft.cost and draft.cost.charges and len(choices) > 1)
        case "slot":
            return len(choices) > 1
        case "targets":
            return bool(choices)
        case "commanded" | "riders" if isinstance(action, Fire):
            beside = bool(draft.preview.attack) and action.is_beside(view)
            return beside and (
                field.name == "commanded" or (bool(choices) and not action.commanded)
            )
        case "confirm" if isinstance(action, DrawOnSelf):
            return action.is_fatal(view)
    return field.name != "close"  # each open hail has its own button


def _control(draft: Draft, field: Field) -> str:
    choices = draft.choices.get(field.name)
    listed = field.worded if choices is None else tuple(choices.items())
    boosts = field.name == "slot" and issubclass(draft.option.kind, HelmAction)
    label = "A slot, for advantage" if boosts else field.label
    return part("form", "control", field, label, draft.values[field.name], listed)


def _block(view: Battle, draft: Draft, field: Field, focus: Focus) -> str:
    match field.control:
        case "power" | "effect":
            typed = tuple((k, v if v is False else str(v)) for k, v in focus.inputs.items())
            return part("form", field.control, typed, bool(draft.power and draft.power.name))
        case "orders":
            ship, orders = view.ship(draft.actor.place.ship), dict(draft.values[field.name])
            hands = berths(view, ship, draft.actor.side, orders)
            return part("stations", "berths", hands, str(focus.inputs.get("moving", "")))
        case "place":
            return _area(view, draft, focus)
    choices, target = draft.choices.get(field.name, {}), draft.target
    whole = target and shown_name(
        view, target if draft.preview.attack or draft.power else target.piece
    )
    listing = _listing(view, draft, choices) if focus.inputs.get("listing") else None
    html = part(
        "aim", "target", target and target.id, whole, *_range(draft.preview.attack), listing
    )
    if draft.power and target and draft.power.takes != "attack":
        more = tuple((key, choices[key]) for key in draft.values[field.name] if key in choices)
        html += part("aim", "more_targets", more, target.id)
    return html


def _listing(view: Battle, draft: Draft, choices: dict[str, str]) -> Groups:
    """Those who could be helped stand under headings. What could be harmed is nearest first."""
    helps = not draft.power.is_harmful if draft.power else draft.option.kind.friendly
    groups: dict[str, list[tuple[str, str]]] = {}
    for key, name in choices.items():
        heading = _heading(view, draft.actor, view.creature(key)) if helps else ""
        groups.setdefault(heading, []).append((key, name))
    return tuple((heading, tuple(members)) for heading, members in groups.items())


def _heading(view: Battle, actor: Creature, creature: Creature) -> str:
    side, ship = view.sides[creature.side], view.ships.get(creature.place.ship)
    if side.id == actor.side and creature.character:
        return side.name
    where = f"aboard {ship.name}" if ship else "in open space"
    return f"{'Allies' if side.id == actor.side else side.name} {where}"


def _range(attack: Attack | None) -> tuple[str, int | None]:
    if not attack:
        return "", None
    cover = attack.shelter.cover
    armour = str(attack.target.ac) if attack.ac_known else "?"
    if cover.bonus:
        armour += f" + {cover.bonus} cover" + f" = {attack.ac}" * attack.ac_known
    return f"{attack.feet:,} ft{', long range' * attack.is_long} · AC {armour}", cover


def _area(view: Battle, draft: Draft, focus: Focus) -> str:
    area, action, caught = draft.power and draft.power.area, draft.action, []
    if isinstance(action, Use) and not draft.why:
        side = draft.actor.side
        caught = [(shown_name(view, t), t.piece.side == side) for t, _ in action.caught(view)]
    allies_first = tuple(sorted(caught, key=lambda pair: not pair[1]))[:MOST_NAMED]
    title = f"{area.feet}-ft {area.shape}" if area else "A place"
    how = "Tap the board to aim it" + " again" * bool(focus.place)
    if area and not draft.is_aimed_by_tap:
        how = f"Centred on {draft.actor.name}"
    return part("aim", "area", title, how, None if draft.why else allies_first, len(caught))


def _components(view: Battle, draft: Draft) -> str:
    """The Mechanic's list, which is also how a component is picked."""
    ship = view.ships.get(draft.actor.place.ship)
    if not ship or ship.veiled:
        return ""
    name = next((name for name in COMPONENTS if name in draft.values), "")
    choices = tuple(draft.choices.get(name, ()))
    return part("stations", "parts", readouts.parts(ship), name, draft.values.get(name), choices)


def _edge(d20: D20) -> str:
    total = signed(d20.flat) + "".join(f" + d{sides}" for sides in d20.bonus_dice)
    sources = [*d20.edges.items(), *([("The GM’s ruling", 0)] if d20.ruled is not None else [])]
    bonuses = ((f"{name} {f'+{r}' if r.count else signed(r.bonus)}", 0) for name, r in d20.bonuses)
    listed = tuple(sources or bonuses)
    return part("aim", "edge", d20.edge_name, d20.net, f"{d20.note}, {total}", listed)


def _stakes(attack: Attack | None) -> str:
    """What makes a hit worth more or less than its dice."""
    if not attack:
        return ""
    facts = (
        f"crits on {attack.crit}" * (attack.crit < 20),
        "damage is doubled" * attack.blow.doubled,
        "damage is halved" * attack.blow.resisted,
    )
    return " · ".join(filter(None, facts)).capitalize()


def _remarks(draft: Draft) -> Iterator[tuple[str, str]]:
    preview = draft.preview
    if "learn" in draft.values:
        yield from ((f"{SCANS[key]}.", "") for key in SCANS if draft.values["learn"] in ("", key))
    if len(preview.note) > SHORT:
        yield f"{preview.note}.", "is-note"
    if preview.risk:
        yield preview.risk, "is-risk"
    if not preview.sure and not preview.attack:
        yield "The odds are a guess: you don’t know their bonus.", ""


def _manner(draft: Draft, shot: Attack) -> str:
    who = "In person" if shot.shooter.id == draft.actor.id else f"{shot.shooter.name} fires for you"
    return " · ".join(filter(None, (who, shot.shelter.why)))
