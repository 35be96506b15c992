"""Finishes a monster's sheet from the parts of its stat block that are words."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, cast

from msgspec.structs import replace

from combat.imports.bestiary.multiattack import PROVISO, read_multiattack
from combat.imports.bestiary.phrases import SAVE, TYPE, WITHIN, plain
from combat.imports.bestiary.powers import read_power
from combat.imports.finds import FoundCreature
from combat.imports.shapes import as_name, as_slots, checked, joined, named_apart
from combat.rules import limits
from combat.rules.errors import require
from combat.rules.sheets import Defence, Power, Sheet, Takes, Trait
from combat.rules.terms import ABILITIES, CONDITIONS, SKILLS, Ability, DamageType, Skill

DefenceKind = Literal["resistance", "immunity", "vulnerability"]

MOST_FEATURES, MOST_OPTIONS, MOST_TEXT = 200, 20, 10_000
RECHARGE = re.compile(r" ?\(recharge ([1-6])(?: ?[-–—] ?6)?\)", re.IGNORECASE)
OPTION = re.compile(r"(?:\d\d?[.:] )?([A-Z][^.:]{1,50})[.:] (.+)")
NONMAGICAL = re.compile(r"(?:from |that is )?non-?magical(?: attacks| weapons| damage)?")
RATIONED = re.compile(r"\d ?/ ?(?:day|rest)|recharges after", re.IGNORECASE)
SPELL_WORDS = re.compile(r"\b(?:spellcasting|psionics)\b", re.IGNORECASE)


class Feature(NamedTuple):
    name: str
    text: str
    takes: Takes = "nothing"
    ready: Power | None = None  # what the text is already known to mean


class StatBlock:
    """Gathers a sheet, and a warning for whatever doesn't fit on one."""

    def __init__(self, sheet: Sheet, warnings: Iterable[str] = ()) -> None:
        self.sheet = sheet
        self.warnings = list(warnings)
        self.fastest = 0
        self.facts: list[str] = []
        self.features: list[Feature] = []

    def move(self, speeds: Mapping[str, int]) -> None:
        others = {mode: feet for mode, feet in speeds.items() if mode not in ("walk", "fly")}
        walk, fly = speeds.get("walk", 0), speeds.get("fly", 0)
        if not walk and not fly and any(others.values()):
            walk = max(others.values())
            self.warnings.append(f"It can only {joined(others)}, so its speed is that {walk} ft.")
        if not speeds:
            self.warnings.append("It has no speed that could be read, so it can’t move.")
        self.facts += [f"{mode.capitalize()} {feet} ft" for mode, feet in others.items()]
        self.fastest = max(speeds.values(), default=0)
        self.sheet = replace(self.sheet, speed=walk, fly=fly)

    def state(self, totals: Mapping[str, object]) -> None:
        """Takes the bonuses that are listed for saves and skills."""
        stated = []
        for name, total in totals.items():
            number = re.fullmatch(r"([+-]?\d{1,3})(?:\.0)?", plain(str(total)).replace(" ", ""))
            if number and name.lower() in (*ABILITIES, *SKILLS):
                stated.append((cast(Ability | Skill, name.lower()), int(number[1])))
            else:
                self.warnings.append(f"The bonus for “{as_name(name)}” wasn’t understood.")
        self.sheet = replace(self.sheet, stated=tuple(stated))

    def defend(self, kind: DefenceKind, words: str) -> None:
        text = plain(words[:500])
        types = cast(list[DamageType], re.findall(TYPE, text))
        nonmagical = bool(NONMAGICAL.search(text))
        proviso = re.sub(rf"{TYPE}|\band\b|\bdamage\b|[,;]", "", NONMAGICAL.sub("", text)).strip()
        if proviso:
            self.facts.append(f"{kind.capitalize()}: {text}")
            # "That aren't silvered" narrows a defence a little. Other provisos decide it.
            applies = bool(types) and nonmagical and proviso.startswith(("that", "not made"))
            outcome = "holds against every nonmagical attack" if applies else "is left to the GM"
            self.warnings.append(f"Its {kind} to “{text}” {outcome}.")
            types *= applies
        added = (Defence(kind, type, nonmagical) for type in types)
        self.sheet = replace(self.sheet, defences=(*dict.fromkeys((*self.sheet.defences, *added)),))

    def withstand(self, names: Iterable[str]) -> None:
        """Takes the conditions that it is immune to."""
        names = [plain(name) for name in names]
        self.facts += [f"Immunity: {name}" for name in names if name not in CONDITIONS]
        self.sheet = replace(self.sheet, immune_to=tuple(c for c in CONDITIONS if c in names))

    def cast_with(self, ability: object, slots: list[int], spells: Iterable[str]) -> None:
        """Takes one kind of spellcasting. An innate kind leaves the slots of another alone."""
        old = self.sheet
        self.sheet = replace(
            old,
            spellcasting=next((a for a in ABILITIES if a == ability), old.spellcasting),
            slots=as_slots(slots) or old.slots,
            spells=(*old.spells, *(as_name(spell).lower() for spell in spells)),
        )

    def finish(self, source: str = "") -> FoundCreature:
        require(self.sheet.name, "It has no name.")
        require(len(self.features) <= MOST_FEATURES, f"It has over {MOST_FEATURES} features.")
        magical = any("weapon attacks are magical" in feature.text for feature in self.features)
        powers: list[Power] = []
        traits = [Trait("Statistics", ". ".join(self.facts)[:MOST_TEXT])] if self.facts else []
        for feature in self.features:
            if len(feature.text) > MOST_TEXT:
                self.warnings.append(f"{feature.name} is cut to {MOST_TEXT:,} characters.")
            feature = feature._replace(name=as_name(feature.name), text=feature.text[:MOST_TEXT])
            parts = self._options(feature)
            read = [power for part in parts if (power := self._power(part, magical))]
            powers += read
            if len(read) != 1 or len(parts) > 1:
                traits.append(Trait(feature.name, feature.text))
        siege = self.sheet.siege or any("siege monster" in t.name.lower() for t in traits)
        sheet = replace(self.sheet, powers=named_apart(powers), traits=tuple(traits), siege=siege)
        sheet = self._with_multiattack(sheet)
        limits.check_sheet(sheet)
        warnings = tuple(dict.fromkeys(self.warnings))
        return checked(FoundCreature(sheet.name, warnings, sheet, self.fastest, as_name(source)))

    def _options(self, feature: Feature) -> list[Feature]:
        """An action that offers several, such as a choice of breaths, as one feature for each."""
        first, *lines = feature.text.split("\n")
        options = [found for line in lines if (found := OPTION.fullmatch(line))]
        if (
            not 2 <= len(options) <= MOST_OPTIONS
            or SAVE.search(plain(first))
            or "hit:" in first.lower()
        ):
            return [feature]
        recharge = RECHARGE.search(feature.name)
        if recharge:
            self.warnings.append(f"Each choice of {feature.name} recharges on its own.")
        suffix = recharge[0] if recharge else ""
        aim = f"{first[:500]} " if WITHIN.search(plain(first)) else ""  # a range that they share
        return [Feature(found[1] + suffix, aim + found[2], feature.takes) for found in options]

    def _power(self, feature: Feature, magical: bool) -> Power | None:
        name = as_name(RECHARGE.sub("", feature.name)) or "Unnamed action"
        if feature.ready and feature.ready.text == feature.text:
            return replace(feature.ready, name=name)
        if SPELL_WORDS.search(name):
            self.warnings.append(f"{name}: its spells are listed, but have no buttons.")
        if SPELL_WORDS.search(name) or name.lower().startswith("multiattack"):
            return None
        recharge = RECHARGE.search(feature.name)
        power, left_over = read_power(
            Power(
                name, feature.takes, recharge=int(recharge[1]) if recharge else 0, text=feature.text
            )
        )
        if left_over:
            self.warnings.append(f"{name}: {left_over}.")
        if power and RATIONED.search(name):
            self.warnings.append(f"{name}: the GM counts its uses.")
        return replace(power, magical=True) if power and magical and power.to_hit else power

    def _with_multiattack(self, sheet: Sheet) -> Sheet:
        for trait in sheet.traits:
            if trait.name.lower().startswith("multiattack"):
                attacks = [power.name for power in sheet.powers if power.takes == "attack"]
                count, routine = read_multiattack(trait.text, attacks)
                if count < 2:
                    self.warnings.append("Multiattack: it is text only, which leaves one attack.")
                    return sheet
                if PROVISO.search(trait.text):
                    self.warnings.append(
                        f"Multiattack: the GM handles all but its {count} attacks."
                    )
                return replace(sheet, attacks=count, multiattack=routine)
        return sheet
