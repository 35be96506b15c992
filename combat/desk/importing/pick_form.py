"""Picking ships and creatures from a file of one or many."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db import connection
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from msgspec.structs import replace

from combat import stored
from combat.desk.importing.choice import Choice, with_art
from combat.desk.models import Upload
from combat.imports.finds import FoundCreature, FoundShip
from combat.imports.shapes import joined
from combat.rules.sheets import Sheet
from combat.shipyard import designs

A_PAGE = 900  # each tick is a field, and Django takes 1,000 in a request
# `bulk_create` would encode thousands of sheets while it held the database's write lock.
ADD_MONSTER = "INSERT INTO campaigns_monster (campaign_id, name, sheet) VALUES (%s, %s, %s)"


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

    def prepare(self) -> None:
        finds = self.upload.haul.finds
        if not self.cleaned_data["everything"]:
            finds = tuple(finds[number] for number in self.cleaned_data["picked"])
        self.ships = [find.design for find in finds if isinstance(find, FoundShip)]
        sheets = [find.sheet for find in finds if isinstance(find, FoundCreature)]
        held = set(self.campaign.monsters.values_list("sheet", flat=True)) if sheets else set()
        fresh = [sheet for sheet in sheets if sheet not in held]
        self.rows = [(self.campaign.pk, s.name, stored.to_json(s, Sheet)) for s in fresh]
        self.same = len(sheets) - len(fresh)

    def save(self) -> tuple[str, str]:
        art = self.upload.haul.pictures
        for design in self.ships:
            decks = tuple(with_art(deck, self.campaign, art) for deck in design.decks)
            designs.create(self.member, replace(design, decks=decks))
        with connection.cursor() as cursor:
            cursor.executemany(ADD_MONSTER, self.rows)
        counts = {"ship design": len(self.ships), "creature": len(self.rows)}
        made = [f"{n:,} {what}{pluralize(n)}" for what, n in counts.items() if n]
        news = f"Imported {joined(made or ['nothing new'])}."
        if self.same:
            news += f" The bestiary already had {self.same:,} exactly as in the file."
        return news, self.campaign.get_absolute_url()
