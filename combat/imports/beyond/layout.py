"""The parts of a D&D Beyond export that we read. Nothing personal is among them."""

from typing import Annotated, Any

from msgspec import Meta, field

from combat.imports.shapes import Shape, Whole

Id = int | str
StatId = Annotated[int, Meta(ge=0, le=6)]  # from Strength, at 1; 0 is none


class Named(Shape):
    name: str = ""


class Dice(Shape):
    dice_count: Whole = 0
    dice_value: Whole = 6
    fixed_value: Whole = 0


class Step(Shape):
    level: Whole = 0
    dice: Dice | None = None


class Scaling(Shape):
    higher_level_definitions: list[Step] = []


class Modifier(Shape):
    type: str = ""
    sub_type: str = ""
    value: Whole = 0
    stat_id: StatId = 0
    restriction: str = ""
    component_id: Id = 0
    bonus_types: list[Whole] = []
    available_to_multiclass: bool = True
    die: Dice | None = None
    dice: Dice | None = None
    use_primary_stat: bool = False
    at_higher_levels: Scaling = field(default_factory=Scaling)


class Gear(Named):
    id: Id = 0
    type: str = ""
    armor_class: Whole = 0
    armor_type_id: Whole = 0
    strength_requirement: Whole = 0
    attack_type: Whole = 0
    category_id: Whole = 0
    damage: Dice | None = None
    fixed_damage: Whole = 0
    damage_type: str = ""
    range: Whole = 0
    long_range: Whole = 0
    properties: list[Named] = []
    is_monk_weapon: bool = False
    magic: bool = False
    can_equip: bool = True
    can_attune: bool = False
    is_consumable: bool = False
    granted_modifiers: list[Modifier] = []


class Item(Shape):
    id: Id = 0
    definition: Gear = field(default_factory=Gear)
    equipped: bool = False
    is_attuned: bool = False


class Feature(Named):
    id: Id = 0
    required_level: Whole = 0


class Chosen(Shape):
    definition: Feature = field(default_factory=Feature)
    component_id: Id = 0
    level_scale: Step | None = None


class SpellRules(Shape):
    level_spell_slots: list[list[Whole]] = []
    multi_class_spell_slot_divisor: Annotated[int, Meta(ge=0, le=20)] = 1
    multi_class_spell_slot_rounding: Whole = 1


class Calling(Named):
    """A class or a subclass."""

    can_cast_spells: bool = False
    spell_casting_ability_id: StatId = 0
    spell_rules: SpellRules = field(default_factory=SpellRules)
    class_features: list[Feature] = []


class Class(Shape):
    level: Annotated[int, Meta(ge=1, le=30)]
    id: Id = 0
    is_starting_class: bool = False
    definition: Calling = field(default_factory=Calling)
    subclass_definition: Calling = field(default_factory=Calling)
    class_features: list[Chosen] = []


class Activation(Shape):
    activation_type: Whole = 1


class Reach(Shape):
    origin: str = ""
    range_value: Whole = 0
    aoe_type: str | int = ""
    aoe_value: Whole = 0


class Magic(Named):
    level: Whole = 0
    description: str = ""
    activation: Activation = field(default_factory=Activation)
    range: Reach = field(default_factory=Reach)
    requires_attack_roll: bool = False
    attack_type: Whole = 0
    as_part_of_weapon_attack: bool = False
    save_dc_ability_id: StatId = 0
    modifiers: list[Modifier] = []


class Spell(Shape):
    definition: Magic = field(default_factory=Magic)
    spell_casting_ability_id: StatId = 0
    uses_spell_slot: bool = True


class Spellbook(Shape):
    character_class_id: Id = 0
    spells: list[Spell] = []


class Stat(Shape):
    id: Whole
    value: Whole | None = None


class Race(Shape):
    full_name: str = ""
    size: str = ""
    size_id: Whole = 0
    weight_speeds: dict[str, dict[str, Whole]] = {}


class Custom(Shape):
    """Something that the player typed over the sheet."""

    type_id: Whole = 0
    value: Any = None
    value_id: Id = 0


class CustomSpeed(Shape):
    movement_id: Whole = 0
    distance: Whole | None = None


class Export(Shape):
    stats: list[Stat]
    classes: Annotated[list[Class], Meta(max_length=20)]
    base_hit_points: Whole
    name: str = ""
    bonus_stats: list[Stat] = []
    override_stats: list[Stat] = []
    bonus_hit_points: Whole = 0
    override_hit_points: Whole = 0
    removed_hit_points: Whole = 0
    temporary_hit_points: Whole = 0
    race: Race = field(default_factory=Race)
    inventory: Annotated[list[Item], Meta(max_length=2000)] = []
    modifiers: dict[str, Annotated[list[Modifier], Meta(max_length=2000)]] = {}
    options: dict[str, list[Chosen]] = {}
    feats: list[Chosen] = []
    class_spells: list[Spellbook] = []
    spells: dict[str, list[Spell]] = {}
    character_values: Annotated[list[Custom], Meta(max_length=2000)] = []
    custom_speeds: list[CustomSpeed] = []
    custom_proficiencies: list[Named] = []
    custom_defense_adjustments: list[Any] = []
    custom_actions: list[Any] = []
