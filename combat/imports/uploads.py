"""An uploaded file, read in another process and handed back ready to be kept for its preview."""

import io
from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from combat import stored, upgrades
from combat.imports import images
from combat.imports.files import read_file
from combat.imports.finds import Find, Haul
from combat.isolation import isolated
from combat.rules.errors import require
from combat.rules.sheets import Sheet

MOST_FOUND_BYTES = 48 * 1024 * 1024  # besides pictures; 20,000 of the SRD's monsters come to 30 MB
FIND = msgspec.msgpack.Decoder(Find)


class PackedHaul(Haul, frozen=True):
    finds: tuple[msgspec.Raw, ...]  # type: ignore[assignment]


def read_upload(content: bytes, name: str, bestiary: Mapping[str, str]) -> Haul:
    """`bestiary` has the campaign's sheets as they are stored, by their names in folded case."""
    return unpack(isolated(_packed, content, name, bestiary))


def unpack(packed: bytes | memoryview) -> Haul:
    """A find at a time: thousands in one call would hold up every room until it returned."""
    haul = msgspec.msgpack.decode(packed, type=PackedHaul)
    finds = tuple(_find(find, haul.version) for find in haul.finds)
    return Haul(haul.format, finds, haul.skipped, haul.pictures, upgrades.VERSION)


def _find(packed: msgspec.Raw, version: int) -> Find:
    if version != upgrades.VERSION:
        plain = upgrades.upgrade("find", msgspec.msgpack.decode(packed), version)
        packed = msgspec.Raw(stored.encode(plain))
    find: Find = FIND.decode(packed)
    return find


def _packed(content: bytes, name: str, bestiary: Mapping[str, str]) -> bytes:
    def sheet_of(monster: str) -> Sheet | None:
        text = bestiary.get(monster.casefold())
        return stored.load(msgspec.json.decode(text), Sheet) if text else None

    haul = read_file(io.BytesIO(content), name, sheet_of)
    too_much = f"That file makes more than the limit of {MOST_FOUND_BYTES >> 20} MB. Split it up."
    require(len(stored.encode(haul.finds)) <= MOST_FOUND_BYTES, too_much)
    art = {key: images.as_webp(picture) for key, picture in haul.pictures.items()}
    return stored.encode(replace(haul, pictures=art, version=upgrades.VERSION))
