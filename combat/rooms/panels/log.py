"""The log's lines, as fragments and as text."""

from collections.abc import Iterator

from combat.rooms.scene import Scene, Viewer
from combat.rooms.screen import macros, personal, swap
from combat.rooms.storage.lines import Line
from combat.rooms.storage.records import Speech
from combat.rules.log import Die, Row, plain
from combat.rules.terms import signed


def add(line: Line) -> str:
    return swap("log", macros("room/log.jinja").line(line), "beforeend")


def strike(line: Line) -> str:
    return swap(f"line-{line.key}", macros("room/log.jinja").line(line))


@personal("undo")
def undo(scene: Scene, viewer: Viewer) -> str:
    button: str = macros("room/log.jinja").undo_latest(viewer.undo)
    return button


def as_text(line: Line) -> Iterator[str]:
    """Whatever people typed is on one line, so that none of it can pass for another entry."""
    if line.speech:
        yield _speech(line.speech)
    for entry in line.entries:
        verdict = f": {entry.verdict}" if entry.verdict else ""
        marks = "[undone] " * line.undone + "[secret] " * entry.is_secret
        yield " ".join(f"{marks}{plain(entry.text)}{verdict}".split())
        yield from ("    " + " ".join(_row(row).split()) for row in entry.rows)


def _speech(speech: Speech) -> str:
    to = f" ({speech.to})" if speech.to else ""
    throw = speech.throw
    rolled = f"rolls {throw.reading}: {_dice(throw.dice)} = {throw.total}" if throw else ""
    return " ".join(f"<{speech.speaker}{to}> {rolled} {speech.text}".split())


def _row(row: Row) -> str:
    parts = (
        "[secret]" * row.secret,
        row.label + (f" ({row.note}):" if row.note else ":"),
        _dice(row.dice) + " (own dice)" * row.typed,
        signed(row.bonus, gap=" ") if row.bonus else "",
        "" if row.total is None else f"= {row.total}",
        plain(row.text),
        *(f"[{words}]" for words in (plain(row.status), plain(row.sources)) if words),
    )
    return " ".join(parts)


def _dice(dice: tuple[Die, ...]) -> str:
    return " ".join(str(die.face) if die.kept else f"({die.face})" for die in dice)
