"""What the previews' forms share."""

import dataclasses
from typing import Any

from django import forms
from django.http import HttpRequest
from django.urls import reverse
from msgspec.structs import replace

from combat.campaigns import pictures
from combat.campaigns.models import Campaign
from combat.desk.models import Upload
from combat.rules.ships.design import Deck, Design
from combat.shipyard.drawing import Drawing, drawing


class Choice(forms.Form):
    """What someone decides about an upload before it is saved."""

    template: str

    def __init__(self, upload: Upload, request: HttpRequest, data: Any = None) -> None:
        super().__init__(request.POST if request.method == "POST" else data)
        self.upload, self.member, self.campaign = upload, upload.member, upload.member.campaign

    def prepare(self) -> None:
        """Slow work belongs here, since `save` runs in a transaction for which every room waits."""

    def save(self) -> tuple[str, str]:
        """Returns what to tell them, and where to send them."""
        raise NotImplementedError


def with_art(deck: Deck, campaign: Campaign, art: dict[str, bytes]) -> Deck:
    """Stores the deck's picture, under a key of the campaign's."""
    if not deck.art:
        return deck
    stored = pictures.store(campaign, art[deck.art.picture])
    return replace(deck, art=replace(deck.art, picture=stored.key))


def sketch(upload: Upload, design: Design, turns: int = 0) -> Drawing:
    """The design as the builder would draw it, with pictures that are still in the upload."""
    place = [upload.member.campaign_id, upload.pk]
    addresses = {
        number: reverse("import-picture", args=[*place, deck.art.picture, turns])
        for number, deck in enumerate(design.decks)
        if deck.art
    }
    return dataclasses.replace(drawing(design), pictures=addresses)
