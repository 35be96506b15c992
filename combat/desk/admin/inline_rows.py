"""An inline's rows, some of which may have been deleted since its page was opened."""

import re
from typing import Any

from django import forms
from django.http import QueryDict


class InlineRows(forms.BaseInlineFormSet[Any, Any, Any]):
    deletion_widget: Any = forms.CheckboxInput({"aria-label": "Delete"})

    def __init__(self, data: Any = None, *args: Any, **kwargs: Any) -> None:
        super().__init__(data, *args, **kwargs)
        self.lost_edits: list[str] = []
        if data is None or self.queryset is None:
            return
        self.queryset = self.queryset.select_for_update(of=["self"], no_key=True)
        stored = {str(row.pk) for row in self.get_queryset()}
        shown = range(min(self.initial_form_count(), self.total_form_count()))
        if gone := {i for i in shown if data.get(f"{self.prefix}-{i}-id") not in stored}:
            self.lost_edits = [edit for i in sorted(gone) for edit in self.edits_in(i)]
            self.data = self.without(gone)
            del self.management_form  # which has read the old counts

    def edits_in(self, index: int) -> list[str]:
        row = self.form(self.data, prefix=self.add_prefix(index))
        edited = (bound for bound in row.merging_fields if bound.is_edited)
        return [f"{bound.label.lower()}: {bound.in_words(bound.typed)}" for bound in edited]

    def without(self, gone: set[int]) -> QueryDict:
        """The posted data, as if the page had never had those rows."""
        left = [i for i in range(self.total_form_count()) if i not in gone]
        places = {str(old): new for new, old in enumerate(left)}
        data, posted = QueryDict(mutable=True), self.data
        assert isinstance(posted, QueryDict)
        for key, values in posted.lists():
            if not (cell := re.fullmatch(rf"{self.prefix}-([0-9]+)-(.+)", key)):
                data.setlist(key, values)
            elif cell[1] in places:
                data.setlist(f"{self.prefix}-{places[cell[1]]}-{cell[2]}", values)
        data[f"{self.prefix}-TOTAL_FORMS"] = str(len(left))
        data[f"{self.prefix}-INITIAL_FORMS"] = str(self.initial_form_count() - len(gone))
        return data

    def clean(self) -> None:
        super().clean()
        if self.lost_edits:
            raise forms.ValidationError(
                f"A row that you changed ({', '.join(self.lost_edits)}) has been deleted since you "
                "opened the page. Save again to keep your other changes."
            )

    def save_existing(self, form: Any, obj: Any, commit: bool = True) -> Any:
        """Only what was changed: saving an earlier row may have altered this one."""
        obj.save(update_fields=form.changed_data)
        return obj
