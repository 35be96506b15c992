"""Reads what a form or a script sends into a record.

A form has only flat, named strings. `to.x` names a field of a field, and `moves.0.x` one in a
list. A repeated name is a list, and so are numbers typed with gaps, as in "6 17". A blank leaves
its field at the default, and a ticked box is true.
"""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from combat.rules import bad_fields
from combat.rules.errors import Refusal, require

R = TypeVar("R")
Fitter = Callable[[Any], Any]
NUMBERS = inspect.IntType | inspect.FloatType
DEEPEST, LARGEST = 8, 10**9


def read(fields: dict[str, Any], record: type[R]) -> R:
    kind: Any = record
    try:
        return msgspec.convert(_fitter_for(kind)(nested(fields)), record, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(bad_fields.explain(error)) from None


def nested(fields: dict[str, Any]) -> dict[str, Any]:
    if "." not in "".join(fields):
        return fields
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
def _fitter_for(record: type) -> Fitter:
    return _fitter(inspect.type_info(record))


def _fitter(shape: inspect.Type) -> Fitter:
    """What brings a value nearer to a shape. Whatever it can't mend is left to be refused."""
    match shape:
        case inspect.UnionType(types=(kind, inspect.NoneType()) | (inspect.NoneType(), kind)):
            fit = _fitter(kind)
            return lambda value: None if value is None else fit(value)
        case inspect.StructType():
            fits = {field.encode_name: _fitter(field.type) for field in shape.fields}
            optional = {field.encode_name for field in shape.fields if not field.required}
            return partial(_record, fits, optional)
        case inspect.CollectionType():
            fit, numbers = _fitter(shape.item_type), isinstance(shape.item_type, NUMBERS)
            return lambda value: [*map(fit, _items(value, numbers))]
        case inspect.TupleType(item_types=kinds) if all(isinstance(k, NUMBERS) for k in kinds):
            return lambda value: [*map(_number, _items(value, True))]
        case inspect.IntType() | inspect.FloatType():
            return _number
        case inspect.BoolType():
            return lambda value: value == "on" or value
    return _text


def _record(fits: dict[str, Fitter], optional: set[str], value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    given = {name: item for name, item in value.items() if not _is_blank(item)}
    for name in value.keys() - given.keys() - optional:
        require(fits.get(name) is not _number, f"{bad_fields.name_of(name)} can’t be blank.")
        given[name] = value[name]
    return {name: fits.get(name, _text)(item) for name, item in given.items()}


def _is_blank(value: Any) -> bool:
    return isinstance(value, str) and not value.strip()


def _text(value: Any) -> Any:
    require(not isinstance(value, str) or "\0" not in value, "Text can’t hold a null character.")
    return value


def _number(value: Any) -> Any:
    if isinstance(value, str):
        typed = re.sub(r"(?<=\d),(?=\d{3}\b)", "", value.strip().replace("−", "-"))
        require(typed, "Type a number first.")
        require(re.fullmatch(r"[-+]?\d*\.?\d+", typed), f"“{value[:20]}” isn’t a number.")
        value = float(typed)
    if isinstance(value, (int, float)) and abs(value) > LARGEST:
        raise Refusal(f"A number can be at most {LARGEST:,}.")
    return value


def _items(value: Any, numbers: bool) -> list[Any]:
    if isinstance(value, dict) and all(key.isdecimal() and len(key) < 5 for key in value):
        value = [value[key] for key in sorted(value, key=int)]
    elif isinstance(value, str) and numbers:
        value = re.split(r"[\s,;+]+", value)
    return [item for item in (value if isinstance(value, list | tuple) else [value]) if item != ""]
