"""Form fields that take their bounds and their readers from the rules."""

import re
from collections.abc import Callable, Iterable
from typing import Any

import msgspec.inspect
from django import forms
from django.forms.renderers import Jinja2

from combat.rules.errors import Refusal
from combat.rules.terms import ABILITIES, ABILITY_NAMES, SKILLS, signed

ABILITY_CHOICES = list(ABILITY_NAMES.items())
TOTAL = re.compile(r"(.+?):? ?([+−-]) ?([0-9]{1,4})")


class QuickForm(forms.Form):
    default_renderer = Jinja2()  # a sheet has hundreds of widgets
    use_required_attribute = False  # a browser can't point at a field that is folded away


def number(label: str, bounds: Any, required: bool = True, **options: Any) -> forms.IntegerField:
    limits = msgspec.inspect.type_info(bounds)
    assert isinstance(limits, msgspec.inspect.IntType)
    return forms.IntegerField(
        label=label, min_value=limits.ge, max_value=limits.le, required=required, **options
    )


def named(values: Iterable[str]) -> list[tuple[str, str]]:
    return [(value, value.capitalize()) for value in values]


def one_or_none(label: str, choices: Iterable[tuple[str, str]]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[("", "None"), *choices], required=False)


def any_of(label: str, choices: Iterable[tuple[str, str]]) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label, choices=choices, required=False, widget=forms.CheckboxSelectMultiple
    )


def tick(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


class ProseField(forms.CharField):
    def __init__(self, label: str) -> None:
        widget = forms.Textarea({"rows": 3})
        super().__init__(label=label, max_length=10_000, required=False, widget=widget)

    def to_python(self, value: Any) -> str:
        return str(super().to_python(value)).replace("\r\n", "\n")


class ReadField(forms.CharField):
    """Text that `read` turns into a value. Left empty, it is None."""

    def __init__(self, label: str, read: Callable[[str], object], example: str) -> None:
        self.read = read
        widget = forms.TextInput({"placeholder": example, "autocapitalize": "none"})
        super().__init__(label=label, required=False, widget=widget)

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        try:
            return self.read(text) if text else None
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


def read_totals(text: str) -> tuple[tuple[str, int], ...]:
    """Skills and saves as a stat block gives them: "Stealth +6, Dex +4"."""
    names: dict[str, str] = {name.lower(): short for short, name in ABILITY_CHOICES}
    names |= {name: name for name in (*ABILITIES, *SKILLS)}
    totals = {}
    for part in filter(None, (" ".join(part.split()) for part in re.split("[,;]", text))):
        found = TOTAL.fullmatch(part[:60].lower().replace("’", "'"))
        name = found and names.get(found[1].removesuffix(" save"))
        if not found or not name:
            raise Refusal(f"“{part[:40]}” isn’t a skill or a save with its total, as in Dex +4.")
        totals[name] = int(found[3]) * (1 if found[2] == "+" else -1)
    return tuple(totals.items())


def write_totals(totals: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{name.capitalize()} {signed(total)}" for name, total in totals)
