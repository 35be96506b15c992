"""The parts of a sheet that come in lists: powers, riders and traits."""

from typing import Any, ClassVar, get_args

from django import forms
from msgspec.structs import asdict, replace

from combat.campaigns.sheet_form import fields
from combat.campaigns.sheet_form.fields import ProseField, QuickForm, ReadField, number
from combat.rules.dice_text import read_damage, read_roll
from combat.rules.limits import MAX_ROUNDS
from combat.rules.modifiers import ENDINGS, Charm
from combat.rules.sheets import Area, AreaShape, Power, Rider, Save, SlotLevel, Takes, Trait
from combat.rules.terms import CONDITIONS, DAMAGE_TYPES, SIZES, Amount, Bonus, Roll

SPARE_ROWS = 3
CHARM_FIELDS = ("conditions", "rounds", "ends", "escape_dc", "largest", "concentration")


class Row(QuickForm):
    """One record, or a spare row that counts only if something is typed in it."""

    kind: ClassVar[type[Power | Rider | Trait]]
    name = forms.CharField(max_length=80)
    remove = fields.tick("Remove when saved")

    def __init__(self, data: Any, record: Any, prefix: str) -> None:
        self.record = record
        initial = self.shown(record or self.kind(**self.blank()))
        super().__init__(data, prefix=prefix, initial=initial)
        self.empty_permitted = record is None

    def blank(self) -> dict[str, Any]:
        return {"name": ""}

    def shown(self, record: Any) -> dict[str, Any]:
        return asdict(record)

    def build(self, typed: dict[str, Any]) -> Any:
        raise NotImplementedError

    @property
    def kept(self) -> bool:
        return not self["remove"].data and (self.record is not None or self.has_changed())


class PowerRow(Row):
    kind = Power
    takes = forms.ChoiceField(choices=fields.named(get_args(Takes)))
    to_hit = number("To hit", Bonus, required=False)
    damage = ReadField("Damage", read_damage, "1d8 + 3 slashing")
    reach = number("Melee reach, ft", Amount, required=False)
    range = number("Range, ft", Amount, required=False)
    long_range = number("Long range", Amount, required=False)
    times = forms.IntegerField(label="In a multiattack", min_value=0, max_value=20, required=False)
    save = fields.one_or_none("Saving throw", fields.ABILITY_CHOICES)
    dc = number("DC", Amount, required=False)
    half = fields.tick("Half damage on a save")
    save_damage = ReadField("Extra damage on a hit, with a save", read_damage, "2d6 poison")
    shape = fields.one_or_none("Area", fields.named(get_args(AreaShape)))
    feet = forms.IntegerField(label="Size, ft", min_value=5, max_value=1000, required=False)
    width = forms.IntegerField(label="Line width", min_value=5, max_value=100, required=False)
    harms_objects = fields.tick("The area harms objects")
    selective = fields.tick("Its user chooses whom it catches")
    healing = ReadField("Healing", read_roll, "1d8 + 3")
    temporary_hp = ReadField("Temporary HP", read_roll, "1d4 + 4")
    slot = number("Slot level", SlotLevel, required=False)
    recharge = forms.IntegerField(label="Recharge on", min_value=0, max_value=6, required=False)
    magical = fields.tick("Magical")
    text = ProseField("Text")
    conditions = fields.any_of("It leaves its target", fields.named(CONDITIONS))
    rounds = forms.IntegerField(
        label="Rounds",
        min_value=0,
        max_value=MAX_ROUNDS,
        required=False,
        widget=forms.NumberInput({"placeholder": "Until ended"}),
    )
    ends = forms.ChoiceField(label="Its rounds run out", choices=ENDINGS.items(), required=False)
    escape_dc = number("Escape DC", Amount, required=False)
    largest = forms.ChoiceField(
        label="Largest target", choices=[("", "Any"), *fields.named(SIZES)], required=False
    )
    concentration = fields.tick("Concentration")

    def shown(self, power: Power) -> dict[str, Any]:
        values = {name: value or None for name, value in asdict(power).items()}
        values |= {"to_hit": power.to_hit, "save": ""}  # +0 to hit is still an attack
        for name in ("damage", "save_damage"):
            values[name] = " + ".join(map(str, getattr(power, name)))
        if power.save:
            values |= {"save": power.save.ability, "dc": power.save.dc, "half": power.save.half}
        charm = power.charm or Charm("")
        values |= {name: getattr(charm, name) or None for name in CHARM_FIELDS}
        values["conditions"] = list(charm.conditions)
        return values | (asdict(power.area) if power.area else {})

    def clean(self) -> None:
        typed = self.cleaned_data
        for first, second in (("save", "dc"), ("shape", "feet")):
            if first not in typed or second not in typed:
                continue
            if typed[first] and typed[second] is None:
                self.add_error(second, f"The {self[first].label.lower()} needs this.")
            elif typed[second] and not typed[first]:
                self.add_error(first, "Pick one, or empty the number beside it.")
        if typed.get("long_range") and typed["long_range"] < (typed.get("range") or 0):
            self.add_error("long_range", "This can’t be shorter than the range.")
        timed = any(typed.get(name) for name in ("rounds", "escape_dc", "largest"))
        if timed and not self.errors and not self.charm(typed):
            self.add_error("conditions", "Pick a condition, or empty the boxes below.")

    def charm(self, typed: dict[str, Any]) -> Charm | None:
        """Its name and its modifiers have no field here, and stay as they were."""
        before = self.record and self.record.charm
        kept = (
            Charm(before.name, before.modifiers, once=before.once)
            if before
            else Charm(typed["name"])
        )
        charm = replace(kept, **{name: typed[name] for name in CHARM_FIELDS if typed[name]})
        conditions = tuple(charm.conditions)
        if before and {*conditions} == {*before.conditions}:
            conditions = before.conditions  # in their order
        charm = replace(charm, conditions=conditions)
        does_something = charm.conditions or charm.modifiers or charm.concentration
        return charm if does_something or charm == before else None

    def build(self, typed: dict[str, Any]) -> Power:
        values = {name: typed[name] for name in Power.__struct_fields__ if typed.get(name)}
        values |= {"to_hit": typed["to_hit"], "charm": self.charm(typed)}
        if typed["save"]:
            values["save"] = Save(typed["save"], typed["dc"], typed["half"])
        if typed["shape"]:
            values["area"] = Area(
                typed["shape"],
                typed["feet"],
                typed["width"] or 5,
                typed["harms_objects"],
                typed["selective"],
            )
        if not self.record and typed["to_hit"] is not None and not typed["range"]:
            values.setdefault("reach", 5)
        return Power(**values)


class RiderRow(Row):
    kind = Rider
    to_hit = number("To hit", Bonus, required=False)
    damage = ReadField("Extra damage", read_roll, "3d6")
    type = forms.ChoiceField(
        choices=[("", "The weapon’s"), *fields.named(DAMAGE_TYPES)], required=False
    )
    once_a_turn = fields.tick("Once a turn")

    def shown(self, rider: Rider) -> dict[str, Any]:
        damage = "" if rider.damage == Roll() else str(rider.damage)
        return asdict(rider) | {"damage": damage, "to_hit": rider.to_hit or None}

    def build(self, typed: dict[str, Any]) -> Rider:
        return Rider(**{name: typed[name] for name in Rider.__struct_fields__ if typed[name]})


class TraitRow(Row):
    kind = Trait
    text = ProseField("Text")

    def blank(self) -> dict[str, Any]:
        return {"name": "", "text": ""}

    def build(self, typed: dict[str, Any]) -> Trait:
        return Trait(typed["name"], typed["text"])
