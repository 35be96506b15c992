"""Version 2 of effects, on a sheet and at work in a battle."""

import hashlib
import re
from typing import Any

Plain = dict[str, Any]

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
# With what each takes. A character's spells kept no text to tell them by.
LONG_MELEE_SPELLS = {"thorn whip": "action", "spiritual weapon": "bonus action"}
ESCAPE_DC = re.compile(r"\bescape dc ?(\d\d?)\b(?! ?(?:\+|plus))")
RESTRAINS = re.compile(
    r"(?:until (?:this|the) grapple ends|while grappled), "
    r"(?:the target|the creature|it) (?:is|has the) restrained"
    r"|restrained(?: condition)? until (?:this|the) grapple ends"
)
NEXT_TURN = re.compile(r"until the (start|end) of ([^.]{1,40}?) next turn")
TARGETS_OWN = re.compile(r"its|their|his|her|(?:the|that) (?:target|creature)'s")


def sheet(old: Plain) -> Plain:
    for power in old.get("powers", ()):
        text = " ".join(power.get("text", "").lower().replace("’", "'").split())
        if charm := power.get("charm"):
            _charm(charm, text)
        melee = "melee spell attack" in text and "ranged" not in text
        melee = melee or (power["name"].lower() in LONG_MELEE_SPELLS and "to_hit" in power)
        if melee and not (power.get("reach") or power.get("area")):
            power["reach"] = power.pop("range", 0)
            power.pop("long_range", None)
            if takes := LONG_MELEE_SPELLS.get(power["name"].lower()):
                power.setdefault("takes", takes)  # as an attack, its reach would be its user's
    if bonus := _on_all_saves(old):
        old["all_saves"] = bonus
    return old


def _charm(charm: Plain, text: str) -> None:
    """Add what its power's own text says, and version 1 had no field for."""
    conditions = charm.get("conditions", [])
    if "grappled" in conditions:
        if escape := ESCAPE_DC.search(text):
            charm["escape_dc"] = int(escape[1])
        if RESTRAINS.search(text) and "restrained" not in conditions:
            charm["conditions"] = [*conditions, "restrained"]
    if charm.get("rounds") == 1 and conditions:
        named = max(0, text.find(conditions[0]))
        if found := NEXT_TURN.search(text, named):
            charm["ends"] = f"{'target' if TARGETS_OWN.fullmatch(found[2]) else 'user'} {found[1]}"


def _on_all_saves(old: Plain) -> int:
    """Version 1 kept such a bonus as six stated totals, each that much over its usual figure."""
    stated = dict(old.get("stated", ()))
    if not stated.keys() >= set(ABILITIES):
        return 0
    trained, scores = old.get("saves", ()), old.get("scores", [10] * 6)
    over = (
        stated[ability] - (score - 10) // 2 - old.get("proficiency", 2) * (ability in trained)
        for ability, score in zip(ABILITIES, scores, strict=True)
    )
    return max(0, min(10_000, *over))


def battle(state: Plain) -> Plain:
    for pieces in ("ships", "departed_ships", "creatures", "departed_creatures"):
        for piece in state.get(pieces, {}).values():
            for effect in piece.get("effects", ()):
                effect["id"] = _id(piece, effect)
                if effect.get("rule") == "target-lock":  # it now serves a shot at anything
                    effect.pop("against", None)
    return state


def _id(bearer: Plain, effect: Plain) -> str:
    """These made an effect unique in version 1, so it has one id in all of a battle's steps."""
    key = bearer["id"], effect["charm"]["name"], effect.get("station"), effect.get("against")
    return "e" + hashlib.blake2s(repr(key).encode(), digest_size=5).hexdigest()
