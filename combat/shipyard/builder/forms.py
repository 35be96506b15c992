"""The builder's forms. Each shows a part of the design, and gives the design with it changed."""

import json
from collections.abc import Mapping
from typing import Any, get_args

from django import forms
from msgspec.structs import asdict, replace

from combat.campaigns.merging import OPENED, MergingForm
from combat.rules.building import edits
from combat.rules.building.limits import MOST_ART, MOST_DECKHANDS
from combat.rules.errors import Refusal
from combat.rules.ships.design import Design, Hull, Timber
from combat.shipyard.builder.view import Subject, read_square


def amount(label: str, least: int = 0, most: int = 100_000, hint: str = "") -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=most, help_text=hint)


def squares(label: str, least: float) -> forms.FloatField:
    return forms.FloatField(label=label, min_value=least, max_value=MOST_ART)


class Clash(Refusal):
    """Two editors changed one field. `again` is a post that would put this editor's value in."""

    def __init__(self, reason: str, again: dict[str, Any]) -> None:
        super().__init__(reason)
        self.again = again


class DesignForm(MergingForm, forms.Form):
    """The page sends only the fields that were changed, and in `opened` what each showed before."""

    closes = False  # its drawer, once saved

    def __init__(
        self, design: Design, subject: Subject, sent: Mapping[str, Any] | None = None
    ) -> None:
        self.design, self.subject, self.sent = design, subject, dict(sent or {})
        initial = self.shown()
        super().__init__(None if sent is None else initial | self.sent, initial=initial)

    @property
    def level(self) -> int:
        return self.subject.level(self.design)

    def shown(self) -> dict[str, Any]:
        raise NotImplementedError

    def changed(self, typed: dict[str, Any]) -> Design:
        raise NotImplementedError

    def result(self) -> Design:
        if clashes := [b for b in self.merging_fields if self.has_error(b.name, "clash")]:
            both = (
                f"Someone else has just changed {b.label} to {b.in_words(b.today)}. "
                f"Yours isn’t saved: {b.in_words(b.typed)}."
                for b in clashes
            )
            opened = (self.original or {}) | {bound.name: bound.today for bound in clashes}
            raise Clash(" ".join(both), self.sent | {OPENED: json.dumps(opened)})
        if not self.is_valid():
            faults = (f"{self[name].label}: {errors[0]}" for name, errors in self.errors.items())
            raise Refusal(" ".join(faults))
        return self.changed(dict(self.cleaned_data))


class ShipForm(DesignForm):
    name = forms.CharField(label="Name", max_length=80)
    blurb = forms.CharField(
        label="About her", max_length=10_000, required=False, widget=forms.Textarea({"rows": 3})
    )

    def shown(self) -> dict[str, Any]:
        return {"name": self.design.name, "blurb": self.design.blurb}

    def changed(self, typed: dict[str, Any]) -> Design:
        return replace(self.design, **typed)


class HullForm(DesignForm):
    hp = amount("Hull HP", least=1)
    ac = amount("AC")
    speed = amount("Speed, ft")
    threshold = amount("Threshold")
    tonnage = amount("Tonnage")
    cargo = amount("Cargo, tons")
    mounts = amount("Standard mounts")
    capacity = amount("Core capacity")
    timber = forms.ChoiceField(label="Deck", choices=[(t, t.title()) for t in get_args(Timber)])
    ram = forms.BooleanField(label="Fitted ram", required=False)

    def shown(self) -> dict[str, Any]:
        return {**asdict(self.design.hull), "capacity": self.design.capacity}

    def changed(self, typed: dict[str, Any]) -> Design:
        capacity = typed.pop("capacity")
        return replace(self.design, hull=Hull(**typed), capacity=capacity)


class CrewForm(DesignForm):
    deckhands = amount("Deckhands", most=MOST_DECKHANDS, hint="Standard crew at no station.")

    def shown(self) -> dict[str, Any]:
        return {"deckhands": self.design.deckhands}

    def changed(self, typed: dict[str, Any]) -> Design:
        return replace(self.design, **typed)


class DeckForm(DesignForm):
    name = forms.CharField(label="Name", max_length=80)
    above = forms.BooleanField(label="Above deck, open to the sky", required=False)

    def shown(self) -> dict[str, Any]:
        deck = self.design.decks[self.level]
        return {"name": deck.name, "above": deck.above}

    def changed(self, typed: dict[str, Any]) -> Design:
        return edits.change_deck(self.design, self.level, **typed)


class ArtForm(DesignForm):
    x = squares("From the left", -MOST_ART)
    y = squares("From the top", -MOST_ART)
    width = squares("Squares across", 0.1)
    height = squares("Squares down", 0.1)

    def shown(self) -> dict[str, Any]:
        if not (art := self.design.decks[self.level].art):
            raise Refusal("This deck has no art.")
        self.art = art
        return asdict(art)

    def changed(self, typed: dict[str, Any]) -> Design:
        return edits.change_deck(self.design, self.level, art=replace(self.art, **typed))


class LabelForm(DesignForm):
    closes = True
    text = forms.CharField(
        label="Label", max_length=80, required=False, help_text="Leave it empty for none."
    )

    def shown(self) -> dict[str, Any]:
        """The square is counted from its deck's offset, so that it goes along if the deck moves."""
        if not (square := read_square(self.subject.about)):
            raise Refusal("Pick a square for the label.")
        deck = self.design.decks[self.level]
        self.square = square[0] + deck.offset[0], square[1] + deck.offset[1]
        return {"text": next((at.text for at in deck.labels if (at.x, at.y) == self.square), "")}

    def changed(self, typed: dict[str, Any]) -> Design:
        return edits.write_label(self.design, self.level, self.square, typed["text"])
