"""What differs between a ship or a character before a battle and after it, in words."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from combat.rules import numbers
from combat.rules.numbers import Statistics
from combat.rules.state import Creature, Ship
from combat.shipyard.pieces import parts

Reading = tuple[str, int, int]  # what, before, after


def of_ship(before: Ship, after: Ship) -> Iterator[str]:
    built, rebuilt = numbers.of_design(before.design), numbers.of_design(after.design)
    for key, (name, _) in parts(before.design).items():
        was, now = before.parts[key], after.parts[key]
        yield from (f"{name} {line}" for line in _of_statistics(built[key], rebuilt[key]))
        yield from _differing(
            [(name, was.hp, now.hp), (f"{name} temporary HP", was.temporary, now.temporary)]
        )
    yield from _differing(
        [
            ("Charges", before.charges, after.charges),
            ("Reserve", before.reserve, after.reserve),
            ("Glyph Fish", before.fish, after.fish),
        ]
    )


def of_character(before: Creature, after: Creature) -> Iterator[str]:
    if before.dead != after.dead:
        yield "Dead" if after.dead else "Alive again"
    changed = _of_statistics(numbers.of_sheet(before.sheet), numbers.of_sheet(after.sheet))
    yield from (line[0].upper() + line[1:] for line in changed)
    slots = enumerate(zip_longest(before.slots, after.slots, fillvalue=0), 1)
    yield from _differing(
        [
            ("HP", before.hp, after.hp),
            ("Temporary HP", before.temporary, after.temporary),
            *((numbers.noun("slots", level), was, now) for level, (was, now) in slots),
            ("Exhaustion", before.exhaustion, after.exhaustion),
        ]
    )


def _of_statistics(before: Statistics, after: Statistics) -> Iterator[str]:
    return _differing((numbers.noun(number), before[number], after[number]) for number in before)


def _differing(readings: Iterable[Reading]) -> Iterator[str]:
    return (f"{what} {was:,} → {now:,}" for what, was, now in readings if was != now)
