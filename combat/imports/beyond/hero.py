"""An exported character, with the modifiers that are in force and the scores that they give."""

import re
from collections import defaultdict
from collections.abc import Iterator

from combat.imports.beyond.layout import Class, Export, Id, Item, Modifier, Stat
from combat.rules.terms import ABILITIES, ABILITY_NAMES, Ability

LIGHT, MEDIUM, HEAVY, SHIELD = 1, 2, 3, 4  # armorTypeId
PROFICIENCY = 1  # among a modifier's bonusTypes


class Hero:
    def __init__(self, export: Export) -> None:
        self.export = export
        self.warnings: list[str] = []
        self.level = sum(taken.level for taken in export.classes)
        self.proficiency = 2 + (self.level - 1) // 4
        worn = [item for item in export.inventory if item.equipped]
        self.armours = [i for i in worn if i.definition.armor_type_id in (LIGHT, MEDIUM, HEAVY)]
        self.shields = [i for i in worn if i.definition.armor_type_id == SHIELD]
        self.features = self._features()
        self._modifiers: dict[tuple[str, str], list[Modifier]] = defaultdict(list)
        for modifier in self._in_force():
            self._modifiers[modifier.type, modifier.sub_type].append(modifier)
        self.scores = {ability: self._score(ability) for ability in ABILITIES}

    def all(self, kind: str, subject: str) -> list[Modifier]:
        return self._modifiers.get((kind, subject), [])

    def amount(self, modifier: Modifier) -> int:
        ability = self.bonus(ability_of(modifier.stat_id)) if modifier.stat_id else 0
        return modifier.value + ability + self.proficiency * (PROFICIENCY in modifier.bonus_types)

    def total(self, *subjects: str) -> int:
        """The bonuses to these that always apply."""
        bonuses = (bonus for subject in subjects for bonus in self.all("bonus", subject))
        return sum(self.amount(bonus) for bonus in bonuses if not bonus.restriction)

    def bonus(self, ability: Ability) -> int:
        return (self.scores[ability] - 10) // 2

    def level_in(self, name: str) -> int:
        return sum(taken.level for taken in self.export.classes if taken.definition.name == name)

    def class_of(self, modifier: Modifier) -> Class | None:
        """The class whose feature grants this, if any does."""
        feature = self.features.get(modifier.component_id)
        return (
            feature[0] if feature and modifier in self.export.modifiers.get("class", ()) else None
        )

    def customised(self, kind: int, item: Item | None = None) -> list[int]:
        return [
            int(float(custom.value) if custom.value is not True else 1)
            for custom in self.export.character_values
            if custom.type_id == kind
            and (item is None or str(custom.value_id) == str(item.id))
            and re.fullmatch(r"True|-?\d{1,4}(?:\.0)?", str(custom.value))
        ]

    def granted_by(self, item: Item) -> list[Modifier]:
        """What an item gives while it is used. Some files list that apart from the item."""
        gear = item.definition
        apart = (m for m in self.export.modifiers.get("item", ()) if m.component_id == gear.id)
        granted = gear.granted_modifiers or (list(apart) if gear.id else [])
        dormant = gear.can_attune and not item.is_attuned
        return [] if dormant or gear.is_consumable else granted

    def _features(self) -> dict[Id, tuple[Class, int]]:
        """The class and level that each class feature, and each option within one, needs."""
        features = {
            feature.id: (taken, feature.required_level)
            for taken in self.export.classes
            for feature in (
                *taken.subclass_definition.class_features,
                *taken.definition.class_features,
                *(chosen.definition for chosen in taken.class_features),
            )
        }
        options = self.export.options.get("class", ())
        within = {
            o.definition.id: features[o.component_id] for o in options if o.component_id in features
        }
        return features | within

    def _in_force(self) -> Iterator[Modifier]:
        started = any(taken.is_starting_class for taken in self.export.classes)
        for source, modifiers in self.export.modifiers.items():
            for modifier in modifiers if source not in ("item", "condition") else ():
                taken, level = self.features.get(modifier.component_id, (None, 0))
                if source == "class" and taken:
                    later = started and not taken.is_starting_class
                    if level > taken.level or (later and not modifier.available_to_multiclass):
                        continue
                yield modifier
        carried = {item.definition.id for item in self.export.inventory}
        if any(m.component_id not in carried for m in self.export.modifiers.get("item", ())):
            self.warnings.append("Bonuses from items that aren’t in the inventory are left out.")
        # Two of one item don't add up. The AC of armour is counted with the piece that is worn.
        used = (i for i in self.export.inventory if i.equipped or not i.definition.can_equip)
        for item in {(i.definition.id, i.definition.name, i.is_attuned): i for i in used}.values():
            for modifier in self.granted_by(item):
                if not (item.definition.armor_type_id and modifier.sub_type == "armor-class"):
                    yield modifier

    def _score(self, ability: Ability) -> int:
        number, subject = ABILITIES.index(ability) + 1, f"{ABILITY_NAMES[ability].lower()}-score"

        def stat(stats: list[Stat]) -> int:
            return next((stat.value or 0 for stat in stats if stat.id == number), 0)

        base, increases = stat(self.export.stats), self.all("bonus", subject)
        if not base and not stat(self.export.override_stats):
            self.warnings.append(f"{ABILITY_NAMES[ability]} isn’t set, and is taken as 10.")
        raised = self.all("bonus", "ability-score-maximum")
        most = 20 + sum(more.value for more in raised if more.stat_id in (0, number))
        limits = (
            re.search(r"maximum (?:is now |of )(\d\d)", m.restriction.lower()) for m in increases
        )
        most = max(most, base, *(int(limit[1]) for limit in limits if limit))
        score = min((base or 10) + sum(increase.value for increase in increases), most)
        score += stat(self.export.bonus_stats)
        score = max([score, *(fixed.value for fixed in self.all("set", subject))])
        return stat(self.export.override_stats) or score


def ability_of(stat_id: int) -> Ability:
    return ABILITIES[stat_id - 1]
