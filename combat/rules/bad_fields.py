"""Says in a plain sentence why a value doesn't fit its record."""

import re

NAMES = {
    "ac": "AC",
    "dc": "The DC",
    "hp": "HP",
    "faces": "Each die",
    "value": "The value",
    "x": "The position",
    "y": "The position",
}
# From msgspec's words to ours. The first that matches is used.
FAULTS = (
    (r"Expected `(?:int|float)` >= (\S+)", r"must be at least \1"),
    (r"Expected `(?:int|float)` <= (\S+)", r"can be at most \1"),
    (r"Expected `str` of length <= (\d+)", r"can be at most \1 characters long"),
    (r"Expected `\w+` of length <= (\d+)", r"can hold at most \1"),
    (r"Expected `\w+` of length >= \d+", "can’t be empty"),
    (r"Expected `int\b.*", "must be a whole number"),
    (r"Expected `float\b.*", "must be a number"),
    (r"Expected `bool\b.*", "must be yes or no"),
    (r"Invalid (?:enum )?value (.*)", r"can’t be \1"),
)


def explain(error: Exception) -> str:
    """From msgspec's "Expected `int` >= 0 - at `$.hp`" to "HP must be at least 0."."""
    fault, _, path = str(error).partition(" - at `")
    if missing := re.fullmatch(r"Object missing required field `(.*)`", fault):
        return f"{name_of(missing[1])} is missing."
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", fault, re.DOTALL):
        return f"There is no field called “{unknown[1][:40]}”."
    fields = re.findall(r"\.(\w+)", path)
    name = name_of(fields[-1] if fields else "")
    for pattern, plain in FAULTS:
        if found := re.fullmatch(pattern, fault):
            words = re.sub(r"(?<= )-?\d+\b", lambda n: f"{int(n[0]):,}", found.expand(plain)[:80])
            return f"{name} {words}."
    return f"{name} can’t be read."


def name_of(field: str) -> str:
    """A field's name, to start a sentence."""
    return NAMES.get(field) or field[:40].replace("_", " ").capitalize() or "That"
