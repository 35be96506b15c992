"""A campaign's design to and from its file, with the pictures that it uses."""

import re

import msgspec
from django.db import transaction

from combat.campaigns import pictures
from combat.campaigns.models import Member
from combat.imports.design_file import FORMAT, VERSION, DesignFile, understand
from combat.imports.files import parse
from combat.rules.errors import Refusal, require
from combat.shipyard import designs
from combat.shipyard.models import ShipDesign

SPREAD_EDGE = re.compile(rb"\[\n\s*(-?\d+),\s*(-?\d+),\s*(-?\d+),\s*(-?\d+)\s*]")


def write(draft: ShipDesign) -> bytes:
    bare = DesignFile(FORMAT, VERSION, draft.design)
    art = {}
    for picture in draft.campaign.pictures.filter(key__in=bare.art).order_by("key"):
        with picture.file.open("rb") as file:
            art[picture.key] = file.read()
    text = msgspec.json.format(msgspec.json.encode(msgspec.structs.replace(bare, pictures=art)))
    return SPREAD_EDGE.sub(rb"[\1, \2, \3, \4]", text) + b"\n"


def read(data: bytes) -> DesignFile:
    return understand(parse(data))


def keep(member: Member, file: DesignFile) -> ShipDesign:
    """Add it to the campaign, with whichever of its pictures the campaign lacks."""
    held = member.campaign.pictures.filter(key__in=file.art).values_list("key", flat=True)
    fresh = {key: _picture(file, key) for key in file.art.difference(held)}
    with transaction.atomic():
        for key, webp in fresh.items():
            pictures.store(member.campaign, webp, key)
        return designs.create(member, file.design)


def _picture(file: DesignFile, key: str) -> bytes:
    require(key in file.pictures, f"A deck’s art is “{key}”, but “pictures” doesn’t hold it.")
    try:
        return pictures.reencode(file.pictures[key])
    except Refusal as refusal:
        raise Refusal(f"Picture “{key}”: {refusal}") from refusal
