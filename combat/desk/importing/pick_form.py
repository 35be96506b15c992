"""Picking ships and creatures from a file of one or many."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from msgspec.structs import replace

from combat.campaigns.models import Monster
from combat.desk.importing.choice import Choice, with_art
from combat.desk.models import Upload
from combat.imports.finds import FoundCreature, FoundShip
from combat.imports.shapes import joined
from combat.shipyard import designs

A_PAGE = 900  # each tick is a field, and Django takes 1,000 in a request


class PickForm(Choice):
    template = "desk/import/pick.jinja"
    everything = forms.BooleanField(required=False)

    def __init__(self, upload: Upload, request: HttpRequest) -> None:
        super().__init__(upload, request)
        finds = list(enumerate(upload.haul.finds))
        self.page = Paginator(finds, A_PAGE).get_page(request.GET.get("page"))
        self.fields["picked"] = forms.TypedMultipleChoiceField(
            choices=[(number, find.name) for number, find in self.page], coerce=int, required=False
        )
        self.taken = {
            "creature": set(self.campaign.monsters.values_list("name", flat=True)),
            "ship": set(self.campaign.designs.values_list("name", flat=True)),
        }

    def clean(self) -> dict[str, Any]:
        if not (self.cleaned_data.get("picked") or self.cleaned_data["everything"]):
            raise forms.ValidationError("Tick at least one to import.")
        return self.cleaned_data

    def save(self) -> tuple[str, str]:
        haul = self.upload.haul
        finds = haul.finds
        if not self.cleaned_data["everything"]:
            finds = tuple(finds[number] for number in self.cleaned_data["picked"])
        ships = [find.design for find in finds if isinstance(find, FoundShip)]
        for design in ships:
            decks = tuple(with_art(deck, self.campaign, haul.pictures) for deck in design.decks)
            designs.create(self.member, replace(design, decks=decks))
        sheets = [find.sheet for find in finds if isinstance(find, FoundCreature)]
        held = set(self.campaign.monsters.values_list("sheet", flat=True)) if sheets else set()
        fresh = [sheet for sheet in sheets if sheet not in held]
        Monster.objects.bulk_create(
            Monster(campaign=self.campaign, sheet=sheet, name=sheet.name) for sheet in fresh
        )
        counts = {"ship design": len(ships), "creature": len(fresh)}
        made = [f"{n:,} {what}{pluralize(n)}" for what, n in counts.items() if n]
        news = f"Imported {joined(made or ['nothing new'])}."
        if same := len(sheets) - len(fresh):
            news += f" The bestiary already had {same:,} exactly as in the file."
        return news, self.campaign.get_absolute_url()
