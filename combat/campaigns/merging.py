"""Forms that save only what their user changed."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

import msgspec
from django import forms
from django.core.exceptions import BadRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString

from combat.campaigns import prose

Shown = bool | str | list[str]  # a field's value on the page: a tick, text, or several choices
OPENED, CLASH = "opened", "clash"  # the hidden field's name, and the errors' code
SAME_FIELD = "Since you opened the page, this has become {}. Yours is {}. Save again to keep yours."
SAME_LINES = (
    "Someone has changed the same lines as you. The box has your version, with their other "
    "changes: save again to keep it. Theirs was {}."
)


class Merged(NamedTuple):
    value: Shown  # with the user's own edit wherever there is a clash
    clash: str = ""


class MergingField(forms.BoundField):
    """A field whose data is its user's edit, laid over today's value."""

    form: "MergingForm"

    @property
    def data(self) -> Any:
        if self.form.original is None or not self.is_merged:
            return super().data
        if not self.is_edited:
            return self.field.prepare_value(self.initial)
        is_as_typed = self.merged.value == self.typed and not self.is_prose
        return super().data if is_as_typed else self.merged.value

    @property
    def is_merged(self) -> bool:
        return not (self.is_hidden or self.field.widget.needs_multipart_form)

    @property
    def is_prose(self) -> bool:
        return isinstance(self.field.widget, forms.Textarea)

    @cached_property
    def original(self) -> Shown | None:
        """What the page showed, or None if it didn't offer this field."""
        return (self.form.original or {}).get(self.name)

    @cached_property
    def typed(self) -> Shown:
        return self.as_shown(super().data)

    @cached_property
    def today(self) -> Shown:
        return self.as_shown(self.field.prepare_value(self.initial))

    @property
    def is_edited(self) -> bool:
        form, widget = self.form, self.field.widget
        if self.original is None or self.typed == self.original:
            return False
        return not widget.value_omitted_from_data(form.data, form.files, self.html_name)

    @cached_property
    def merged(self) -> Merged:
        match self.original, self.today, self.typed:
            case original, today, typed if today in (original, typed):
                return Merged(typed)
            case list(original), list(today), list(typed):
                unticked = {*original} - ({*today} & {*typed})
                return Merged(sorted({*today, *typed} - unticked))
            case str(original), str(today), str(typed) if self.is_prose:
                text, overruled = prose.merge(original, today, typed)
                theirs = "\n".join(line for edit in overruled for line in edit.lines)
                clash = SAME_LINES.format(f"“{theirs}”" if theirs else "to delete them")
                return Merged(text, clash if overruled else "")
        both = self.in_words(self.today), self.in_words(self.typed)
        return Merged(self.typed, SAME_FIELD.format(*both))

    def as_shown(self, value: Any) -> Shown:
        widget = self.field.widget
        if isinstance(widget, forms.CheckboxInput):
            return bool(value)
        formatted = widget.format_value(value) or ""
        if getattr(widget, "allow_multiple_selected", False):
            return sorted(formatted)
        text = "".join(formatted)  # a single choice comes in a list
        return text.replace("\r\n", "\n").replace("\r", "\n").strip()

    def in_words(self, value: Shown) -> str:
        if isinstance(value, bool):
            return "on" if value else "off"
        labels = {str(key): label for key, label in getattr(self.field, "choices", ())}
        values = [value] if isinstance(value, str) else value
        text = ", ".join(str(labels.get(one, one)) for one in values)
        return f"“{text}”" if text else "empty"

    def why_refused(self) -> str:
        if not self.is_edited or self.typed == self.today:
            return ""
        if self.field.disabled:
            why = self.field.error_messages.get("disabled", "This can’t be changed now.")
            return f"{why} Yours ({self.in_words(self.typed)}) isn’t saved."
        return self.merged.clash


class MergingForm(forms.BaseForm):
    """A mixin for any form that edits something stored. Put it first:

        class NotesForm(MergingForm, forms.ModelForm[Campaign]): ...

    Draw `{{ form.opened }}` inside the <form>: it carries the values that the page shows. To save,
    read the row under a lock and bind the form with today's values as `instance` or `initial`:

        with transaction.atomic():
            today = Campaign.objects.select_for_update().get(pk=pk)
            form = NotesForm(request.POST, instance=today)
            if form.is_valid():
                form.save()

    A field that its user left alone cleans to today's value, and isn't in `changed_data`. Two edits
    of one textarea are merged by line, and of one set of checkboxes by box. Any other field that
    both changed is an error that shows both values: draw the bound form again, and its next save
    stands. An edit of a field that has since been disabled or removed is an error too.

    Data with no `opened`, as a script might post, is taken as typed.
    """

    bound_field_class = MergingField

    @cached_property
    def original(self) -> dict[str, Shown] | None:
        return original_values(self.data, self.add_prefix(OPENED))

    @property
    def merging_fields(self) -> list[MergingField]:
        return [bound for bound in self if isinstance(bound, MergingField) and bound.is_merged]

    @property
    def today(self) -> dict[str, Shown]:
        return {b.name: b.today for b in self.merging_fields if not b.field.disabled}

    @property
    def opened(self) -> SafeString:
        tag = '<input type="hidden" name="{}" value="{}" autocomplete="off">'
        return format_html(tag, self.add_prefix(OPENED), msgspec.json.encode(self.today).decode())

    def full_clean(self) -> None:
        super().full_clean()
        if not self.original:
            return
        for bound in self.merging_fields:
            if reason := bound.why_refused():
                self.add_error(bound.name, forms.ValidationError(reason, CLASH))
        for name, shown in self.original.items():
            typed = self.data.get(self.add_prefix(name), shown)
            if name not in self.fields and isinstance(shown, str) and typed.strip() != shown:
                reason = f"What you changed to “{typed}” is gone. Save again to keep the rest."
                self.add_error(None, forms.ValidationError(reason, CLASH))


def original_values(data: Mapping[str, Any], name: str) -> dict[str, Shown] | None:
    """What a posted form showed when it was opened."""
    if name not in data:
        return None
    try:
        return msgspec.json.decode(data[name], type=dict[str, Shown])
    except msgspec.DecodeError as error:
        raise BadRequest from error
