"""An attack, a save, damage or an effect on any targets, with nobody acting."""

from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from combat.rooms.console.forms import read_effect
from combat.rooms.messages import Call, message
from combat.rules.actions.base import Action, Ids
from combat.rules.actions.gm_effects import AddEffect, Inflict
from combat.rules.dice_text import read_damage, read_roll
from combat.rules.errors import require
from combat.rules.modifiers import Charm
from combat.rules.sheets import Power, Save
from combat.rules.terms import DAMAGE_TYPES, Bonus, Condition, DamageType, Name, Record


class Quick(Record, frozen=True):
    kind: Literal["attack", "save", "damage", "effect"]
    targets: Ids = ()
    name: Name = ""
    amount: Name = ""  # dice or a number, with damage types or without
    type: DamageType | Literal["healing", "temporary"] = "force"
    magical: bool = False
    to_hit: Bonus = 0
    advantage: Annotated[int, Meta(ge=-1, le=1)] = 0
    save: Save | None = None
    condition: Condition | None = None  # on a failed save
    effect: dict[str, Any] = {}  # the effect form's fields


@message("quick", Quick, "gm", stored=True)
async def quick(call: Call, typed: Quick) -> None:
    await call.play(action_of(typed))


def action_of(typed: Quick) -> Action:
    require(typed.targets, "Tap a target on the board first, or pick one from the list.")
    if typed.kind == "effect":
        charm = read_effect({"effect": typed.effect})
        name = charm.name.strip() or ", ".join(charm.conditions).capitalize()
        return AddEffect(targets=typed.targets, effect=replace(charm, name=name))
    require(typed.amount.strip() or typed.kind != "damage", "Type a number, or dice such as 2d6.")
    power = _harm_or_help(typed)
    if typed.kind == "attack":
        power = replace(power, to_hit=typed.to_hit)
    elif typed.kind == "save":
        require(typed.save, "Give the save’s DC.")
        left = typed.condition and Charm(typed.condition.capitalize(), (), (typed.condition,))
        power = replace(power, save=typed.save, charm=left)
    return Inflict(targets=typed.targets, power=power, advantage=typed.advantage)


def _harm_or_help(typed: Quick) -> Power:
    power, amount = Power(typed.name.strip(), magical=typed.magical), typed.amount.strip()
    if not amount:
        return power
    if typed.type == "healing":
        return replace(power, healing=read_roll(amount))
    if typed.type == "temporary":
        return replace(power, temporary_hp=read_roll(amount))
    has_types = any(kind in amount.lower() for kind in DAMAGE_TYPES)
    return replace(power, damage=read_damage(amount if has_types else f"{amount} {typed.type}"))
