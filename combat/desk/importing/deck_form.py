"""Fitting a map to a ship."""

from typing import Any, cast

from django import forms
from django.http import HttpRequest
from django.urls import reverse
from msgspec.structs import replace

from combat.campaigns import pictures
from combat.campaigns.fields import new_key
from combat.desk.importing.choice import Choice, with_art
from combat.desk.models import Upload
from combat.imports.finds import FoundDeck
from combat.imports.uvtt.fitting import fitted
from combat.rules.building.figures import suggested_tonnage
from combat.rules.building.shifting import with_deck_amidships
from combat.rules.errors import Refusal
from combat.rules.ships.design import MOST_WIDTH, Deck, Design, Hull
from combat.shipyard import designs, editing

BOWS = [(0, "Right"), (1, "Top"), (2, "Left"), (3, "Bottom")]  # by the quarter turns that it needs


class DeckForm(Choice):
    """It is also sent by GET, to redraw the preview."""

    template = "desk/import/deck.jinja"
    name = forms.CharField(max_length=80)
    turns = forms.TypedChoiceField(label="The bow is at the map’s", choices=BOWS, coerce=int)
    openings = forms.ChoiceField(
        label="Open portals are",
        choices=[("doors", "Doors"), ("windows", "Windows")],
        help_text="Map tools mark an open door and a window in the same way.",
        required=False,
    )
    trim = forms.BooleanField(label="Leave out the squares outside the walls", required=False)
    below = forms.BooleanField(label="This deck is below deck", required=False)

    def __init__(self, upload: Upload, request: HttpRequest) -> None:
        self.found = cast(FoundDeck, upload.haul.finds[0])
        self.deck: Deck | None = None
        usual = {"name": self.found.name, "turns": int(len(self.found.deck.rows) > MOST_WIDTH)}
        super().__init__(upload, request, usual | request.GET.dict())
        self.fields["design"] = forms.ModelChoiceField(
            self.campaign.designs.defer("design"),
            label="Add it to",
            empty_label="A new design",
            required=False,
        )

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if "turns" in chosen:
            windows = chosen.get("openings") == "windows"
            try:
                deck = fitted(self.found, windows, chosen["trim"], chosen["turns"])
            except Refusal as refusal:
                raise forms.ValidationError(str(refusal)) from refusal
            self.deck = replace(deck, above=not chosen["below"])
        return chosen

    @property
    def alone(self) -> Design | None:
        """A design of this deck and nothing else."""
        if not self.is_valid() or not self.deck:
            return None
        return Design(self.cleaned_data["name"], Hull(), (self.deck,))

    def prepare(self) -> None:
        turns, found = self.cleaned_data["turns"], self.upload.haul.pictures
        self.art = {key: pictures.turned(picture, turns) for key, picture in found.items()}

    def save(self) -> tuple[str, str]:
        assert self.deck
        chosen = self.cleaned_data
        deck = with_art(
            replace(self.deck, name=chosen["name"], id=new_key()), self.campaign, self.art
        )
        if draft := chosen["design"]:
            editing.edit(draft, self.member, lambda design: with_deck_amidships(design, deck))
        else:
            design = Design(deck.name, Hull(), (replace(deck, name="Main deck"),))
            hull = Hull(tonnage=suggested_tonnage(design))
            draft = designs.create(self.member, replace(design, hull=hull))
        return f"The map is a deck of {draft}.", reverse(
            "builder", args=[self.campaign.pk, draft.pk]
        )
