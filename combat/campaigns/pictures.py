"""Uploaded pictures: checked, encoded afresh, and shown only to their campaign."""

from django.core.files.base import ContentFile
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import cache_control

from combat.campaigns.access import member_of
from combat.campaigns.fields import new_key
from combat.campaigns.models import Campaign, Picture
from combat.imports import images
from combat.imports.files import check_size
from combat.isolation import isolated

PORTRAIT_SIDE = 256


def reencode(data: bytes, longest_side: int = images.DECK_SIDE) -> bytes:
    check_size(data)
    return isolated(images.as_webp, data, longest_side)


def turned(webp: bytes, turns: int) -> bytes:
    return isolated(images.turned, webp, turns) if turns else webp


def store(campaign: Campaign, webp: bytes, key: str = "") -> Picture:
    """Keep what `reencode` made."""
    file = ContentFile(webp, name=f"{new_key()}.webp")
    return campaign.pictures.create(key=key or new_key(), file=file)


@cache_control(private=True, max_age=365 * 24 * 60 * 60, immutable=True)
def picture(request: HttpRequest, campaign_id: int, key: str) -> HttpResponse:
    found = get_object_or_404(member_of(request, campaign_id).campaign.pictures, key=key)
    try:
        with found.file.open("rb") as file:
            return HttpResponse(file.read(), content_type="image/webp")
    except FileNotFoundError as error:
        raise Http404 from error
