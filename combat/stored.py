"""Records on their way to and from the disk.

What is stored says which version it is, as `{"v": 2, "data": …}`. Anything bare is version 1.
"""

from functools import cache
from typing import Any

import msgspec

from combat import upgrades
from combat.rules import bad_fields
from combat.rules.errors import Refusal
from combat.rules.log import Entry
from combat.rules.sheets import Sheet
from combat.rules.ships.design import Design
from combat.rules.state import Battle

Log = tuple[Entry, ...]
KINDS: dict[object, str] = {Battle: "battle", Design: "design", Log: "log", Sheet: "sheet"}

encode = msgspec.msgpack.Encoder().encode


def readable(value: object, kind: Any) -> bytes:
    """`value` as msgpack, or a Refusal if it couldn't be read back as a `kind`.

    Records check their bounds only as they are read, so one number past them would lose the rest.
    """
    try:
        data = encode(value)
        _decoder(kind).decode(data)
    except (msgspec.ValidationError, OverflowError, UnicodeError) as error:
        raise Refusal(f"That goes past a limit. {bad_fields.explain(error)}") from None
    return data


def versioned(value: object) -> dict[str, Any]:
    return {"v": upgrades.VERSION, "data": value}


def opened(blob: Any) -> tuple[Any, Any]:
    """The version of a stored blob, and its data."""
    if isinstance(blob, dict) and blob.keys() == {"v", "data"}:
        return blob["v"], blob["data"]
    return 1, blob


def to_json(value: object, kind: Any) -> str:
    readable(value, kind)
    return msgspec.json.encode(versioned(value)).decode()


def load(blob: Any, kind: Any) -> Any:
    """A record, from the dicts and lists that any release stored."""
    version, data = opened(blob)
    data = upgrades.upgrade(KINDS.get(kind, ""), data, version)
    return msgspec.convert(data, kind, str_keys=True)


@cache
def _decoder(kind: Any) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(kind)
