"""A form saves what its user changed, and shows a clash with both values."""

import random

import pytest
from django import forms
from django.http import HttpResponse, QueryDict
from django.utils.http import urlencode

from combat.campaigns import prose
from combat.campaigns.merging import MergingForm
from tests.forms import filled_in


class Hand(MergingForm, forms.Form):
    name = forms.CharField()
    hp = forms.IntegerField(required=False)
    post = forms.ChoiceField(choices=[("gun", "Gunner"), ("nav", "Navigator"), ("cap", "Captain")])
    dead = forms.BooleanField(required=False)
    saves = forms.MultipleChoiceField(
        choices=[(a, a) for a in ("str", "dex", "con")],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    notes = forms.CharField(widget=forms.Textarea, required=False)


FIRST = {"name": "Ada", "hp": 9, "post": "gun", "dead": False, "saves": ["str"], "notes": "a\nb"}
SECOND = {"name": "Bo", "hp": None, "post": "nav", "dead": True, "saves": [], "notes": ""}


def send(page, today, **typed):
    values = filled_in(HttpResponse(f"{page.opened}{page}")) | typed
    return Hand(QueryDict(urlencode(values, doseq=True)), initial=today)


@pytest.mark.parametrize(("shown", "today"), [(FIRST, SECOND), (SECOND, FIRST)])
def test_what_was_left_alone_cleans_to_todays_value(shown, today):
    form = send(Hand(initial=shown), today)
    assert form.is_valid()
    assert (form.cleaned_data, form.changed_data) == (today, [])


def test_two_people_change_different_fields():
    form = send(Hand(initial=FIRST), FIRST | {"post": "nav"}, hp=3, dead="on")
    assert form.is_valid()
    assert form.cleaned_data == FIRST | {"post": "nav", "hp": 3, "dead": True}
    assert form.changed_data == ["hp", "dead"]


def test_a_clash_shows_both_values_and_the_next_save_stands():
    today = FIRST | {"post": "nav", "name": "Bo"}
    form = send(Hand(initial=FIRST), today, post="cap", hp=3)
    assert list(form.errors) == ["post"]
    assert "“Navigator”" in form.errors["post"][0]
    assert "“Captain”" in form.errors["post"][0]
    again = send(form, today)
    assert again.is_valid()
    assert again.cleaned_data == today | {"post": "cap", "hp": 3}


def test_the_same_change_from_both_is_no_clash():
    assert send(Hand(initial=FIRST), FIRST | {"hp": 3}, hp=3).is_valid()


def test_checkboxes_merge_by_box_and_prose_by_line():
    today = FIRST | {"saves": ["str", "dex"], "notes": "a\nb\ntheirs"}
    form = send(Hand(initial=FIRST), today, saves=["con"], notes="A\r\nb\r\nmine")
    assert form.is_valid()
    assert form.cleaned_data["saves"] == ["con", "dex"]
    assert form.cleaned_data["notes"] == "A\nb\ntheirs\nmine"


def test_an_edit_of_a_field_that_was_disabled_since_is_refused():
    form = send(Hand(initial=FIRST), FIRST, hp=3)
    form.fields["hp"].disabled = form.fields["name"].disabled = True
    assert list(form.errors) == ["hp"]


def test_a_field_that_the_page_didnt_draw_is_left_alone():
    form = send(Hand(initial=FIRST), FIRST, hp=[])
    assert form.is_valid()
    assert form.cleaned_data == FIRST


def test_a_field_that_the_page_had_disabled_is_left_alone():
    page = Hand(initial=SECOND)
    page.fields["dead"].disabled = True
    form = send(page, SECOND)
    assert form.is_valid()
    assert form.cleaned_data["dead"]


@pytest.mark.parametrize(
    ("original", "first", "second", "merged"),
    [
        ("", "x", "y", "x y"),
        ("a b", "a b x", "a b y", "a b x y"),
        ("a b", "a b x", "a b x y", "a b x y"),
        ("a b", "a B", "a B y", "a B y"),
        ("a b", "A b", "a B", "A B"),
        ("a b c", "a c", "a c", "a c"),
        ("a b c", "a c", "a b c y", "a c y"),
    ],
)
def test_edits_of_different_lines_merge(original, first, second, merged):
    texts = [text.replace(" ", "\n") for text in (original, first, second)]
    assert prose.merge(*texts) == (merged.replace(" ", "\n"), [])


@pytest.mark.parametrize(
    ("theirs", "shown"), [("new\na\ntheirs", "“theirs”"), ("new\na", "to delete them")]
)
def test_a_clash_over_one_line_shows_theirs_and_keeps_their_other_lines(theirs, shown):
    today = FIRST | {"notes": theirs}
    form = send(Hand(initial=FIRST), today, notes="a\nmine")
    assert f"Theirs was {shown}." in form.errors["notes"][0]
    again = send(form, today)
    assert again.is_valid()
    assert again.cleaned_data["notes"] == "new\na\nmine"


@pytest.mark.parametrize("seed", range(50))
def test_a_merge_keeps_every_new_line_and_brings_back_no_deleted_one(seed):
    rng = random.Random(seed)
    original = [f"line {number}" for number in range(12)]

    def edited(who):
        lines = original.copy()
        for number in range(2):
            at = rng.randrange(len(lines) + 1)
            lines[at : at + rng.randrange(2)] = [f"{who} {number}"] * rng.randrange(2)
        return lines

    first, second = edited("first"), edited("second")
    text, overruled = prose.merge(*("\n".join(lines) for lines in (original, first, second)))
    merged, shown = text.split("\n"), [line for edit in overruled for line in edit.lines]
    assert {*second} - {*original} <= {*merged}
    assert {*first} - {*original} <= {*merged, *shown}
    if not overruled:
        deleted = {*original} - ({*first} & {*second})
        assert sorted(merged) == sorted({*first, *second} - deleted)
