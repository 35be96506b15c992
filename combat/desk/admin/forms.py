from typing import Any

from django import forms
from django.forms.renderers import Jinja2
from django.utils.html import format_html

# What the end of a battle writes back, besides a ship's "hp_" fields.
CONDITION = {"hp", "slots_left", "exhaustion", "dead", "charges", "reserve", "fish", "lost"}


class ChangesOnly(forms.ModelForm[Any]):
    """Saves what the GM changed, so a page left open doesn't undo what has happened since."""

    default_renderer = Jinja2()  # a ship's crew makes thousands of widgets

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.show_hidden_initial = bool(self.instance.pk) and not field.widget.is_hidden
        if claim := getattr(self.instance, "claim", None):
            link = '<a href="{}">In battle: change it in the room.</a>'
            for name, field in self.fields.items():
                if name in CONDITION or name.startswith("hp_"):
                    field.disabled = True
                    field.help_text = format_html(link, claim.battle.get_absolute_url())

    def _clean_fields(self) -> None:
        super()._clean_fields()  # type: ignore[misc]
        for bound in filter(self.is_untouched, self):
            is_row = isinstance(bound.field, forms.ModelChoiceField)
            self.errors.pop(bound.name, None)
            self.cleaned_data[bound.name] = (
                getattr(self.instance, bound.name) if is_row else bound.initial
            )

    def is_untouched(self, bound: forms.BoundField) -> bool:
        if not bound.field.show_hidden_initial:
            return False
        # Django counts a choice that has since been withdrawn as a change.
        same_text = bound.data == self.data.get(bound.html_initial_name)
        return same_text or bound.name not in self.changed_data


class LabelledRows(forms.BaseInlineFormSet[Any, Any, Any]):
    deletion_widget: Any = forms.CheckboxInput({"aria-label": "Delete"})


def form_with(**fields: forms.Field) -> type[ChangesOnly]:
    """For fields that depend on the row, such as the stations of one ship."""
    return type("Form", (ChangesOnly,), fields)
