"""The parts of a typed roll, each of which can write itself out and roll itself."""

from collections.abc import Callable
from fractions import Fraction
from operator import add, mul, sub, truediv

from combat.rules.terms import Record

Roller = Callable[[int], int]  # from a die's sides to the face that it shows
OPERATIONS: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": add,
    "−": sub,
    "×": mul,
    "÷": truediv,
}


class Die(Record, frozen=True):
    sides: int
    face: int
    kept: bool = True  # not when it was dropped or rolled again
    raised_to: int = 0  # what `min` made of a low face

    @property
    def value(self) -> int:
        return self.raised_to or self.face


class Number(Record, frozen=True):
    value: int
    label: str = ""

    def __str__(self) -> str:
        return f"{self.value}{self.label}"

    def total(self, die: Roller, rolled: list[Die]) -> Fraction:
        return Fraction(self.value)


class Pool(Record, frozen=True):
    """Dice of one kind. They are rolled again, then raised, then kept or dropped."""

    count: int
    sides: int
    reroll: tuple[int, int] | None = None  # the lowest and highest face that is rolled once more
    least: int = 0
    keep: int | None = None
    lowest: bool = False
    label: str = ""

    def __str__(self) -> str:
        text = f"{self.count}d{self.sides}"
        if self.reroll:
            low, high = self.reroll
            text += f"ro{low}" if low == high else f"ro<={high}" if low == 1 else f"ro>={low}"
        if self.least:
            text += f"min{self.least}"
        if self.keep is not None:
            text += f"k{'l' if self.lowest else 'h'}{self.keep}"
        return text + self.label

    def total(self, die: Roller, rolled: list[Die]) -> Fraction:
        first = [die(self.sides) for _ in range(self.count)]
        low, high = self.reroll or (0, 0)
        faces = [die(self.sides) if low <= face <= high else face for face in first]
        best_first = sorted(range(self.count), key=faces.__getitem__, reverse=not self.lowest)
        kept = set(best_first[: self.keep])
        for index, face in enumerate(faces):
            if low <= first[index] <= high:
                rolled.append(Die(self.sides, first[index], kept=False))
            rolled.append(Die(self.sides, face, index in kept, self.least * (face < self.least)))
        return Fraction(sum(max(faces[index], self.least) for index in kept))


class Bracket(Record, frozen=True):
    inner: "Term"
    label: str = ""

    def __str__(self) -> str:
        return f"({self.inner}){self.label}"

    def total(self, die: Roller, rolled: list[Die]) -> Fraction:
        return self.inner.total(die, rolled)


class Negative(Record, frozen=True):
    inner: "Term"

    def __str__(self) -> str:
        return f"−{self.inner}"

    def total(self, die: Roller, rolled: list[Die]) -> Fraction:
        return -self.inner.total(die, rolled)


class Operation(Record, frozen=True):
    left: "Term"
    sign: str
    right: "Term"

    def __str__(self) -> str:
        return f"{self.left} {self.sign} {self.right}"

    def total(self, die: Roller, rolled: list[Die]) -> Fraction:
        return OPERATIONS[self.sign](self.left.total(die, rolled), self.right.total(die, rolled))


Term = Number | Pool | Bracket | Negative | Operation
