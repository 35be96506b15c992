"""Reads a Multiattack's sentence."""

import re
from collections.abc import Iterable

from combat.imports.bestiary.phrases import plain

COUNTS = {
    word: number
    for number, words in enumerate(
        ("one a an once", "two twice", "three", "four", "five", "six", "seven", "eight", "nine",
         "ten"), 1
    )
    for word in (*words.split(), str(number))
}  # fmt: skip
COUNT = rf"\b({'|'.join(COUNTS)})\b"
TOTAL = re.compile(
    rf"(?:makes? (?:either |up to )?{COUNT} (?:[a-z'-]{{1,20}} ){{0,2}}attacks"
    rf"|attacks {COUNT})"
)
PART = re.compile(
    rf"{COUNT} (?:(?:melee |ranged )?(?:attacks? )?(?:with|using) (?:its|his|her|their|the|an?) "
    r"|to )?([^,.:;]{1,60}?)(?= attack| and | or |[,.:;]|--|—|$)"
)
PROVISO = re.compile(r"\b(?:if|while|uses?|casts?|also)\b", re.IGNORECASE)
CHOICE = re.compile(r"\b(?:or|replaces?|in place of|instead|alternatively|combination)\b")


def read_multiattack(text: str, attacks: Iterable[str]) -> tuple[int, tuple[str, ...]]:
    """How many attacks (0 if unreadable), and which ones (none if there is a choice)."""
    text = plain(text)
    names = {_stem(name): name for name in attacks}
    sentences = [line for line in text.split(". ") if re.search(r"\b(?:makes?|attacks)\b", line)]
    if not sentences or re.search(r"as many|number of|\dd\d", sentences[0]):
        return 0, ()
    options = re.split(rf"\bor (?=(?:it )?(?:makes )?{COUNT})", sentences[0])[::2]
    routines = [_routine(option, names) for option in options]
    total = TOTAL.search(sentences[0])
    stated = COUNTS[total[1] or total[2]] if total else 0
    count = min(max(stated, *map(len, routines)), 20)
    fixed = len(routines[0]) == count and not CHOICE.search(text)
    return count, tuple(routines[0]) if fixed else ()


def _routine(sentence: str, names: dict[str, str]) -> list[str]:
    routine = []
    for count, words in PART.findall(sentence):
        stem = _stem(words)
        alike = (name for known, name in names.items() if {*known.split()} & {*stem.split()})
        if name := names.get(stem) or next(alike, None):
            routine += [name] * COUNTS[count]
    return routine


def _stem(name: str) -> str:
    """Claws, "Claw (Bear Form Only)" and claw are one attack."""
    words = plain(name).partition("(")[0].split()
    return " ".join(word.removesuffix("s") for word in words if word not in ("attack", "attacks"))
