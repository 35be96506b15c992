"""Reads what a form or a script sends into a record.

A form has only flat, named strings. `to.x` names a field of a field, and `moves.0.x` one in a
list. A repeated name is a list, and so are numbers typed with gaps, as in "6 17". A blank leaves
its field at the default, and a ticked box is true.
"""

import re
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from combat.rules.errors import Refusal, require

R = TypeVar("R")
LISTS = inspect.VarTupleType | inspect.ListType | inspect.FrozenSetType
NUMBERS = inspect.IntType | inspect.FloatType
DEEPEST, LARGEST = 8, 10**9


def read(fields: dict[str, Any], record: type[R]) -> R:
    kind: Any = record
    try:
        return msgspec.convert(_fit(nested(fields), _shape(kind)), record, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(_in_plain_words(str(error))) from None


def nested(fields: dict[str, Any]) -> dict[str, Any]:
    tree: dict[str, Any] = {}
    for name, value in fields.items():
        *path, last = name.split(".")
        require(len(path) < DEEPEST, "A field’s name has too many parts.")
        branch = tree
        for part in path:
            branch = branch.setdefault(part, {})
            require(isinstance(branch, dict), f"“{name[:40]}” is given twice.")
        branch[last] = value
    return tree


@cache
def _shape(record: type) -> inspect.Type:
    return inspect.type_info(record)


def _fit(value: Any, shape: inspect.Type) -> Any:
    if isinstance(shape, inspect.UnionType):
        kinds = [kind for kind in shape.types if not isinstance(kind, inspect.NoneType)]
        return _fit(value, kinds[0]) if len(kinds) == 1 and value is not None else value
    if isinstance(shape, inspect.StructType) and isinstance(value, dict):
        kinds_by_name = {field.encode_name: field for field in shape.fields}
        return {
            name: _fit(item, field.type) if field else item
            for name, item in value.items()
            for field in [kinds_by_name.get(name)]
            if item != "" or not field or field.required
        }
    if isinstance(shape, inspect.DictType) and isinstance(value, dict):
        return {key: _fit(item, shape.value_type) for key, item in value.items()}
    if isinstance(shape, LISTS):
        return [_fit(item, shape.item_type) for item in _items(value, shape.item_type)]
    if isinstance(shape, inspect.TupleType):
        items = _items(value, shape.item_types[0])
        return [*map(_fit, items, shape.item_types), *items[len(shape.item_types) :]]
    return _scalar(value, shape)


def _scalar(value: Any, shape: inspect.Type) -> Any:
    if isinstance(value, str):
        require("\0" not in value, "Text can’t hold a null character.")
    if isinstance(shape, NUMBERS):
        return _number(value)
    return True if value == "on" and isinstance(shape, inspect.BoolType) else value


def _number(value: Any) -> Any:
    if isinstance(value, str):
        typed = re.sub(r"(?<=\d),(?=\d{3}\b)", "", value.strip().replace("−", "-"))
        require(re.fullmatch(r"[-+]?\d*\.?\d+", typed), f"“{value[:20]}” isn’t a number.")
        value = float(typed)
    if not isinstance(value, int | float):
        return value
    require(abs(value) <= LARGEST, f"A number can be at most {LARGEST:,}.")
    return value


def _items(value: Any, shape: inspect.Type) -> list[Any]:
    if isinstance(value, dict) and all(key.isdecimal() and len(key) < 5 for key in value):
        value = [value[key] for key in sorted(value, key=int)]
    elif isinstance(value, str) and isinstance(shape, NUMBERS):
        value = re.split(r"[\s,;+]+", value)
    return [item for item in (value if isinstance(value, list | tuple) else [value]) if item != ""]


def _in_plain_words(error: str) -> str:
    """From "Expected `int` >= 0 - at `$.hp`"."""
    fault, _, place = error.replace("`", "").partition(" - at $.")
    for jargon, plain in (
        (r"^Expected int\b", "expected a whole number"),
        (r"^Expected float\b", "expected a number"),
        (r"^Expected str\b", "expected text"),
        (r", got \w+$", ""),
        (r"^Object missing required field (.*)", r"\1 is missing"),
        (r"^Object contains unknown field", "there is no field called"),
        (r"^Invalid enum value (.*)", r"\1 isn’t one of the choices"),
        (" >= ", " of at least "),
        (" <= ", " of at most "),
    ):
        fault = re.sub(jargon, plain, fault)
    return f"That can’t be read: {fault[:120]}{f' for {place[:60]}' if place else ''}."
