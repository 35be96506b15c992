"""One command being played: the state as it changes, the dice, the questions and the log."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from combat.rules import effects
from combat.rules.questions import (
    NO,
    YES,
    Answer,
    Question,
    Seat,
    Sender,
    Table,
    Unanswered,
    check_faces,
)
from combat.rules.scribe import Mute, Phrase, Scribe
from combat.rules.state import Battle, Creature, Effect, Piece, Ship

Dice = Callable[[int], int]  # rolls one die with that many sides


class Play:
    """Pieces are frozen, so fetch one again by its id after anything that may have changed it."""

    def __init__(
        self,
        state: Battle,
        command_id: str,
        sender: Sender,
        table: Table,
        dice: Dice,
        answers: Iterable[Answer] = (),
    ) -> None:
        self.state, self.command_id, self.sender, self.table = state, command_id, sender, table
        self.log = Scribe(state, table.seats) if table.keeps_log else Mute(state)
        self.answers: list[Answer] = []
        self.asked: list[tuple[str, tuple[int, ...]]] = []  # for each answer: of whom, and the dice
        self.typed_ahead: dict[str, tuple[int, ...]] = {}  # for that creature's first roll
        self._dice, self._replay, self._ids = dice, iter(answers), Counter[str]()

    def put(self, *pieces: Piece) -> None:
        self.state = self.state.having(*pieces)

    def ship(self, ship: Ship | str) -> Ship:
        return self.state.ship(ship if isinstance(ship, str) else ship.id)

    def creature(self, creature: Creature | str) -> Creature:
        return self.state.creature(creature if isinstance(creature, str) else creature.id)

    def add_effect(self, bearer: Piece, effect: Effect) -> None:
        effect = replace(effect, id=self.new_id(f"effect on {bearer.id}"))
        self.put(effects.with_effect(self.state.piece(bearer.id), effect))

    def end_effects(self, bearer: Piece, ends: Callable[[Effect], bool]) -> None:
        self.put(effects.without(self.state.piece(bearer.id), ends))

    def new_id(self, series: str = "piece") -> str:
        """An id that says nothing of how many hidden things came before it."""
        self._ids[series] += 1
        return self._digest(f"{series} {self._ids[series]}")

    def seat(self, creature: Creature) -> Seat:
        return self.table.seats.get(creature.id, self.table.gm)

    def roll(self, dice: tuple[int, ...], by: Creature | None = None, purpose: str = "") -> Answer:
        """Roll dice with these sides, or ask for their faces if `by` rolls physical dice."""
        if not dice:
            return Answer()
        ahead = self.typed_ahead.pop(by.id, ()) if by else ()
        self.asked.append((by.id if by else "", dice))
        if earlier := self._earlier(dice, {}):
            if earlier.faces:
                return self._keep(earlier)
        elif ahead:
            check_faces(dice, ahead)
            return self._keep(Answer(ahead, typed=True))
        elif by and self.seat(by).own_dice and not self._is_automatic(by):
            raise Unanswered(
                Question(self._question_id(), by.id, self.log.text(purpose), dice=dice)
            )
        return self._keep(Answer(tuple(map(self._dice, dice))))

    def choose(self, who: Creature, rule: str, choices: dict[str, str], *words: Phrase) -> str:
        """Ask whoever runs a creature to choose. If nobody is to be asked, take the first."""
        asked = who.id in self.table.seats or self.sender.gm or self.table.gm.reactions == "ask"
        return self._decide(who, rule, choices, words, asked and len(choices) > 1)

    def consents(self, who: Creature, rule: str, choices: dict[str, str], *words: Phrase) -> bool:
        """Ask another player's leave, with a YES and a NO. The GM's creatures are willing."""
        asked = who.id in self.table.seats and who.id not in self.sender.seats
        return self._decide(who, rule, choices, words, asked) == YES

    def reacts(self, who: Creature, rule: str, label: str, *words: Phrase) -> bool:
        """Offer a reaction, as that player's ask, always or never has it."""
        wish = self.seat(who).reactions
        choices = {NO: "No"} if wish == "never" else {YES: label, NO: "No"}
        return self._decide(who, rule, choices, words, wish == "ask") == YES

    @property
    def rolled(self) -> bool:
        return any(answer.faces for answer in self.answers)

    def _decide(
        self, who: Creature, rule: str, choices: dict[str, str], words: Iterable[Phrase], ask: bool
    ) -> str:
        """Kept even if nobody is asked, so that a replay stays in step when seats have changed."""
        self.asked.append((who.id, ()))
        earlier = self._earlier((), choices)
        if not earlier and ask and not self._is_automatic(who):
            text = self.log.text(*words)
            raise Unanswered(Question(self._question_id(), who.id, text, rule, choices=choices))
        given = earlier.choice if earlier else ""
        return self._keep(Answer(choice=given or next(iter(choices)))).choice

    def _earlier(self, dice: tuple[int, ...], choices: dict[str, str]) -> Answer | None:
        """The next answer to replay. Once one doesn't fit, as after a rule changes, none does."""
        earlier = next(self._replay, None)
        if earlier and not earlier.fits(dice, choices):
            self._replay, earlier = iter(()), None
        return earlier

    def _is_automatic(self, creature: Creature) -> bool:
        if creature.id in self.table.seats:
            return False
        on_autopilot = self.sender.automatic and creature.id in self.sender.seats
        return on_autopilot or self.state.sides[creature.side].automatic

    def _keep(self, answer: Answer) -> Answer:
        self.answers.append(answer)
        return answer

    def _question_id(self) -> str:
        return self._digest(f"question {len(self.answers)}")

    def _digest(self, text: str) -> str:
        return (
            "n" + hashlib.blake2s(f"{self.command_id} {text}".encode(), digest_size=5).hexdigest()
        )
