"""Distances as people type them, and distances and times as they read best."""

import math
import re
import unicodedata
from fractions import Fraction

from combat.rules.errors import Refusal, require
from combat.rules.voyage import MILES_A_DAY

MOST_MILES = 10**15
LEAST_BARE = 100_000  # below this, a number with no unit probably means millions
SCALES = {
    **dict.fromkeys(("k", "thousand"), 10**3),
    **dict.fromkeys(("m", "mm", "mn", "mil", "mill", "million", "millions"), 10**6),
    **dict.fromkeys(("b", "bn", "bil", "billion", "billions"), 10**9),
    **dict.fromkeys(("trillion", "trillions"), 10**12),
}
UNITS: dict[str, Fraction | int] = {
    **dict.fromkeys(("mi", "mile", "miles"), 1),
    **dict.fromkeys(("km", "kilometres", "kilometers"), Fraction(1_000_000, 1_609_344)),
    "au": 92_955_807,
}
TIMES: dict[str, Fraction | int] = {
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), Fraction(MILES_A_DAY, 24)),
    **dict.fromkeys(("d", "day", "days"), MILES_A_DAY),
    **dict.fromkeys(("week", "weeks"), 7 * MILES_A_DAY),
}
DISTANCE = re.compile(
    rf"(?P<number>[0-9.,'’_ ]*[0-9](?:e\+?[0-9]{{1,2}})?)"
    rf" ?(?P<scale>{'|'.join(SCALES)})?\.? ?(?P<unit>{'|'.join(UNITS | TIMES)})?\.?"
)
THOUSANDS = re.compile(
    r"[1-9][0-9]{0,2}(?P<gap>[,'’_ ]|\.(?=[0-9]{3}\.))[0-9]{3}(?:(?P=gap)[0-9]{3})*(?![0-9])"
)
HOW = "Give a distance such as 250 million miles, 1.5 billion or 3 days."


def read_miles(text: str) -> int:
    words = " ".join(unicodedata.normalize("NFKC", text[:200]).casefold().split())
    if not (found := DISTANCE.fullmatch(words)):
        raise Refusal(HOW)
    number, scale, unit = _number(found["number"]), found["scale"], found["unit"]
    require(number, "Give a distance of a mile or more.")
    require(not (scale and unit in TIMES), HOW)
    typed = found["number"]
    require(
        scale or unit or number >= LEAST_BARE,
        f"Is that {typed} miles, or {typed} million? Type the word too.",
    )
    miles = math.ceil(number * SCALES.get(scale, 1) * (UNITS | TIMES).get(unit, 1))
    require(miles <= MOST_MILES, f"A leg is {miles_text(MOST_MILES)} at most.")
    return miles


def _number(text: str) -> Fraction:
    """A comma that doesn't set off thousands is a decimal point."""
    if grouped := THOUSANDS.match(text):
        text = grouped[0].replace(grouped["gap"], "") + text[grouped.end() :]
    try:
        return Fraction(text.replace(",", "."))
    except ValueError:
        raise Refusal(HOW) from None


def miles_text(miles: int) -> str:
    """Short where that is exact."""
    for word in ("trillion", "billion", "million"):
        if miles >= SCALES[word] and not miles % (SCALES[word] // 100):
            return f"{miles / SCALES[word]:,g} {word} miles"
    return counted(miles, "mile")


def time_text(days: Fraction) -> str:
    whole, hours = divmod(math.ceil(days * 24), 24)
    return " and ".join(counted(n, unit) for n, unit in ((whole, "day"), (hours, "hour")) if n)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
