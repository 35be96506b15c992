"""Reads the effect form and the power form of `room/console/forms.jinja`."""

from collections.abc import Iterator, Mapping
from typing import Any

from combat.rooms import inputs
from combat.rules.dice_text import read_damage, read_roll
from combat.rules.errors import require
from combat.rules.modifiers import Change, Charm, Modifier, Trigger
from combat.rules.sheets import Power
from combat.rules.terms import Roll

Values = Mapping[str, Any]  # by dotted name as a form sends them, or nested
MOST_CHANGES = 4
CHANGES: dict[Change, str] = {
    "advantage": "Advantage",
    "disadvantage": "Disadvantage",
    "bonus": "A bonus or penalty",
    "ac": "Armour Class",
    "speed": "Speed, in feet",
    "double speed": "Double speed",
    "resistance": "Resistance",
    "vulnerability": "Vulnerability",
    "extra damage": "Extra damage on a hit",
    "temporary hp": "Temporary HP each turn",
    "no cover": "It has no cover",
    "weak spot": "Attacks on it crit on 19",
    "disengaged": "It provokes no attacks",
    "ends on attack": "It ends on attacking",
}
TRIGGERS: dict[Trigger, str] = {
    "attack": "Its attacks",
    "attacked": "Attacks on it",
    "check": "Its checks",
    "save": "Its saves",
    "contest": "Its contests",
    "ship action": "Its ship actions",
    "manoeuvre": "Its manoeuvres",
}
PARTS: dict[str, tuple[Change, ...]] = {  # the changes that each part of a row is for
    "on": ("advantage", "disadvantage", "bonus"),
    "ability": ("advantage", "disadvantage", "bonus"),
    "amount": ("bonus", "ac", "speed", "extra damage", "temporary hp"),
    "damage": ("resistance", "vulnerability", "extra damage"),
}
FLAT: tuple[Change, ...] = ("ac", "speed")


def read_effect(values: Values, name: str = "") -> Charm:
    """`name` is for an effect that has been given none."""
    typed = under("effect", values)
    rows = (under(f"effect.{number}", values) for number in range(MOST_CHANGES))
    fields = {key: typed[key] for key in Charm.__struct_fields__ if key in typed}
    fields |= {"modifiers": [_modifier(row) for row in rows if "change" in row]}
    return inputs.read({"name": name} | fields, Charm)


def read_power(values: Values) -> Power:
    typed = under("power", values)
    plain = ("takes", "to_hit", "reach", "range", "long_range", "slot", "magical", "recharge")
    fields = {key: typed[key] for key in plain if key in typed}
    fields["name"] = name = str(typed.get("name", "")).strip()
    fields["damage"] = read_damage(str(typed.get("damage", "")))
    for key in ("healing", "temporary_hp"):
        if key in typed:
            fields[key] = read_roll(str(typed[key]))
    if (save := under("power.save", values)).keys() - {"half"}:
        require("ability" in save, "Choose the ability of its saving throw.")
        require("dc" in save, "Give the DC of its saving throw.")
        fields["save"] = save
    if (area := under("power.area", values)).keys() - {"selective", "harms_objects"}:
        require("shape" in area, "Choose the shape of its area.")
        require("feet" in area, "Give the size of its area, in feet.")
        fields["area"] = area
    charm = read_effect(values, name)
    if charm.modifiers or charm.conditions or charm.concentration:
        fields["charm"] = charm
    return inputs.read(fields, Power)


def _modifier(row: Values) -> Modifier:
    change = str(row["change"])
    fields = {part: row[part] for part in PARTS if part in row and change in PARTS[part]}
    amount = read_roll(str(fields.get("amount", ""))) if change in PARTS["amount"] else Roll()
    require(not (amount.count and change in FLAT), "AC and speed change by a number, not dice.")
    if change in PARTS["on"]:
        fields.setdefault("on", next(iter(TRIGGERS)))
    return inputs.read(fields | {"change": change, "amount": amount}, Modifier)


def under(prefix: str, values: Values) -> dict[str, Any]:
    """Those that aren't blank, flat and without the prefix."""
    return {
        name.removeprefix(f"{prefix}."): value
        for name, value in _flat(values)
        if name.startswith(f"{prefix}.") and value is not None and str(value).strip()
    }


def _flat(values: Values, path: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in values.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{path}{name}.")
        else:
            yield path + name, value
