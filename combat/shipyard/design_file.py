"""A campaign's design to and from its file, with the pictures that it uses."""

import re

import msgspec
from django.db import transaction
from msgspec.structs import replace

from combat.campaigns import pictures
from combat.campaigns.models import Campaign, Member, Picture
from combat.imports.design_file import FORMAT, VERSION, DesignFile
from combat.imports.files import read_design
from combat.isolation import isolated
from combat.rules.errors import Refusal, require
from combat.rules.ships.design import Deck, Design
from combat.shipyard import designs
from combat.shipyard.models import ShipDesign

SPREAD_EDGE = re.compile(rb"\[\n\s*(-?\d+),\s*(-?\d+),\s*(-?\d+),\s*(-?\d+)\s*]")


def lost_art(draft: ShipDesign) -> list[Deck]:
    """The decks whose picture's file has gone from the data folder."""
    held = _held(draft.campaign, draft.design)
    return [deck for deck in draft.design.decks if deck.art and deck.art.picture not in held]


def write(draft: ShipDesign) -> bytes:
    """A deck whose picture is lost goes without art."""
    art = {}
    for key, picture in _held(draft.campaign, draft.design).items():
        with picture.file.open("rb") as file:
            art[key] = file.read()
    decks = tuple(
        replace(deck, art=None) if deck.art and deck.art.picture not in art else deck
        for deck in draft.design.decks
    )
    whole = DesignFile(FORMAT, VERSION, replace(draft.design, decks=decks), art)
    text = msgspec.json.format(msgspec.json.encode(whole))
    return SPREAD_EDGE.sub(rb"[\1, \2, \3, \4]", text) + b"\n"


def read(data: bytes) -> DesignFile:
    return isolated(read_design, data)


def keep(member: Member, file: DesignFile) -> ShipDesign:
    """Add it to the campaign, with whichever of its pictures the campaign lacks."""
    held = _held(member.campaign, file.design)
    fresh = {key: _picture(file, key) for key in file.art.difference(held)}
    with transaction.atomic():
        member.campaign.pictures.filter(key__in=fresh).delete()  # their files are lost
        for key, webp in fresh.items():
            pictures.store(member.campaign, webp, key)
        return designs.create(member, file.design)


def _held(campaign: Campaign, design: Design) -> dict[str, Picture]:
    keys = [deck.art.picture for deck in design.decks if deck.art]
    listed = campaign.pictures.filter(key__in=keys).order_by("key")
    return {one.key: one for one in listed if one.file.storage.exists(str(one.file.name))}


def _picture(file: DesignFile, key: str) -> bytes:
    require(key in file.pictures, f"A deck’s art is “{key}”, but “pictures” doesn’t hold it.")
    try:
        return pictures.reencode(file.pictures[key])
    except Refusal as refusal:
        raise Refusal(f"Picture “{key}”: {refusal}") from refusal
