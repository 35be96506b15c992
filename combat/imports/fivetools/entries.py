"""5etools' nested entries and {@tags}, as the plain text that its pages would show."""

import re
from typing import Any

from combat.imports.shapes import listed
from combat.rules.terms import ABILITY_NAMES

TAG = re.compile(r"\{@(\w{1,30}) ?([^{}]{0,2000})\}")
MOST_NESTING = 6
WORDS = {
    "h": "Hit: ",
    "m": "Miss: ",
    "hom": "Hit or Miss: ",
    "actSaveSuccess": "Success:",
    "actSaveSuccessOrFail": "Failure or Success:",
    "actTrigger": "Trigger:",
    "actResponse": "Response: ",
    "hitYourSpellAttack": "your spell attack modifier",
    "dcYourSpellSave": "your spell save DC",
}
# What follows the first bar in these is an address or a style, not a source and a label.
NAME_ONLY = {"book", "adventure", "filter", "link", "5etools", "footnote", "color", "note", "area"}


def text_of(entry: Any) -> str:
    """One line for each paragraph, list item or table row."""
    if isinstance(entry, list):
        return "\n".join(filter(None, map(text_of, entry)))
    if isinstance(entry, float):
        return f"{entry:g}"
    if not isinstance(entry, dict):
        return "" if entry is None else untagged(str(entry))
    parts = [entry.get(key) for key in ("headerEntries", "entry", "entries", "items", "special")]
    rows = [" | ".join(map(text_of, listed(row))) for row in listed(entry.get("rows"))]
    body = text_of([*parts, *rows])
    name = text_of(entry.get("name") or entry.get("caption"))
    return f"{name.rstrip('.:')}. {body}" if name else body


def untagged(text: str) -> str:
    for _ in range(MOST_NESTING):
        if "{@" not in text:
            break
        text = TAG.sub(_shown, text)
    return text


def _shown(found: re.Match[str]) -> str:
    tag, (name, *rest) = found[1], found[2].strip().split("|")
    if tag in WORDS:
        return WORDS[tag]
    if tag in ("atk", "atkr"):
        ways = " or ".join(word for word in ("Melee", "Ranged") if word[0].lower() in name)
        kind = " Weapon" if "w" in name else " Spell" if "s" in name else ""
        return f"{ways}{kind} Attack{' Roll' if tag == 'atkr' else ''}:"
    if tag in ("hit", "d20"):
        return f"+{name}" if name[:1].isdigit() else name
    if tag in ("damage", "dice", "autodice"):
        return rest[0] if rest and rest[0] else name
    abilities: dict[Any, str] = ABILITY_NAMES
    label = rest[1] if len(rest) > 1 and tag not in NAME_ONLY else ""
    return {
        "dc": f"DC {name}",
        "recharge": f"(Recharge {name}–6)" if name not in ("", "6") else "(Recharge 6)",
        "actSave": f"{abilities.get(name, name)} Saving Throw:",
        "actSaveFail": {"": "", "1": "First ", "2": "Second "}.get(name, "Later ") + "Failure:",
        "actSaveFailBy": f"Failure by {name} or More:",
        "chance": f"{name} percent",
        "quickref": rest[3] if len(rest) > 3 else name,
    }.get(tag, label or name)
