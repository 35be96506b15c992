from typing import Any

from django import forms
from django.forms.renderers import Jinja2
from django.utils.html import format_html

from combat.campaigns.merging import MergingForm
from combat.rooms.models import Claim

# What the end of a battle writes back, besides a ship's "hp_" fields.
CONDITION = {"hp", "slots_left", "exhaustion", "dead", "charges", "reserve", "fish", "lost"}


class AdminForm(MergingForm, forms.ModelForm[Any]):
    """The base of the admin's forms. `admin/change_form.html` draws each one's `opened`."""

    default_renderer = Jinja2()  # a ship's crew makes thousands of widgets

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            if isinstance(field, forms.ModelChoiceField) and self.instance.pk:
                self.offer_current(name, field)
        if claim := getattr(self.instance, "claim", None):
            self.leave_to_the_room(claim)

    def offer_current(self, name: str, field: forms.ModelChoiceField[Any]) -> None:
        """A design keeps its author, say, though they have left the table."""
        chosen, choices = self.initial.get(name), list(field.choices)  # type: ignore[arg-type]
        if chosen and all(key != chosen for key, _ in choices):
            current = getattr(self.instance, name)
            field.queryset = field.queryset | type(current).objects.filter(pk=chosen)
            field.choices = [*choices, (chosen, str(current))]

    def leave_to_the_room(self, claim: Claim) -> None:
        link = '<a href="{}">In battle: change it in the room.</a>'
        for name, field in self.fields.items():
            if name in CONDITION or name.startswith("hp_"):
                field.disabled = True
                field.help_text = format_html(link, claim.battle.get_absolute_url())
                field.error_messages["disabled"] = (
                    f"{self.instance} is now in the battle “{claim.battle}”: change it in the room."
                )


def form_with(**fields: forms.Field) -> type[AdminForm]:
    """For fields that depend on the row, such as the stations of one ship."""
    return type("Form", (AdminForm,), fields)
