"""Moments as bytes: a version byte, then zstandard over msgpack.

Each design and sheet is stored once, as a copy, and snapshots name it by its digest.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

import msgspec
import zstandard
from msgspec.structs import asdict, replace

from combat import stored, upgrades
from combat.rooms.storage.records import Moment
from combat.rules.errors import require
from combat.rules.sheets import Sheet
from combat.rules.ships.design import Design
from combat.rules.state import Creature, Piece, Ship

# Each of a battle's collections of pieces, and the field in which they hold a copy.
HOLDERS = {
    "ships": "design",
    "departed_ships": "design",
    "creatures": "sheet",
    "departed_creatures": "sheet",
}
NO_PIECES: dict[str, Any] = {name: {} for name in HOLDERS}
KINDS: dict[str, type[Design | Sheet]] = {"design": Design, "sheet": Sheet}
PACKED = {
    "design": msgspec.defstruct("PackedShip", [("design", str)], bases=(Ship,)),
    "sheet": msgspec.defstruct("PackedCreature", [("sheet", str)], bases=(Creature,)),
}

Fetch = Callable[[set[str]], Iterable[tuple[str, bytes | memoryview]]]  # copies, by digest


def digest(record: Design | Sheet) -> str:
    return hashlib.blake2s(stored.encode(stored.versioned(record)), digest_size=12).hexdigest()


class Packer:
    """Packs one battle's moments, in turn. A piece that hasn't changed isn't encoded again."""

    def __init__(self, held: Iterable[str] = ()) -> None:
        self._held = set(held)
        self._digests: dict[Design | Sheet, str] = {}
        self._pieces: dict[str, Mapping[str, Piece]] = dict(NO_PIECES)
        self._packed: dict[str, dict[str, msgspec.Raw]] = dict(NO_PIECES)
        self._compress = zstandard.ZstdCompressor(level=1).compress
        self.unstored: dict[str, bytes] = {}  # the copies that must be written with the next step

    def pack(self, moment: Moment) -> bytes:
        """Raises a Refusal if any of it couldn't be read back."""
        stored.readable(replace(moment, state=replace(moment.state, **NO_PIECES)), Moment)
        for name, field in HOLDERS.items():
            pieces, earlier = getattr(moment.state, name), self._pieces[name]
            if pieces is not earlier:
                packed = self._packed[name]
                self._packed[name] = {
                    key: packed[key] if earlier.get(key) is piece else self._piece(piece, field)
                    for key, piece in pieces.items()
                }
                self._pieces[name] = pieces
        whole = replace(moment, state=replace(moment.state, **self._packed))
        return bytes([upgrades.VERSION]) + self._compress(stored.encode(whole))

    def by_digest(self, value: Any) -> Any:
        """A command, with each design and sheet in it replaced by its digest."""
        if isinstance(value, Design | Sheet):
            return self._digest(value)
        if isinstance(value, tuple):
            return tuple(map(self.by_digest, value))
        if not isinstance(value, msgspec.Struct):
            return value
        fields = asdict(value).items()
        nested = {k: self.by_digest(v) for k, v in fields if isinstance(v, msgspec.Struct | tuple)}
        return replace(value, **nested)

    def written(self) -> None:
        self._held.update(self.unstored)
        self.unstored = {}

    def _piece(self, piece: Piece, field: str) -> msgspec.Raw:
        packed = replace(piece, **{field: self._digest(getattr(piece, field))})
        return msgspec.Raw(stored.readable(packed, PACKED[field]))

    def _digest(self, record: Design | Sheet) -> str:
        if record not in self._digests:
            data = msgspec.Raw(stored.readable(record, type(record)))
            if (key := digest(record)) not in self._held:
                self.unstored[key] = stored.encode(stored.versioned(data))
            self._digests[record] = key
        return self._digests[record]


def to_plain(snapshot: bytes) -> dict[str, Any]:
    """Its version, and dicts and lists in which each copy is still named by its digest."""
    require(snapshot[0] <= upgrades.VERSION, "This battle was stored by a newer Spelljam.")
    return {"v": snapshot[0], "data": msgspec.msgpack.decode(zstandard.decompress(snapshot[1:]))}


def from_plain(blob: Any) -> bytes:
    version, fields = stored.opened(blob)
    return bytes([version]) + zstandard.compress(stored.encode(fields), level=1)


def unpack(snapshot: bytes, fetch: Fetch) -> Moment:
    version, fields = stored.opened(to_plain(snapshot))
    fields = upgrades.upgrade("snapshot", fields, version)
    wanted = {piece[field] for piece, field in _holders(fields)}
    sheets = fields.get("sheets", {}) if version < upgrades.VERSION else {}
    copies = {key: bytes(data) for key, data in fetch(wanted | set(sheets.values()))}
    for piece, field in _holders(fields):
        piece[field] = _copy(copies[piece[field]], field)
    # An upgraded sheet has a new digest, which mustn't pass for a change in the campaign.
    sheets |= {
        key: digest(_copy(copies[old], "sheet")) for key, old in sheets.items() if old in copies
    }
    return msgspec.convert(fields, Moment)


def _holders(fields: dict[str, Any]) -> Iterator[tuple[dict[str, Any], str]]:
    for name, field in HOLDERS.items():
        for piece in fields["state"].get(name, {}).values():
            yield piece, field


@lru_cache(maxsize=512)
def _copy(data: bytes, field: str) -> Design | Sheet:
    """Equal copies share one object, so that what is cached about them is found at once."""
    record: Design | Sheet = stored.load(msgspec.msgpack.decode(data), KINDS[field])
    return record
