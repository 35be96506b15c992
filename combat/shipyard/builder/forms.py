"""The builder's forms. Each shows a part of the design, and gives the design with it changed."""

from collections.abc import Mapping
from typing import Any, get_args

from django import forms
from msgspec.structs import asdict, replace

from combat.rules.building import edits
from combat.rules.building.limits import MOST_ART, MOST_DECKHANDS
from combat.rules.errors import Refusal
from combat.rules.ships.design import Design, Hull, Timber
from combat.shipyard.builder.view import View, read_square


def amount(label: str, least: int = 0, most: int = 100_000, hint: str = "") -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=most, help_text=hint)


def squares(label: str, least: float) -> forms.FloatField:
    return forms.FloatField(label=label, min_value=least, max_value=MOST_ART)


class DesignForm(forms.Form):
    """Fields that aren't sent keep their values, so a change to one overwrites no other."""

    closes = False  # its drawer, once saved

    def __init__(self, design: Design, view: View, sent: Mapping[str, Any] | None = None) -> None:
        self.design, self.view = design, view
        initial = self.shown()
        super().__init__(None if sent is None else {**initial, **sent}, initial=initial)

    def shown(self) -> dict[str, Any]:
        raise NotImplementedError

    def changed(self, typed: dict[str, Any]) -> Design:
        raise NotImplementedError

    def result(self) -> Design:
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
        deck = self.design.decks[self.view.deck]
        return {"name": deck.name, "above": deck.above}

    def changed(self, typed: dict[str, Any]) -> Design:
        return edits.change_deck(self.design, self.view.deck, **typed)


class ArtForm(DesignForm):
    x = squares("From the left", -MOST_ART)
    y = squares("From the top", -MOST_ART)
    width = squares("Squares across", 0.1)
    height = squares("Squares down", 0.1)

    def shown(self) -> dict[str, Any]:
        if not (art := self.design.decks[self.view.deck].art):
            raise Refusal("This deck has no art.")
        self.art = art
        return asdict(art)

    def changed(self, typed: dict[str, Any]) -> Design:
        return edits.change_deck(self.design, self.view.deck, art=replace(self.art, **typed))


class LabelForm(DesignForm):
    closes = True
    text = forms.CharField(
        label="Label", max_length=80, required=False, help_text="Leave it empty for none."
    )

    def shown(self) -> dict[str, Any]:
        if not (square := read_square(self.view.about)):
            raise Refusal("Pick a square for the label.")
        self.square = square
        labels = self.design.decks[self.view.deck].labels
        return {"text": next((old.text for old in labels if (old.x, old.y) == square), "")}

    def changed(self, typed: dict[str, Any]) -> Design:
        return edits.write_label(self.design, self.view.deck, self.square, typed["text"])
