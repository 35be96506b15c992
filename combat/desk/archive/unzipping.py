"""Opening an archive, and refusing one that is cut off, too large, too new or something else."""

import io
import json
import zipfile
import zlib
from typing import Any

import msgspec
from PIL import Image

from combat import upgrades
from combat.desk.archive.tables import FORMAT, MANIFEST, VERSION, Manifest, picture_name
from combat.imports.files import count_values
from combat.imports.images import DECK_SIDE
from combat.rules.errors import Refusal, require

MOST_UNPACKED, MOST_ENTRIES, MOST_VALUES = 256 * 1024 * 1024, 10_000, 8_000_000
ENTRY_MARK = b"PK\x01\x02"  # begins each entry of a ZIP's index
TOO_LARGE = (
    "That archive holds more than the limit of {}. "
    "The server’s host can import it with “spelljam import_campaign”."
)
CUT_OFF = "That archive is cut off or damaged. Export it again, and let the download finish."
NOT_OURS = "That ZIP isn’t a Spelljam campaign. If it holds a file to import, unpack it first."


class Header(msgspec.Struct):
    format: Any = None
    version: int = 0


def unzip(data: bytes, limited: bool = True) -> tuple[Any, dict[str, bytes]]:
    """The manifest, and each picture by its key."""

    def limit(found: int, most: int, stated: str) -> None:
        require(found <= most or not limited, TOO_LARGE.format(stated))

    limit(data.count(ENTRY_MARK), MOST_ENTRIES, f"{MOST_ENTRIES:,} files")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(entry.file_size for entry in archive.infolist())
            limit(unpacked, MOST_UNPACKED, f"{MOST_UNPACKED >> 20} MB, unpacked")
            folder = _folder(archive)
            content = _read(archive, folder + MANIFEST)
            limit(count_values(content), MOST_VALUES, f"{MOST_VALUES:,} values")
            manifest = _manifest(content)
            keys = {row.key for row in manifest.pictures}
            return manifest, {
                key: _webp(_read(archive, folder + picture_name(key))) for key in keys
            }
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError):
        raise Refusal(CUT_OFF) from None


def damaged(cause: object) -> Refusal:
    return Refusal(f"That archive is damaged, so nothing was imported: {str(cause)[:200]}.")


def _folder(archive: zipfile.ZipFile) -> str:
    """Safari unpacks a download, and zipping it again puts everything in a folder."""
    found = [name for name in archive.namelist() if name.rpartition("/")[2] == MANIFEST]
    require(len(found) == 1, NOT_OURS)
    return found[0].removesuffix(MANIFEST)


def _read(archive: zipfile.ZipFile, name: str) -> bytes:
    """No more than the size that it declares, which only these two methods can be held to."""
    try:
        entry = archive.getinfo(name)
    except KeyError:
        raise damaged(f"it lacks {name}") from None
    usual = entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    locked = entry.flag_bits & 1
    require(usual and not locked, "That archive has been repacked. Use it as it was exported.")
    with archive.open(entry) as file:
        return file.read(entry.file_size)


def _manifest(data: bytes) -> Any:
    text = data.decode(json.detect_encoding(data))
    try:
        header = msgspec.json.decode(text, type=Header)
    except msgspec.ValidationError as error:
        raise damaged(error) from None
    except (msgspec.DecodeError, RecursionError):
        raise damaged(f"its {MANIFEST} isn’t whole JSON") from None
    require(header.format == FORMAT, NOT_OURS)
    require(header.version <= VERSION, "A newer Spelljam made that archive. Update this one first.")
    try:
        plain = upgrades.upgrade("archive", msgspec.json.decode(text), header.version)
        return msgspec.convert(plain, Manifest, str_keys=True)
    except (msgspec.ValidationError, upgrades.Unreadable, RecursionError) as error:
        raise damaged(error) from None


def _webp(data: bytes) -> bytes:
    """Kept as it is, since encoding it again would blur it a little more with each move."""
    try:
        with Image.open(io.BytesIO(data), formats=["WEBP"]) as image:
            if max(image.size) > DECK_SIDE:
                raise damaged("a picture is too large")
            image.load()
    except (OSError, Image.DecompressionBombError):
        raise damaged("a picture can’t be read") from None
    return data
