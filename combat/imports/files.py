"""Knows a file by its content, and hands it to the right reader."""

import json
from pathlib import PurePath
from typing import IO

from msgspec.structs import replace

from combat.imports import design_file
from combat.imports.bestiary import srd
from combat.imports.beyond import characters
from combat.imports.finds import Haul
from combat.imports.fivetools import books
from combat.imports.shapes import as_name
from combat.imports.uvtt import maps
from combat.rules.errors import Refusal, require

MOST_BYTES, MOST_VALUES = 64 * 1024 * 1024, 4_000_000
MOST_SKIPPED = 1000  # that are named
FORMATS = (
    "5etools ships and monsters, the SRD bestiary, Universal VTT maps, D&D Beyond characters "
    "and Spelljam ships"
)
TOO_DEEP = "That file is nested too deeply to read."
MISTAKES = {
    b"PK\x03\x04": "a ZIP archive. Unpack it, and choose a file from inside",
    b"%PDF": "a PDF. Export the same thing as JSON",
    b"\x89PNG": "a picture. For a deck, export the map as Universal VTT",
    b"\xff\xd8\xff": "a picture. For a deck, export the map as Universal VTT",
    b"RIFF": "a picture. For a deck, export the map as Universal VTT",
    b"<": "a web page or XML. Save the raw JSON instead",
}


def read_file(file: IO[bytes], name: str, bestiary: books.Bestiary = lambda name: None) -> Haul:
    """All that the file holds. `name` only names a map, and `bestiary` is for monsters' copies."""
    try:
        haul = _read(parse(file.read(MOST_BYTES + 1)), PurePath(name).stem, bestiary)
    except RecursionError:
        raise Refusal(TOO_DEEP) from None
    require(haul.finds, " ".join(("That file holds nothing to import.", *haul.skipped[:10])))
    if (more := len(haul.skipped) - MOST_SKIPPED) > 0:
        return replace(haul, skipped=(*haul.skipped[:MOST_SKIPPED], f"{more:,} more are skipped."))
    return haul


def read_design(content: bytes) -> design_file.DesignFile:
    return design_file.understand(parse(content))


def check_size(content: bytes) -> None:
    require(len(content) <= MOST_BYTES, f"That file is over the limit of {MOST_BYTES >> 20} MB.")


def count_values(content: bytes) -> int:
    """At most how many JSON holds, without parsing it: each follows one of these marks."""
    return sum(map(content.count, b",[{"))


def parse(content: bytes) -> object:
    check_size(content)
    require(content and not content.isspace(), "That file is empty.")
    for start, what in MISTAKES.items():
        require(not content.startswith(start), f"That file is {what}.")
    too_many = f"That file holds more than the limit of {MOST_VALUES:,} values."
    require(count_values(content) <= MOST_VALUES, too_many)
    try:
        return json.loads(content)
    except RecursionError:
        raise Refusal(TOO_DEEP) from None
    except json.JSONDecodeError as error:
        raise Refusal(_fault(error)) from None
    except UnicodeError:
        raise Refusal("That file is cut off, or its text isn’t UTF-8. Save it as UTF-8.") from None
    except ValueError:
        raise Refusal("That file holds a number that is too long to read.") from None


def _fault(error: json.JSONDecodeError) -> str:
    text, place = error.doc.rstrip(), f"line {error.lineno}, column {error.colno}"
    if not text.lstrip().startswith(("{", "[")):
        return f"That file isn’t JSON, which begins with {{ or [. It begins “{as_name(text[:20])}”."
    if error.pos >= len(text) or error.msg.startswith("Unterminated") or text[-1] not in "}]":
        return f"That file isn’t whole JSON: it seems cut off at {place}."
    if text[: error.pos].rstrip().endswith(","):
        return f"That file isn’t valid JSON: look for a stray comma before {place}."
    return f"That file isn’t valid JSON. At {place}: {error.msg}."


def _read(data: object, name: str, bestiary: books.Bestiary) -> Haul:
    if design_file.recognises(data):
        return design_file.read(data)
    if maps.recognises(data):
        return maps.read(data, name)
    if characters.recognises(data):
        return characters.read(data)
    if srd.recognises(data):
        return srd.read(data)
    if books.recognises(data):
        return books.read(data, bestiary)
    if isinstance(data, dict) and data.get("success") is False:
        raise Refusal("That is D&D Beyond’s refusal. Make the character public, and save it again.")
    raise Refusal(f"That file is JSON, but of no kind that is known here: {FORMATS}.")
