"""The weapons of a 5etools ship. Their attack bonuses go unused, as gunners bring their own."""

import re
from typing import Any, NamedTuple

from msgspec.structs import replace

from combat.imports.bestiary.multiattack import COUNT, COUNTS
from combat.imports.bestiary.phrases import FOOT, feet, plain
from combat.imports.bestiary.powers import read_power
from combat.imports.fivetools.entries import text_of
from combat.imports.shapes import Json, Shape, Whole, as_name, checked, listed, shaped
from combat.rules.errors import require
from combat.rules.sheets import Power
from combat.rules.ships.stations import BALLISTA, CANNON, MANGONEL, Weapon

MOST_WEAPONS, MOST_CREW = 60, 12
LOOKS = ((MANGONEL, "mangonel|catapult|trebuchet|jettison"), (CANNON, "cannon|bombard"))
RAM = re.compile(r"\brams?\b", re.IGNORECASE)
COUNTED = re.compile(r"(\d\d?) (.+)|(.+) \((\d\d?)\)")
TOO_NEAR = re.compile(rf"can(?:'t|not) (?:hit|target|attack) [^.]{{0,30}}within {FOOT}")


class Mount(Shape):
    name: str
    count: Whole | None = None
    crew: Whole | None = None
    ac: Whole | None = None
    hp: Whole | None = None
    entries: Any = None
    action: Any = None


class Armament(NamedTuple):
    weapons: list[Weapon]  # one for each to be mounted
    ram: bool
    notes: list[str]  # the text of whatever isn't fully automated


def read_armament(entries: list[Json], warnings: list[str]) -> Armament:
    too_many = f"A ship can bring at most {MOST_WEAPONS} weapons."
    require(len(entries) <= MOST_WEAPONS, too_many)
    weapons: list[Weapon] = []
    ram, notes = False, []
    for mount in shaped(entries, list[Mount]):
        name, count = _name_and_count(mount)
        require(len(weapons) + count <= MOST_WEAPONS, too_many)
        before = len(warnings)
        if RAM.search(name):
            ram = True
            warnings.append(f"{name} is a fitted ram, and deals damage by the rule for ramming.")
        elif weapon := _weapon(name, mount, warnings):
            weapons += [weapon] * count
        if len(warnings) > before:
            notes.append(f"{name}. {text_of([mount.entries, mount.action])}")
    return Armament(weapons, ram, notes)


def _name_and_count(mount: Mount) -> tuple[str, int]:
    name, count = as_name(text_of(mount.name)), mount.count
    if counted := COUNTED.fullmatch(name):
        name, count = counted[2] or counted[3], count or int(counted[1] or counted[4])
    single = re.sub(r"(?<=ista)e\b|(?<![sui])s$", "", name)
    common = single.lower().endswith(("ballista", "mangonel", "cannon"))
    return single if common or (count or 1) > 1 else name, 1 if count is None else count


def _weapon(name: str, mount: Mount, warnings: list[str]) -> Weapon | None:
    texts = [text_of(part)[:10_000] for part in (*listed(mount.action)[:20], mount.entries)]
    attacks = [(p, left) for p, left in (read_power(Power(name, text=t)) for t in texts) if p]
    attack, left_over = next(((p, left) for p, left in attacks if p.damage), (None, ""))
    if not attack or attack.to_hit is None:
        warnings.append(f"{name} has no attack roll with damage, so it isn’t mounted.")
        return None
    if left_over:
        warnings.append(f"{name}: {left_over}.")
    if len(attack.damage) > 1 or len(attacks) > 1 or attack.charm or attack.save:
        warnings.append(f"{name} deals {attack.damage[0]}, and the rest is left to the GM.")
    if not attack.range:
        warnings.append(f"{name} is a melee attack, mounted with a range of {attack.reach} ft.")
    like = next((like for like, words in LOOKS if re.search(words, name.lower())), BALLISTA)
    if mount.ac is None or not mount.hp:
        warnings.append(f"{name} lacks an AC or HP, so a {like.name.lower()}’s stand in.")
    if (mount.crew or 0) > MOST_CREW:
        warnings.append(f"{name} has a crew of {mount.crew}, and {MOST_CREW} is the most.")
    text = plain(" ".join(texts))
    load, aim = _actions(text, "load"), _actions(text, "aim")
    if not re.search(r"\bactions? to\b|\btakes \w+ action", text):
        load, aim = like.load, like.aim
    near = attack.range or attack.reach
    weapon = replace(
        like,
        name=name,
        ac=like.ac if mount.ac is None else mount.ac,
        hp=mount.hp or like.hp,
        crew=min(mount.crew or load + aim + 1, MOST_CREW),
        damage=attack.damage[0],
        range=near,
        long_range=max(attack.long_range, near),
        min_range=feet(TOO_NEAR, text),
        load=load,
        aim=aim,
    )
    return checked(weapon)


def _actions(text: str, verb: str) -> int:
    found = re.search(rf"{COUNT} actions? to (?:re)?{verb}|{verb}ing (?:it )?takes {COUNT}", text)
    return COUNTS[found[1] or found[2]] if found else 0
