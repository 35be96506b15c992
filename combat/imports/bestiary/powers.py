"""Turns the text of one action into a power that rolls, in the wording of 2014 or of 2024."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from combat.imports.bestiary import phrases
from combat.imports.bestiary.conditions import CONDITION, charm_in, charm_on_hit
from combat.imports.bestiary.phrases import AMOUNT, DAMAGE, NUMBER, SAVE, feet
from combat.imports.shapes import joined
from combat.rules.dice_text import read_roll
from combat.rules.sheets import Power, Save

TO_HIT = re.compile(r"attack(?: roll)?(?: \([^()]{0,40}\))?[:.]? ?([+-] ?\d\d?)\b(?! ?(?:\+|plus))")
BARE_TO_HIT = re.compile(r"(?<![\w+-])([+-]\d\d?) to hit,")
HIT = re.compile(r"(?<!to )\bhit ?[:.] ?(?:the target takes )?")
REACH = re.compile(rf"\breach ?{NUMBER}")
RANGE = re.compile(rf"\branged? ?{NUMBER}(?: ?(?:ft|feet)? ?/ ?{NUMBER})?")
FAILURE = re.compile(
    r"(?:first )?failure:|on a fail|if (?:the|it|this|that)[^,]{0,30} fails(?! by)"
    r"|[^.]{0,200}(?:on a failed|that fails the sav)"
)
SUCCESS = re.compile(r"on a success|success:|half as much")
HALF = re.compile(r"half as much|half (?:of )?(?:the |that )?(?:\w{1,12} )?damage|\bor half on")
LATE_HALF = re.compile(r"if the saving throw is successful, [^.]{0,30}half the")
BUSY_HOLDING = re.compile(r"\b(?:can't|can (?:[a-z]{1,12} )?only|isn't already|doesn't have) ")
HEALING = re.compile(rf"\btouches [^.]{{0,80}}\. the target (?:magically )?regains {AMOUNT} hit")


def read_power(blank: Power) -> tuple[Power | None, str]:
    """Fills in a power from its text. Also says what it leaves to the GM, if anything."""
    text = phrases.plain(blank.text)
    to_hit = TO_HIT.search(text) or BARE_TO_HIT.search(text)
    save = SAVE.search(text)
    if to_hit and not (save and save.start() < to_hit.start()):
        power, used = _attack(blank, text, to_hit)
    elif save:
        power, used = _forcing(_aimed(blank, text, save), text, save)
    elif healing := HEALING.search(text):
        dice = read_roll(healing[1] or healing[2] or healing[3])
        return replace(blank, healing=dice, reach=5), ""
    else:
        rolls = "hit:" in text or (blank.takes == "action" and phrases.ANY_DAMAGE.search(text))
        return None, "no attack or save could be read, so it is text only" * bool(rolls)
    left = list(_left_over(power, text, used))
    return power, f"the GM handles {joined(left)}" if left else ""


def _attack(blank: Power, text: str, to_hit: re.Match[str]) -> tuple[Power, int]:
    hit = HIT.search(text, to_hit.end())
    head, effect = (text[: hit.start()], text[hit.end() :]) if hit else (text, "")
    ranged = RANGE.search(head)
    near, far = (int(ranged[1]), int(ranged[2] or 0)) if ranged else (0, 0)
    reach = 0 if near and not REACH.search(head) else max(feet(REACH, head), 5)
    if not reach and "melee" in head and not (far or "ranged" in head):
        reach, near = near, 0  # a melee spell gives its reach as a range
    save = SAVE.search(effect)
    always = effect[: save.start() if save else None].partition(". ")[0]
    damage, used = phrases.damage_from(always, DAMAGE.match(always))
    power = replace(
        blank,
        takes="attack" if blank.takes == "action" else blank.takes,
        to_hit=int(to_hit[1].replace(" ", "")),
        reach=reach,
        range=near,
        long_range=far,
        damage=damage,
        magical=blank.magical or "spell attack" in head,
        charm=None if save else charm_on_hit(effect, blank.name),
    )
    if save:
        power, more = _forcing(power, effect, save)
        used += more
    return power, used


def _aimed(blank: Power, text: str, save: re.Match[str]) -> Power:
    """Adds the area and range, which come before the end of the save's own sentence."""
    aim = text[: save.end()] + re.split(r"\. |failure:| or ", text[save.end() :], maxsplit=1)[0]
    area = phrases.area_in(aim)
    distance = feet(phrases.POINT if area else phrases.WITHIN, aim)
    if not area and distance <= 5:
        return replace(blank, reach=5)
    return replace(blank, area=area and phrases.with_provisos(area, text), range=distance)


def _forcing(power: Power, text: str, save: re.Match[str]) -> tuple[Power, int]:
    """Adds the save, and what comes of failing it."""
    another = SAVE.search(text, save.end())
    after = text[save.end() : another.start() if another else None]
    own, *later = after.replace("ft failure:", "ft. failure:").split(". ")
    clause = " ".join([own, *[line for line in later[:3] if FAILURE.match(line)][:1]])
    failure = SUCCESS.split(clause, maxsplit=1)[0]
    first = DAMAGE.search(failure)
    if first and (phrases.SOMETIMES.match(failure, first.end()) or _is_partial(failure, first)):
        first = None
    damage, used = phrases.damage_from(failure, first)
    halved = HALF.search(after) or LATE_HALF.search(text)
    # A condition comes after the words that say the save failed, which may hold an "if".
    outcome = re.split(r" or (?=be|take|fall|have)|fail(?:ure:|s,|ed save,)", failure, maxsplit=1)
    power = replace(
        power,
        save=Save(*phrases.save_of(save), half=bool(damage and halved)),
        charm=charm_in(outcome[-1], power.name, text),
    )
    if power.to_hit is None:
        return replace(power, damage=damage), used
    return replace(power, save_damage=damage), used


def _is_partial(clause: str, damage: re.Match[str]) -> bool:
    """Whether the match is only the tail of a formula, such as "1d8 + PB + 3"."""
    return clause[: damage.start()].rstrip().endswith(("+", "-", "plus"))


def _left_over(power: Power, text: str, used: int) -> Iterator[str]:
    rolled = " + ".join(map(str, power.damage + power.save_damage))
    if len(phrases.ANY_DAMAGE.findall(text)) > used or phrases.EITHER_TYPE.search(text):
        yield f"any damage but {rolled}" if rolled else "its damage"
    yield from _left_of_conditions(power, text)
    if len({phrases.save_of(found) for found in SAVE.finditer(text)}) > 1:
        yield "any save but the first"
    if power.to_hit is None:
        shape = re.search(r"\b(?:cone|line|sphere|cube)\b(?! of sight)", text)
        if not power.area and (shape or phrases.EVERYONE.search(text)):
            yield "its area"
        return
    if "ranged" in text[:40] and not power.range:
        yield "its range"
    if not HIT.search(text):
        yield "what a hit does"


def _left_of_conditions(power: Power, text: str) -> Iterator[str]:
    applied = power.charm.conditions if power.charm else ()
    if conditions := sorted({*CONDITION.findall(text)} - {*applied}):
        yield f"who is {' or '.join(conditions)}"
    if "grappled" in applied and BUSY_HOLDING.search(text):
        yield "what it can’t do while it holds someone"
    if applied and re.search(r"repeats? the sav", text):
        yield "the repeated save"
    if any(re.search(rf"\b{name}\b[^.]{{0,120}}\bunless\b", text) for name in applied):
        yield "who is exempt"
