"""Writes the log as a command is played, marking each word with who may read it."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from combat.rules.log import GM_ONLY, Entry, Row, Sides, Text, Variants, Word
from combat.rules.names import has_namesake, shown_name
from combat.rules.sight import Sight, sight
from combat.rules.state import Battle, Creature, Piece, Ship
from combat.rules.targets import Target

Subject = Piece | Target
Phrase = str | Word | Subject


class Scribe:
    def __init__(self, state: Battle, seats: Collection[str] = ()) -> None:
        """`seats` are the creatures that players run. With none, the first side is watched."""
        self.entries: list[Entry] = []
        self.mentions: list[tuple[str, Sides | None]] = []  # a piece's id, and who reads of it
        self._state, self._seats = state, seats
        self._senses: list[Sight] = []

    def look(self, state: Battle) -> None:
        """Judge who sees what by this state from here on, as after a move or a reveal."""
        self._state, self._senses = state, []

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
        secret = self._is_secret(sides)
        self.entries.append(Entry(self.text(*phrases), rule, sides=sides, secret=secret, **more))
        self._mention(phrases, sides)

    def row(self, label: str, *phrases: Phrase, about: Subject | None = None, **more: Any) -> None:
        """Add a row to the latest entry. If it is `about` something, only its watchers read it."""
        if about is not None:
            more["sides"] = self.watching(about)
            if label.startswith(f"{about.name}’s "):
                label, more["labels"] = self._naming(about, label.removeprefix(about.name))
        row = Row(label, self.text(*phrases), secret=self._is_secret(more.get("sides")), **more)
        self.entries[-1] = replace(self.entries[-1], rows=(*self.entries[-1].rows, row))
        self._mention((*phrases, about), more.get("sides"))

    def verdict(self, verdict: str, success: bool) -> None:
        self.entries[-1] = replace(self.entries[-1], verdict=verdict, success=success)

    def text(self, *phrases: Phrase) -> Text:
        return tuple(map(self._word, phrases))

    def watching(self, *subjects: Subject) -> Sides:
        return GM_ONLY.union(*map(self._watchers, subjects))

    def number(self, subject: Subject, what: str, text: str, otherwise: str = "") -> Word:
        """Words that give away a subject's AC, speed or HP, or any other of its numbers."""
        piece = subject.piece if isinstance(subject, Target) else subject
        knowing = self._sides(lambda sense: sense.knows(piece, what))
        return Word(text, False, knowing & self.watching(subject), otherwise)

    def if_seen(self, subject: Subject, text: str, otherwise: str = "") -> Word:
        return Word(text, False, self.watching(subject), otherwise)

    def _watchers(self, subject: Subject) -> Sides:
        if isinstance(subject, Target):
            return self._sides(lambda sense: sense.sees_target(subject))
        return self._sides(lambda sense: sense.sees(subject))

    def _sides(self, test: Callable[[Sight], bool]) -> Sides:
        if not self._senses:
            self._senses = [sight(self._state, side) for side in self._state.sides]
        return frozenset([sense.side for sense in self._senses if test(sense)])

    def _mention(self, phrases: Iterable[Phrase | None], sides: Sides | None) -> None:
        if (outer := self.entries[-1].sides) is not None:
            sides = outer if sides is None else sides & outer
        for phrase in phrases:
            if isinstance(phrase, Ship | Creature | Target):
                piece = phrase.piece if isinstance(phrase, Target) else phrase
                self.mentions.append((piece.id, sides))

    def _is_secret(self, sides: Sides | None) -> bool:
        creatures = self._state.creatures
        players = [creatures[key].side for key in self._seats if key in creatures]
        return sides is not None and sides.isdisjoint(players or [*self._state.sides][:1])

    def _naming(self, subject: Subject, rest: str = "") -> tuple[str, Variants]:
        """Its name for the GM, and for the sides, which may see fewer of its namesakes."""
        state, piece = self._state, subject.piece if isinstance(subject, Target) else subject
        if not has_namesake(state, piece):
            return subject.name + rest, ()
        names = {side: shown_name(state, subject, side) for side in state.sides}
        variants = [
            (frozenset(side for side in names if names[side] == name), name + rest)
            for name in dict.fromkeys(names.values())
        ]
        disagreeing = frozenset(names), subject.name + rest
        return shown_name(state, subject) + rest, (*variants, disagreeing)

    def _word(self, phrase: Phrase) -> Word:
        if isinstance(phrase, str):
            return Word(phrase)
        if isinstance(phrase, Word):
            return phrase
        piece = phrase.piece if isinstance(phrase, Target) else phrase
        stranger = "Something unseen"
        if isinstance(piece, Creature) and not piece.hidden and piece.post:
            stranger = f"The {piece.post.capitalize()}"
        name, variants = self._naming(phrase)
        return Word(name, True, self.watching(phrase), stranger, variants)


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

    def _naming(self, subject: Subject, rest: str = "") -> tuple[str, Variants]:
        return subject.name + rest, ()
