"""Pairs the rows that a page sent with a sheet's records, which may have changed since."""

import re
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

from django import forms

from combat.campaigns.merging import CLASH, OPENED, MergingForm, Shown, original_values
from combat.campaigns.sheet_form.rows import SPARE_ROWS, Row

Values = dict[str, Shown]
# A record has no id. It is known by all its values, or else its name, or else all but its name.
LIKENESSES: tuple[Callable[[Values], object], ...] = (
    repr,
    lambda values: values.get("name"),
    lambda values: repr(values | {"name": ""}),
)
REMOVED = "Someone has removed this since you opened the page. Save again to put it back."
CHANGED = "Someone has changed this since you opened the page. Save again to remove it anyway."


class MergingRow(MergingForm, Row):
    @property
    def blocks_saving(self) -> bool:
        return bool(self.kept and self.errors) or self.has_error("remove", CLASH)

    def full_clean(self) -> None:
        super().full_clean()
        if self.original and self["remove"].data and self.original != self.today:
            self.add_error("remove", forms.ValidationError(CHANGED, CLASH))

    def result(self) -> Any:
        is_as_it_was = self.record and not self.has_changed()
        return self.record if is_as_it_was else self.build(self.cleaned_data)


MakeRow = Callable[[Any, Any, str], MergingRow]  # from the data, a record or None, and a prefix


def rows(make: MakeRow, data: Any, records: Sequence[Any], name: str) -> list[MergingRow]:
    """A row for each of today's records, then the new ones."""
    sent = sent_rows(data or {}, name)
    if not sent:
        padded = (*records, *[None] * SPARE_ROWS)
        return [make(data, record, f"{name}-{i}") for i, record in enumerate(padded)]
    spare = [prefix for prefix, values in sent.items() if not values.get("name")]
    shown = {prefix: values for prefix, values in sent.items() if prefix not in spare}
    paired = pair(shown, [make(None, record, name).today for record in records])
    unused = (prefix for i in count() if (prefix := f"{name}-{i}") not in sent)
    found = []
    for index, record in enumerate(records):
        if index in paired:
            found.append(make(data, record, paired[index]))
        else:  # someone else added it, so the page offered none of its fields
            prefix = next(unused)
            found.append(make({f"{prefix}-{OPENED}": "{}"}, record, prefix))
    for prefix in (prefix for prefix in shown if prefix not in paired.values()):
        row = make(data, None, prefix)
        if any(bound.is_edited for bound in row.merging_fields) and not row["remove"].data:
            row.original = None  # so that it is drawn as typed, and is a new row next time
            row.add_error("name", forms.ValidationError(REMOVED, CLASH))
            found.append(row)
    return found + [make(data, None, prefix) for prefix in spare]


def sent_rows(data: Any, name: str) -> dict[str, Values]:
    """What each row showed, by its prefix."""
    matches = (re.fullmatch(rf"({name}-[0-9]{{1,3}})-{OPENED}", key) for key in data)
    return {match[1]: original_values(data, match[0]) or {} for match in matches if match}


def pair(shown: dict[str, Values], today: list[Values]) -> dict[int, str]:
    """The prefix of the row that showed each record, by the record's place."""
    paired: dict[int, str] = {}
    for likeness in LIKENESSES:
        free: dict[object, list[int]] = {}
        for index, values in enumerate(today):
            if index not in paired:
                free.setdefault(likeness(values), []).append(index)
        taken = set(paired.values())
        for prefix, values in shown.items():
            if prefix not in taken and (alike := free.get(likeness(values))):
                paired[alike.pop(0)] = prefix
    return paired
