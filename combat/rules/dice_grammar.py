"""Reads dice and arithmetic, in the spellings that Roll20, Foundry and Avrae agree on."""

import re

from msgspec.structs import replace

from combat.rules.dice_terms import Bracket, Negative, Number, Operation, Pool, Term
from combat.rules.errors import Refusal, require
from combat.rules.terms import MOST_DICE

MOST_SIDES, MOST_PARTS, MOST_NUMBER, MOST_TOTAL = 1000, 60, 100_000, 10**12
SIGNS = {"+": "+", "-": "−", "−": "−", "–": "−", "*": "×", "×": "×", "/": "÷", "÷": "÷"}
SPELLING = re.IGNORECASE | re.ASCII

DICE = re.compile(r" ?(?:(\d+) ?)?d ?(\d+|%)", SPELLING)
NUMBER = re.compile(r" ?(\d+)", SPELLING)
PLUS = re.compile(r" ?([-+−–])")
TIMES = re.compile(r" ?([*×/÷])")
OPEN, CLOSE = re.compile(r" ?\("), re.compile(r" ?\)")
LABEL = re.compile(r" ?\[([^\[\]]{0,80})\]")
# After a space, "d6" is a second pool with no sign, not Roll20's short "drop".
KEEP = re.compile(r"(?: ?(kh|kl|k|dh|dl|ph|pl)|d(?=\d))(?: ?(\d+)|(?![a-z]))", SPELLING)
REROLL = re.compile(r" ?(ro|rr|r)(?: ?(<=|>=|<|>|=))?(?: ?(\d+)|(?![a-z]))", SPELLING)
LEAST = re.compile(r" ?min? ?(\d+)", SPELLING)


class Grammar:
    """Reads as much of `text` as is a roll. Its spaces must be single ones."""

    def __init__(self, text: str, edge: int = 0) -> None:
        self.rest = text
        self.edge = edge  # 1 or −1 while advantage or disadvantage awaits its d20
        self.dice = self.parts = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.rest):
            self.rest = self.rest[found.end() :]
        return found

    def sum(self) -> Term:
        term = self.product()
        while sign := self.take(PLUS):
            term = Operation(term, SIGNS[sign[1]], self.product())
        return term

    def product(self) -> Term:
        term = self.factor()
        while sign := self.take(TIMES):
            term = Operation(term, SIGNS[sign[1]], right := self.factor())
            divisor = isinstance(right, Number) and right.value
            require(term.sign == "×" or divisor, "Divide only by a plain number above 0.")
            require(_most(term) <= MOST_TOTAL, "That roll could come to too large a number.")
        return term

    def factor(self) -> Term:
        self.parts += 1
        require(self.parts <= MOST_PARTS, f"A roll can have at most {MOST_PARTS} parts.")
        if sign := self.take(PLUS):
            return self.factor() if sign[1] == "+" else Negative(self.factor())
        if self.take(OPEN):
            inner = self.sum()
            require(self.take(CLOSE), "A bracket is opened and not closed.")
            return Bracket(inner, self.label())
        if dice := self.take(DICE):
            return self.pool(_number(dice[1] or "1"), _number(dice[2].replace("%", "100")))
        if number := self.take(NUMBER):
            return Number(_number(number[1]), self.label())
        where = f"at “{self.rest.strip()[:20]}”" if self.rest else "at the end"
        raise Refusal(f"Dice or a number should come {where}, as in 2d6 + 3.")

    def label(self) -> str:
        found = self.take(LABEL)
        return f"[{found[1].strip()}]" if found else ""

    def pool(self, count: int, sides: int) -> Pool:
        require(count, "Roll at least one die.")
        require(1 <= sides <= MOST_SIDES, f"A die has from 1 to {MOST_SIDES:,} sides.")
        pool = Pool(count, sides)
        while changed := self.change(pool):
            pool = changed
        if self.edge and (count, sides, pool.keep) == (1, 20, None):
            pool = replace(pool, count=2, keep=1, lowest=self.edge < 0)
            self.edge = 0
        self.dice += pool.count
        require(self.dice <= MOST_DICE, f"A roll can have at most {MOST_DICE} dice.")
        return replace(pool, label=self.label())

    def change(self, pool: Pool) -> Pool | None:
        if found := self.take(KEEP):
            return _keeping(pool, (found[1] or "dl").lower(), _number(found[2] or "1"))
        if found := self.take(REROLL):
            return _rerolling(pool, found[1].lower(), found[2], _number(found[3] or "1"))
        if found := self.take(LEAST):
            require(not pool.least, "Give min only once.")
            return replace(pool, least=_number(found[1]))
        return None


def _keeping(pool: Pool, word: str, number: int) -> Pool:
    require(pool.keep is None, "Keep or drop only once for each set of dice.")
    keep = number if word[0] == "k" else pool.count - number
    verb = "keep" if word[0] == "k" else "drop"
    require(1 <= keep <= pool.count, f"You can’t {verb} {number} of {pool}.")
    return replace(pool, keep=keep, lowest=word in ("kl", "dh", "ph"))


def _rerolling(pool: Pool, word: str, sign: str | None, face: int) -> Pool:
    if sign in ("<", ">"):
        beyond = face - 1 if sign == "<" else face + 1
        raise Refusal(
            f"Tabletops disagree on whether {sign}{face} includes {face}. "
            f"Write ro{sign}={face} to include it, or ro{sign}={beyond} to leave it out."
        )
    require(
        word == "ro",
        f"Tabletops disagree on how often “{word}” rolls again. "
        f"Write {pool}ro{sign or ''}{face} to roll again once.",
    )
    require(not pool.reroll, "Give ro only once. For 1s and 2s, write ro<=2.")
    require(1 <= face <= pool.sides, f"A d{pool.sides} has no {face} to roll again.")
    return replace(pool, reroll=(1 if sign == "<=" else face, pool.sides if sign == ">=" else face))


def _number(digits: str) -> int:
    require(int(digits) <= MOST_NUMBER, f"A number in a roll can be at most {MOST_NUMBER:,}.")
    return int(digits)


def _most(term: Term) -> int:
    """A bound on how far from zero the term can come out."""
    if isinstance(term, Operation):
        left, right = _most(term.left), _most(term.right)
        return {"×": left * right, "÷": left}.get(term.sign, left + right)
    if isinstance(term, Pool):
        return term.count * max(term.sides, term.least)
    return term.value if isinstance(term, Number) else _most(term.inner)
