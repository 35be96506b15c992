"""A battle to play commands against, with every die fixed."""

import itertools
import re

import msgspec
import pytest

from combat.rules import engine, log, targets
from combat.rules.actions import parse
from combat.rules.errors import Refusal
from combat.rules.questions import Answer, Sender, Table
from combat.rules.view import seen

GM = Sender(gm=True)


def command(op, actor=None, **inputs):
    """An action as it would arrive from a browser."""
    fields = {"op": op, **({"actor": actor} if actor else {}), **inputs}
    return parse(msgspec.to_builtins(fields))


class FixedDice:
    """Dice written as "2d20: 6 14; d100: 18". Rolling any other die fails the test."""

    def __init__(self, text):
        rolls = re.findall(r"d(\d+):([\d ]+)", text)
        self.left = [(int(sides), int(face)) for sides, faces in rolls for face in faces.split()]

    def __call__(self, sides):
        assert self.left, f"a d{sides} was rolled, with no dice left"
        expected, face = self.left.pop(0)
        assert sides == expected, f"a d{sides} was rolled, not a d{expected}"
        return face


class Game:
    def __init__(self, state, table=None):
        self.state, self.table = state, table or Table()
        self.log, self.pending, self.asked = (), None, []
        self._ids = itertools.count()

    def do(self, op, actor=None, dice="", answers=(), **inputs):
        """Play an action as its actor's player, or else as the GM. Answers are choices or faces."""
        action = command(op, actor, **inputs)
        sender = Sender(seats=frozenset({actor})) if actor and not action.force else GM
        fixed, answers, self.asked = FixedDice(dice), list(answers), []
        outcome = engine.run(self.state, str(next(self._ids)), action, sender, self.table, fixed)
        while outcome.pending:
            question = outcome.pending.question
            self.asked.append(question)
            assert answers, f"asked, with no answer left: {log.plain(question.text)}"
            given = answers.pop(0)
            answer = Answer(choice=given) if isinstance(given, str) else Answer(tuple(given))
            outcome = engine.resume(self.state, outcome.pending, answer, self.table, fixed)
        assert not fixed.left, f"dice were left over: {fixed.left}"
        assert not answers, f"answers were left over: {answers}"
        self.state, self.log = outcome.state, outcome.log
        return self

    def refused(self, reason, op, actor=None, **inputs):
        with pytest.raises(Refusal, match=reason):
            self.do(op, actor, **inputs)
        return self

    def preview(self, op, actor, **inputs):
        action = command(op, actor, **inputs)
        return action.preview(self.view(self[actor].side))

    def __getitem__(self, key):
        return self.state.piece(key)

    def hp(self, target):
        return targets.find(self.state, target).hp

    def feet(self, a, b):
        return targets.distance(self.state, *(targets.find(self.state, key) for key in (a, b)))

    def effects(self, key):
        return {effect.charm.name for effect in self[key].effects}

    def end_effect(self, key, name):
        """End the oldest effect of a name."""
        effect = next(effect for effect in self[key].effects if effect.charm.name == name)
        return self.do("end-effect", target=key, effect=effect.id)

    def view(self, side):
        return seen(self.state, frozenset({side}))

    def totals(self, label):
        """The total of each row with this label in the last command's log."""
        return [row.total for entry in self.log for row in entry.rows if row.label == label]

    @property
    def verdict(self):
        return [entry.verdict for entry in self.log if entry.verdict][-1]
