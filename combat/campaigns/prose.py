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

    @property
    def place(self) -> tuple[int, int]:
        return self.start, self.end


class Merged(NamedTuple):
    text: str
    overruled: list[Edit]  # those of theirs that the text leaves out


def merge(original: str, theirs: str, mine: str) -> Merged:
    """Both people's edits, and mine where they clash. Lines added at one place are all kept."""
    lines = split(original)
    my_edits = edits(lines, split(mine))
    kept = {edit.place: edit for edit in my_edits}
    overruled = []
    for edit in edits(lines, split(theirs)):
        if edit.place in kept and (both := combined(edit, kept[edit.place])):
            kept[edit.place] = both
        elif any(edit.start < other.end and other.start < edit.end for other in my_edits):
            overruled.append(edit)
        else:
            kept[edit.place] = edit
    merged, done = [], 0
    for edit in sorted(kept.values()):
        merged += lines[done : edit.start] + edit.lines
        done = edit.end
    return Merged("\n".join(merged + lines[done:]), overruled)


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
    shared = shared_start(one.lines, other.lines)
    only_added = one.start == one.end
    one_goes_on = 0 < shared == min(len(one.lines), len(other.lines))
    if only_added or one_goes_on or one == other:
        return one._replace(lines=one.lines + other.lines[shared:])
    return None


def shared_start(one: list[str], other: list[str]) -> int:
    return sum(takewhile(bool, map(eq, one, other)))
