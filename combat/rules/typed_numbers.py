"""What a GM types over a number: "12" replaces it, "+5" adds to it and "-5" takes from it."""

import re
import unicodedata

from combat.rules.errors import Refusal

TYPED = re.compile(r"(?P<sign>[-+−–]?) ?(?P<digits>[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\.0*)?")
HOW = "Type a whole number such as 12, or +5 or -5 to add or take away."


def typed_over(now: int, typed: int | str) -> int:
    if isinstance(typed, int):
        return typed
    text = unicodedata.normalize("NFKC", typed).strip()
    if not (found := TYPED.fullmatch(text)):
        raise Refusal(f"“{text[:20]}” isn’t a whole number. {HOW}" if text else HOW)
    number = int(found["digits"].replace(",", ""))
    if not found["sign"]:
        return number
    return now + number if found["sign"] == "+" else now - number
