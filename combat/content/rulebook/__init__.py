"""The rules as people read them.

Each chapter is a TOML file. A figure in braces is the engine's own constant, and the tables and
the actions come from the engine too, so the book can't drift from the game.
"""

import tomllib
from functools import cache
from pathlib import Path

import msgspec

from combat.content.rulebook.figures import filled_in
from combat.rules.terms import Record


class Ruling(Record, frozen=True):
    """Our own choice, where the two texts are silent or disagree."""

    text: str
    why: str


class Rule(Record, frozen=True):
    slug: str
    title: str
    text: str = ""
    rulings: tuple[Ruling, ...] = ()


class Chapter(Record, frozen=True):
    title: str
    rules: tuple[Rule, ...]


@cache
def chapters() -> tuple[Chapter, ...]:
    files = sorted(Path(__file__).with_name("chapters").glob("*.toml"))
    texts = (filled_in(file.read_text(encoding="utf-8")) for file in files)
    return tuple(msgspec.convert(tomllib.loads(text), Chapter) for text in texts)
