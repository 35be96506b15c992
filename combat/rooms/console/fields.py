"""An action's inputs: the control that each one's type calls for, and how it is read."""

from functools import cache
from typing import Any, NamedTuple

from msgspec import inspect

from combat.rules.actions.base import Deed
from combat.rules.modifiers import Charm
from combat.rules.sheets import Power
from combat.rules.state import Place
from combat.rules.terms import Roll

UNASKED = ("force", "actor", "faces")
RECORDS: dict[type, str] = {Roll: "dice", Charm: "effect", Power: "power", Place: "place"}
LABELS = {
    "allies_too": "Catch everyone in it",
    "amount": "Dice or a number",
    "casting": "It takes",
    "charge": "A charge, for advantage",
    "commanded": "Have its crew fire",
    "confirm": "I accept the sixth level, and death",
    "fish": "Glyph Fish",
    "learn": "On a win, learn",
    "name": "Called",
    "part": "Component",
    "pay": "Pay the charge with",
    "push": "Push it away, not prone",
    "slot": "Spell slot",
    "targets": "Who",
    "temporary_hp": "Temporary HP for the hull",
}


class Field(NamedTuple):
    name: str
    control: str
    default: Any = ""
    counts: bool = False  # a number that can't be negative
    choices: tuple[str, ...] = ()  # what its type allows, if that is a closed list

    @property
    def label(self) -> str:
        return LABELS.get(self.name) or self.name.replace("_", " ").capitalize()

    @property
    def worded(self) -> tuple[tuple[str, str], ...]:
        return tuple((value, value.capitalize() or "Choose then") for value in self.choices)


@cache
def fields_of(kind: type[Deed]) -> tuple[Field, ...]:
    record = inspect.type_info(kind)
    assert isinstance(record, inspect.StructType)
    found = [_field(field) for field in record.fields if field.name not in UNASKED]
    return tuple(sorted(found, key=lambda field: field.name == "pay"))


def _field(field: inspect.Field) -> Field:
    name, shape = field.name, field.type
    default = field.default if isinstance(field.default, str | int) else ""
    for part in shape.types if isinstance(shape, inspect.UnionType) else (shape,):
        if isinstance(part, inspect.StructType) and part.cls in RECORDS:
            return Field(name, RECORDS[part.cls])
    match shape:
        case inspect.BoolType():
            return Field(name, "switch", default)
        case inspect.IntType():
            control = "compass" if name == "heading" else "number"
            return Field(name, control, default, shape.ge is not None and shape.ge >= 0)
        case inspect.LiteralType():
            return Field(name, "text", default, choices=tuple(map(str, shape.values)))
        case inspect.VarTupleType():
            return Field(name, "several")
        case inspect.DictType():
            return Field(name, "orders")
    return Field(name, "target" if name == "target" else "text", default)
