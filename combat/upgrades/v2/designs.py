"""Version 2 of a ship's design: each deck has an id."""

from collections import Counter
from typing import Any
from zlib import crc32


def design(old: dict[str, Any]) -> dict[str, Any]:
    """Ids come from names, so a ship and her design agree though one has gained a deck."""
    seen = Counter[str]()
    for deck in old["decks"]:
        stem = f"d{crc32(str(deck['name']).encode(errors='replace')):x}"
        seen[stem] += 1
        deck.setdefault("id", stem if seen[stem] == 1 else f"{stem}n{seen[stem]}")
    return old
