"""Uploaded pictures: checked, encoded afresh, and shown only to their campaign."""

from django.core.files.base import ContentFile
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound

from combat.campaigns.access import member_of
from combat.campaigns.fields import new_key
from combat.campaigns.models import Campaign, Picture
from combat.imports import images
from combat.imports.files import check_size
from combat.isolation import isolated

PORTRAIT_SIDE = 256
BLANK = '<svg xmlns="http://www.w3.org/2000/svg"/>'
FOR_A_YEAR = {"Cache-Control": f"private, max-age={365 * 24 * 60 * 60}, immutable"}


def reencode(data: bytes, longest_side: int = images.DECK_SIDE) -> bytes:
    check_size(data)
    return isolated(images.as_webp, data, longest_side)


def turned(webp: bytes, turns: int) -> bytes:
    return isolated(images.turned, webp, turns) if turns else webp


def store(campaign: Campaign, webp: bytes, key: str = "") -> Picture:
    """Keep what `reencode` made."""
    file = ContentFile(webp, name=f"{new_key()}.webp")
    return campaign.pictures.create(key=key or new_key(), file=file)


def picture(request: HttpRequest, campaign_id: int, key: str) -> HttpResponse:
    campaign = member_of(request, campaign_id).campaign
    try:
        with campaign.pictures.get(key=key).file.open("rb") as file:
            return HttpResponse(file.read(), content_type="image/webp", headers=FOR_A_YEAR)
    except (Picture.DoesNotExist, FileNotFoundError):
        # A browser draws the body of a 404, and would otherwise stretch its broken-picture icon.
        return HttpResponseNotFound(BLANK, content_type="image/svg+xml")
