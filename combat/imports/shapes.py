"""Holds other tools' loose JSON to a shape, and what we make of it to our own bounds."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec.structs import replace

from combat.imports.finds import Find
from combat.rules.errors import Refusal, require
from combat.rules.sheets import Power

T = TypeVar("T")
Json = dict[str, Any]
Whole = Annotated[int, msgspec.Meta(ge=-(10**9), le=10**9)]
Real = Annotated[float, msgspec.Meta(ge=-1e9, le=1e9)]

MOST_ENTRIES = 20_000
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class Shape(msgspec.Struct, kw_only=True, rename="camel"):
    """The fields that we read of some part of a file. Any others are ignored."""


def shaped(data: object, shape: type[T]) -> T:
    try:
        return msgspec.convert(data, shape, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal(f"A field is missing or of the wrong kind: {error}.") from None


def checked(record: T) -> T:
    """Building a record checks nothing, so this does before it can be stored."""
    try:
        return msgspec.json.decode(msgspec.json.encode(record), type=type(record))
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal(f"A value is out of range: {error}.") from None


def without_nulls(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: without_nulls(value) for key, value in data.items() if value is not None}
    if isinstance(data, list):
        return [without_nulls(value) for value in data if value is not None]
    return data


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def as_name(text: object) -> str:
    """One line of printable text, short enough to be a `Name`."""
    name = UNPRINTABLE.sub("", " ".join(str(text)[:1000].split()))
    return name if len(name) <= 80 else name[:79] + "…"


def as_slots(counts: Sequence[int]) -> tuple[int, ...]:
    """Spell slots by level, as far as the highest level that has any."""
    return tuple(counts[: max((n for n, count in enumerate(counts, 1) if count), default=0)])


def named_apart(powers: Iterable[Power]) -> tuple[Power, ...]:
    """A power is played by its name, so a second "Bite" becomes "Bite (2)"."""
    seen, apart = Counter[str](), []
    for power in powers:
        seen[power.name] += 1
        nth = seen[power.name]
        apart.append(power if nth == 1 else replace(power, name=f"{power.name[:72]} ({nth})"))
    return tuple(apart)


def joined(words: Iterable[str]) -> str:
    *most, last = words
    return f"{', '.join(most)} and {last}" if most else last


def read_each(entries: Sequence[Any], read: Callable[[Json], Find]) -> tuple[list[Find], list[str]]:
    """What the entries hold, and why any are skipped: one bad entry doesn't spoil the rest."""
    require(len(entries) <= MOST_ENTRIES, f"A file can hold at most {MOST_ENTRIES:,} entries.")
    finds, skipped = [], []
    for number, entry in enumerate(entries, 1):
        try:
            require(isinstance(entry, dict), "It has no fields.")
            finds.append(read(entry))
        except Refusal as refusal:
            name = entry.get("name") if isinstance(entry, dict) else None
            skipped.append(f"{as_name(name or f'Entry {number}')} is skipped. {refusal}")
    return finds, skipped
