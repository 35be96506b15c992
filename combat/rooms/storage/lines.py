"""The log as people read it: steps' entries and chat, in the order that they happened."""

import heapq
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from django.db.models import Q, QuerySet

from combat import stored
from combat.rooms.models import Remark, Step
from combat.rooms.roster import Person
from combat.rooms.storage.journal import REACH
from combat.rooms.storage.records import Speech
from combat.rules.log import Audience, Entry, told

PAGE = 50
Place = tuple[int, int]  # a version; then 0 for its step, or the number of a remark after it


class Line(NamedTuple):
    """The entries of one step, or one remark."""

    place: Place
    key: str  # its command's id, which unlike its place says nothing of hidden steps
    entries: tuple[Entry, ...] = ()
    speech: Speech | None = None
    undone: bool = False
    undoable: bool = False


class Reader(NamedTuple):
    audience: Audience
    people: tuple[Person, ...]  # with a GM who looks through a player's eyes, both must hear

    def hears(self, speech: Speech) -> bool:
        return speech.hearers is None or all(
            person.id in speech.hearers or (person.gm and speech.for_gms) for person in self.people
        )

    def reads(self, line: Line) -> Line | None:
        if line.speech:
            return line if self.hears(line.speech) else None
        return told_line(line, self.audience)


def told_line(line: Line, audience: Audience) -> Line | None:
    if audience is None:
        return line
    entries = tuple(filter(None, (told(entry, audience) for entry in line.entries)))
    return line._replace(entries=entries, undoable=False) if entries else None


def latest(battle_id: int, reader: Reader, before: Place | None = None) -> list[Line]:
    """A page of lines, oldest first."""
    steps, remarks = _steps(battle_id), Remark.objects.filter(battle=battle_id)
    if before:
        version, number = before
        steps = steps.filter(version__lt=version + bool(number))
        remarks = remarks.filter(Q(pk__lt=number) if number else Q(after__lt=version))
    lines = heapq.merge(_told(steps.reverse()), _said(remarks.reverse()), reverse=True)
    return list(islice(filter(None, map(reader.reads, lines)), PAGE))[::-1]


def since(battle_id: int, versions: tuple[int, int], remark: int = 0) -> Iterator[Line]:
    """The lines of a range of steps, and the remarks after one."""
    steps = _steps(battle_id).filter(version__range=versions)
    remarks = Remark.objects.filter(battle=battle_id, pk__gt=remark)
    return heapq.merge(_told(steps), _said(remarks))


def struck(battle_id: int, version: int) -> list[Line]:
    """The lines up to a version that have been undone since."""
    recent = _steps(battle_id).filter(version__range=(version - REACH, version))
    return list(_told(recent.filter(undone_by__gt=version)))


def marks(lines: Iterable[Line]) -> dict[str, bool]:
    """Enough of some lines to tell whether a page has them."""
    return {line.key: line.undone for line in lines}


def find(battle_id: int, key: str) -> Iterable[Line]:
    yield from _told(_steps(battle_id).filter(command_id=key))
    yield from _said(Remark.objects.filter(battle=battle_id, key=key))


def _steps(battle_id: int) -> QuerySet[Step]:
    return Step.objects.filter(battle=battle_id).exclude(log=[])


def _told(steps: QuerySet[Step]) -> Iterator[Line]:
    rows = steps.values_list("version", "command_id", "log", "undone_by", "group")
    for version, key, log, undone, group in rows.iterator(PAGE):
        entries = stored.load(log, stored.Log)
        yield Line((version, 0), key, entries, None, bool(undone), bool(group) and not undone)


def _said(remarks: QuerySet[Remark]) -> Iterator[Line]:
    for after, number, key, speech in remarks.values_list("after", "pk", "key", "speech").iterator(
        PAGE
    ):
        yield Line((after, number), key, speech=speech)
