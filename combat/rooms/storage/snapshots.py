"""Moments as bytes. Each design and sheet is stored once, and named by its digest."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any

import msgspec
import zstandard
from msgspec.structs import asdict, replace

from combat.rooms.storage.records import Moment
from combat.rules.errors import Refusal, require
from combat.rules.sheets import Sheet
from combat.rules.ships.design import Design
from combat.rules.state import Effect, Piece

FORMAT = 1
# Each of a battle's collections of pieces, and the field in which they hold a copy.
HOLDERS = {
    "ships": "design",
    "departed_ships": "design",
    "creatures": "sheet",
    "departed_creatures": "sheet",
}
KINDS: dict[str, type[Design | Sheet]] = {"design": Design, "sheet": Sheet}

Fetch = Callable[[set[str]], Iterable[tuple[str, bytes | memoryview]]]  # copies, by digest
encode = msgspec.msgpack.Encoder().encode


def digest(record: Design | Sheet) -> str:
    return hashlib.blake2s(encode(record), digest_size=12).hexdigest()


class Packer:
    """Packs one battle's moments, in turn. A piece that hasn't changed isn't encoded again."""

    def __init__(self, stored: Iterable[str] = ()) -> None:
        self._stored = set(stored)
        self._digests: dict[Design | Sheet, str] = {}
        self._pieces: dict[str, Mapping[str, Piece]] = {name: {} for name in HOLDERS}
        self._packed: dict[str, dict[str, msgspec.Raw]] = {name: {} for name in HOLDERS}
        self._compress = zstandard.ZstdCompressor(level=1).compress
        self.unstored: dict[str, bytes] = {}  # the copies that must be written with the next step

    def pack(self, moment: Moment) -> bytes:
        for name, field in HOLDERS.items():
            pieces, earlier = getattr(moment.state, name), self._pieces[name]
            if pieces is not earlier:
                packed = self._packed[name]
                self._packed[name] = {
                    key: packed[key] if earlier.get(key) is piece else self._piece(piece, field)
                    for key, piece in pieces.items()
                }
                self._pieces[name] = pieces
        state = replace(moment.state, **self._packed)
        return bytes([FORMAT]) + self._compress(encode(replace(moment, state=state)))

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
        self._stored.update(self.unstored)
        self.unstored = {}

    def _piece(self, piece: Piece, field: str) -> msgspec.Raw:
        if piece.effects:
            _readable(piece.effects, tuple[Effect, ...])
        return msgspec.Raw(encode(replace(piece, **{field: self._digest(getattr(piece, field))})))

    def _digest(self, record: Design | Sheet) -> str:
        if record not in self._digests:
            if (key := digest(record)) not in self._stored:
                self.unstored[key] = _readable(record, type(record))
            self._digests[record] = key
        return self._digests[record]


def to_plain(snapshot: bytes) -> Any:
    """Dicts and lists, with each design and sheet still named by its digest."""
    require(snapshot[0] == FORMAT, "This battle was stored by another version of Spelljam.")
    return msgspec.msgpack.decode(zstandard.decompress(snapshot[1:]))


def from_plain(fields: Any) -> bytes:
    return bytes([FORMAT]) + zstandard.compress(encode(fields), level=1)


def unpack(snapshot: bytes, fetch: Fetch) -> Moment:
    fields = to_plain(snapshot)
    holders = [
        (piece, field)
        for name, field in HOLDERS.items()
        for piece in fields["state"].get(name, {}).values()
    ]
    copies = dict(fetch({piece[field] for piece, field in holders}))
    for piece, field in holders:
        piece[field] = _copy(bytes(copies[piece[field]]), field)
    return msgspec.convert(fields, Moment)


def _readable(value: object, kind: type) -> bytes:
    """Bounds are checked only on reading, and one number past them would lose the whole battle."""
    data = encode(value)
    try:
        msgspec.msgpack.decode(data, type=kind)
    except msgspec.ValidationError as error:
        raise Refusal(f"That goes past a limit: {error}.") from None
    return data


@lru_cache(maxsize=512)
def _copy(data: bytes, field: str) -> Design | Sheet:
    """Equal copies share one object, so that what is cached about them is found at once."""
    return msgspec.msgpack.decode(data, type=KINDS[field])
