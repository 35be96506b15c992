from collections import Counter
from typing import Any

from django import forms
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from msgspec.structs import asdict, replace

from combat.campaigns import pictures
from combat.campaigns.merging import MergingForm
from combat.campaigns.models import Campaign
from combat.campaigns.sheet_form import fields
from combat.campaigns.sheet_form.fields import QuickForm, ReadField, any_of, named, number
from combat.campaigns.sheet_form.lists import MergingRow, rows
from combat.campaigns.sheet_form.rows import PowerRow, RiderRow, TraitRow
from combat.rules.actions import ACTIONS
from combat.rules.actions.ship_spells import ShipSpell
from combat.rules.errors import Refusal
from combat.rules.limits import check_sheet
from combat.rules.sheets import Defence, Score, Sheet
from combat.rules.terms import ABILITIES, CONDITIONS, DAMAGE_TYPES, SIZES, SKILLS, Amount, Positive

SHIP_SPELLS = [
    "shield",  # a reaction, so not among the actions
    *(a.label.lower() for a in ACTIONS.values() if issubclass(a, ShipSpell) and a.level),
]
SLOT_FIELDS = [f"slots_{level}" for level in range(1, 10)]
DEFENCES: dict[str, tuple[str, Any, bool]] = {  # label, kind, only against nonmagical attacks
    "resists": ("Resists", "resistance", False),
    "resists_nonmagical": ("Resists, if nonmagical", "resistance", True),
    "immune": ("Immune to", "immunity", False),
    "immune_nonmagical": ("Immune, if nonmagical", "immunity", True),
    "vulnerable": ("Vulnerable to", "vulnerability", False),
    "vulnerable_nonmagical": ("Vulnerable, if nonmagical", "vulnerability", True),
}
AS_TYPED = ("name", "size", "ac", "hp", "speed", "proficiency", "attacks", "siege")
LISTS = ("skills", "expertise", "saves", "spells", "immune_to")


class MergingPower(MergingRow, PowerRow): ...


class MergingRider(MergingRow, RiderRow): ...


class MergingTrait(MergingRow, TraitRow): ...


class SheetForm(MergingForm, QuickForm):
    """Edits a sheet. What it has no field for, such as an effect's modifiers, stays as it was."""

    name = forms.CharField(max_length=80)
    size = forms.ChoiceField(choices=named(SIZES))
    ac = number("AC", Amount)
    hp = number("Hit points", Positive)
    speed = number("Speed, ft", Amount)
    fly = number("Fly, ft", Amount, required=False)
    proficiency = number("Proficiency", Amount)
    initiative = forms.IntegerField(
        label="Extra initiative", min_value=-99, max_value=99, required=False
    )
    all_saves = forms.IntegerField(
        label="Bonus to all saves", min_value=-99, max_value=99, required=False
    )
    saves = any_of("Saving throws", fields.ABILITY_CHOICES)
    skills = any_of("Skills and tools", named(SKILLS))
    expertise = any_of("Expertise", named(SKILLS))
    stated = ReadField("Totals that override these", fields.read_totals, "Stealth +6, Dex +4")
    spellcasting = fields.one_or_none("Spellcasting ability", fields.ABILITY_CHOICES)
    attacks = forms.IntegerField(label="Attacks", min_value=1, max_value=20)
    immune_to = any_of("Immune to conditions", named(CONDITIONS))
    siege = fields.tick("Siege monster")
    portrait = forms.FileField(required=False, widget=forms.FileInput({"accept": "image/*"}))
    no_portrait = fields.tick("Remove the portrait")

    def __init__(self, sheet: Sheet | None, data: Any = None, files: Any = None) -> None:
        self.sheet = sheet = sheet or Sheet("")
        super().__init__(data, files, prefix="sheet", initial=shown(sheet))
        known = {spell.lower(): spell for spell in (*SHIP_SPELLS, *sheet.spells)}
        self.fields["spells"] = any_of("Spells known", named(known.values()))
        for ability in ABILITIES:
            self.fields[ability] = number(ability.capitalize(), Score)
        for level, name in enumerate(SLOT_FIELDS, 1):
            self.fields[name] = forms.IntegerField(
                label=f"Level {level}", min_value=0, max_value=99, required=False
            )
        for name, (label, *_) in DEFENCES.items():
            self.fields[name] = any_of(label, named(DAMAGE_TYPES))
        self.powers = rows(self.power_row, data, sheet.powers, "power")
        self.riders = rows(MergingRider, data, sheet.riders, "rider")
        self.traits = rows(MergingTrait, data, sheet.traits, "trait")
        self.every_row = (*self.powers, *self.riders, *self.traits)

    def power_row(self, data: Any, power: Any, prefix: str) -> MergingRow:
        row = MergingPower(data, power, prefix)
        row.initial["times"] = self.sheet.multiattack.count(row.initial["name"]) or None
        return row

    @property
    def opened(self) -> SafeString:
        return super().opened + format_html_join("", "{}", ([r.opened] for r in self.every_row))

    def clean_portrait(self) -> bytes | None:
        upload = self.cleaned_data["portrait"]
        try:
            return pictures.portrait(upload) if upload else None
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal

    def full_clean(self) -> None:
        super().full_clean()
        if not self.is_bound:
            return
        if self.errors or any(row.blocks_saving for row in self.every_row):
            self.add_error(None, "Nothing was saved yet. Mend what is marked below.")
            return
        try:
            check_sheet(self.edited(), before=self.sheet)
        except Refusal as refusal:
            self.add_error(None, str(refusal))

    def save(self, campaign: Campaign) -> Sheet:
        """The new sheet, with its portrait stored in the campaign."""
        if portrait := self.cleaned_data["portrait"]:
            return replace(self.edited(), portrait=pictures.store(campaign, portrait).key)
        return self.edited()

    def edited(self) -> Sheet:
        typed = self.cleaned_data
        slots = [typed[name] or 0 for name in SLOT_FIELDS]
        while slots and not slots[-1]:
            slots.pop()
        return replace(
            self.sheet,
            **{name: typed[name] for name in AS_TYPED},
            **{name: in_order(typed[name], getattr(self.sheet, name)) for name in LISTS},
            fly=typed["fly"] or 0,
            initiative=typed["initiative"] or 0,
            all_saves=typed["all_saves"] or 0,
            scores=tuple(typed[ability] for ability in ABILITIES),
            stated=typed["stated"] or (),
            spellcasting=typed["spellcasting"] or None,
            slots=tuple(slots),
            defences=in_order(self.defences(), self.sheet.defences),
            multiattack=in_order(self.multiattack(), self.sheet.multiattack),
            powers=built(self.powers),
            riders=built(self.riders),
            traits=built(self.traits),
            portrait="" if typed["no_portrait"] else self.sheet.portrait,
        )

    def defences(self) -> list[Defence]:
        return [
            Defence(kind, damage, nonmagical)
            for name, (_, kind, nonmagical) in DEFENCES.items()
            for damage in self.cleaned_data[name]
        ]

    def multiattack(self) -> list[str]:
        kept = [row.cleaned_data for row in self.powers if row.kept]
        return list(Counter({typed["name"]: typed["times"] or 0 for typed in kept}).elements())


def shown(sheet: Sheet) -> dict[str, Any]:
    values = asdict(sheet) | {
        "stated": fields.write_totals(sheet.stated),
        "fly": sheet.fly or None,
        "initiative": sheet.initiative or None,
        "all_saves": sheet.all_saves or None,
        "portrait": None,
    }
    values.update(zip(ABILITIES, sheet.scores, strict=True))
    values.update(zip(SLOT_FIELDS, sheet.slots, strict=False))
    for name, (_, *sort) in DEFENCES.items():
        values[name] = [d.type for d in sheet.defences if [d.kind, d.nonmagical] == sort]
    return values


def built(some_rows: list[MergingRow]) -> tuple[Any, ...]:
    return tuple(row.result() for row in some_rows if row.kept)


def in_order(now: list[Any], before: tuple[Any, ...]) -> tuple[Any, ...]:
    """A list that nobody changed keeps its order."""
    return before if Counter(now) == Counter(before) else tuple(now)
