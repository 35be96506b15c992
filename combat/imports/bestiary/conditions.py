"""The conditions that an action's text gives: on whom, for how long, and how they are escaped.

As in `phrases`, the text is `plain` and each pattern takes linear time.
"""

import re
from typing import cast

from msgspec.structs import replace

from combat.imports.bestiary.phrases import NUMBER
from combat.imports.shapes import as_name
from combat.rules.modifiers import Charm, Ending
from combat.rules.terms import CONDITIONS, SIZES, Condition, Size

NAMES = "|".join(CONDITIONS)
CONDITION = re.compile(
    r"\b(?:be|becomes?|is|are|falls?|(?:has|have) the|and|knocked) (?:also |magically )?"
    rf"({NAMES})\b"
)
PROVISO = re.compile(r"\b(?:if|unless|while|until|isn't|is not|instead)\b")
LASTS = re.compile(rf"\bfor {NUMBER} (round|minute|hour)|\buntil [^.]{{0,60}}\bturn")
ROUNDS = {"round": 1, "minute": 10, "hour": 600}
NEXT_TURN = re.compile(r"until the (start|end) of ([^.]{1,40}?) next turn")
TARGETS_OWN = re.compile(r"its|their|his|her|(?:the|that) (?:target|creature)'s")
IF_CREATURE = re.compile(
    r"\bif (?:the target|it) is (?:a creature|"
    rf"(?:an? )?({'|'.join(SIZES)}) or smaller(?: creature)?)(?:, |(?= and )|\.?$)"
)
OF_THE_TARGET = re.compile(r"(?:the target|the creature|it) (?:is|has the) ")
ESCAPE_DC = re.compile(r"\bescape dc ?(\d\d?)\b(?! ?(?:\+|plus))")
WHILE_HELD = re.compile(
    r"(?:until (?:this|the) grapple ends|while (?:it is )?grappled(?: in this way)?), "
    r"(?:the target|the creature|it) (?:is|has the) "
    rf"((?:(?:{NAMES})(?:, and |, | and )?){{1,4}})"
    rf"|\b({NAMES})(?: condition)? until (?:this|the) grapple ends"
)


def charm_in(clause: str, name: str, text: str) -> Charm | None:
    """What one clause of an action's `text` gives."""
    # Whatever follows a proviso's word is conditional, or a later stage.
    conditions = CONDITION.findall(PROVISO.split(clause, maxsplit=1)[0])
    if not conditions:
        return None
    charm = Charm(as_name(name))
    if "grappled" in conditions:
        for found in WHILE_HELD.finditer(text):
            conditions += re.findall(NAMES, found[1] or found[2])
        escape = ESCAPE_DC.search(text)
        charm = replace(charm, escape_dc=int(escape[1]) if escape else 0)
    if set(conditions) != {"prone"} and (lasts := LASTS.search(clause)):
        rounds = int(lasts[1]) * ROUNDS[lasts[2]] if lasts[1] else 1
        charm = replace(charm, rounds=rounds, ends=_ending(lasts[0]))
    return replace(charm, conditions=cast(tuple[Condition, ...], (*dict.fromkeys(conditions),)))


def charm_on_hit(hit: str, name: str) -> Charm | None:
    """What a hit gives with no save: beside its damage, or in the sentence after that."""
    for number, sentence in enumerate(hit.split(". ")[:2]):
        sized = IF_CREATURE.search(sentence)
        if sized and not sized.start():
            sentence = sentence[sized.end() :]
        if number and not OF_THE_TARGET.match(sentence):
            break
        if charm := charm_in(sentence, name, hit):
            return replace(charm, largest=cast(Size | None, sized and sized[1]))
    return None


def _ending(words: str) -> Ending:
    if not (found := NEXT_TURN.search(words)):
        return "user start"
    return cast(Ending, f"{'target' if TARGETS_OWN.fullmatch(found[2]) else 'user'} {found[1]}")
