"""Merges two people's edits of one text, line by line."""

from difflib import SequenceMatcher
from itertools import takewhile
from operator import eq
from typing import NamedTuple

MAX_COMPARED = 1000  # lines; a longer stretch counts as one edit, since comparing is quadratic


class Edit(NamedTuple):
    """Puts `lines` in place of the original's from `start` up to `end`."""

    start: int
    end: int
    lines: list[str]


def merge(original: str, first: str, second: str) -> str | None:
    """Both edits, or None if they change the same line. Lines added at one place are all kept."""
    lines = split(original)
    found = [*edits(lines, split(first)), *edits(lines, split(second))]
    kept: list[Edit] = []
    for edit in sorted(found, key=lambda edit: (edit.start, edit.end)):
        if kept and (both := combined(kept[-1], edit)):
            kept[-1] = both
        elif kept and edit.start < kept[-1].end:
            return None
        else:
            kept.append(edit)
    merged, done = [], 0
    for edit in kept:
        merged += lines[done : edit.start] + edit.lines
        done = edit.end
    return "\n".join(merged + lines[done:])


def split(text: str) -> list[str]:
    return text.split("\n") if text else []


def edits(old: list[str], new: list[str]) -> list[Edit]:
    head = shared_start(old, new)
    tail = shared_start(old[head:][::-1], new[head:][::-1])
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if max(len(old), len(new)) > MAX_COMPARED:
        return [Edit(head, head + len(old), new)]
    return [
        Edit(head + start, head + end, new[left:right])
        for kind, start, end, left, right in SequenceMatcher(None, old, new).get_opcodes()
        if kind != "equal"
    ]


def combined(one: Edit, other: Edit) -> Edit | None:
    """Two edits of one place as one, if they agree. What both wrote isn't doubled."""
    if (one.start, one.end) != (other.start, other.end):
        return None
    shared = shared_start(one.lines, other.lines)
    only_added = one.start == one.end
    one_goes_on = 0 < shared == min(len(one.lines), len(other.lines))
    if only_added or one_goes_on or one == other:
        return one._replace(lines=one.lines + other.lines[shared:])
    return None


def shared_start(one: list[str], other: list[str]) -> int:
    return sum(takewhile(bool, map(eq, one, other)))
