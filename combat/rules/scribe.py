"""Writes the log as a command is played, marking each word with who may read it."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from combat.rules.log import GM_ONLY, Entry, Row, Sides, Text, Word
from combat.rules.sight import Sight, sight
from combat.rules.state import Battle, Creature, Piece, Ship
from combat.rules.targets import Target

Subject = Piece | Target
Phrase = str | Word | Subject


class Scribe:
    def __init__(self, state: Battle) -> None:
        self.entries: list[Entry] = []
        self._state = state

    def look(self, state: Battle) -> None:
        """Judge who sees what by this state from here on, as after a move or a reveal."""
        self._state = state

    def begin(
        self,
        rule: str,
        *phrases: Phrase,
        about: Sequence[Subject] | Sides | None = None,
        **more: Any,
    ) -> None:
        """Start an entry, for the sides that see any of its subjects: by default, all named."""
        if about is None:
            about = [p for p in phrases if isinstance(p, Ship | Creature | Target)] or None
        sides = self.watching(*about) if isinstance(about, Sequence) else about
        self.entries.append(Entry(self.text(*phrases), rule, sides=sides, **more))

    def row(self, label: str, *phrases: Phrase, about: Subject | None = None, **more: Any) -> None:
        """Add a row to the latest entry. If it is `about` something, only its watchers read it."""
        if about is not None:
            more["sides"] = self.watching(about)
        row = Row(label, self.text(*phrases), **more)
        self.entries[-1] = replace(self.entries[-1], rows=(*self.entries[-1].rows, row))

    def verdict(self, verdict: str, success: bool) -> None:
        self.entries[-1] = replace(self.entries[-1], verdict=verdict, success=success)

    def text(self, *phrases: Phrase) -> Text:
        return tuple(map(self._word, phrases))

    def watching(self, *subjects: Subject) -> Sides:
        return self._sides(
            lambda sense: any(
                sense.sees_target(s) if isinstance(s, Target) else sense.sees(s) for s in subjects
            )
        )

    def number(self, subject: Subject, what: str, text: str, otherwise: str = "") -> Word:
        """Words that give away a subject's AC, speed or HP, or any other of its numbers."""
        piece = subject.piece if isinstance(subject, Target) else subject
        knowing = self._sides(lambda sense: sense.knows(piece, what))
        return Word(text, False, knowing & self.watching(subject), otherwise)

    def if_seen(self, subject: Subject, text: str, otherwise: str = "") -> Word:
        return Word(text, False, self.watching(subject), otherwise)

    def _sides(self, test: Callable[[Sight], bool]) -> Sides:
        return frozenset(side for side in self._state.sides if test(sight(self._state, side)))

    def _word(self, phrase: Phrase) -> Word:
        if isinstance(phrase, str):
            return Word(phrase)
        if isinstance(phrase, Word):
            return phrase
        piece = phrase.piece if isinstance(phrase, Target) else phrase
        stranger = "Something unseen"
        if isinstance(piece, Creature) and not piece.hidden and piece.post:
            stranger = f"The {piece.post.capitalize()}"
        return Word(phrase.name, True, self.watching(phrase), stranger)


class Mute(Scribe):
    """Writes nothing, and so never has to work out who sees what."""

    def begin(self, rule: str, *phrases: Phrase, **more: Any) -> None:
        pass

    def row(self, label: str, *phrases: Phrase, **more: Any) -> None:
        pass

    def verdict(self, verdict: str, success: bool) -> None:
        pass

    def _sides(self, test: Callable[[Sight], bool]) -> Sides:
        return GM_ONLY
