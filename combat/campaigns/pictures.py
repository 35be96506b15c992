"""Uploaded pictures: checked, encoded afresh, and shown only to their campaign."""

from weakref import WeakKeyDictionary

from django.core.files.base import ContentFile
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound

from combat.campaigns.access import member_of
from combat.campaigns.fields import new_key
from combat.campaigns.models import Campaign, Picture
from combat.imports import images
from combat.imports.files import check_size
from combat.isolation import isolated
from combat.rules.errors import Refusal

PORTRAIT_SIDE = 256
BLANK = '<svg xmlns="http://www.w3.org/2000/svg"/>'
FOR_A_YEAR = {"Cache-Control": f"private, max-age={365 * 24 * 60 * 60}, immutable"}

_portraits: "WeakKeyDictionary[UploadedFile[bytes], bytes | str]" = WeakKeyDictionary()


def reencode(data: bytes, longest_side: int = images.DECK_SIDE) -> bytes:
    check_size(data)
    return isolated(images.as_webp, data, longest_side)


def portrait(upload: "UploadedFile[bytes]") -> bytes:
    """Each upload is read once, so a view can have that done before it takes a lock."""
    if upload not in _portraits:
        try:
            _portraits[upload] = reencode(upload.read(), PORTRAIT_SIDE)
        except Refusal as refusal:
            _portraits[upload] = str(refusal)
    if isinstance(webp_or_reason := _portraits[upload], str):
        raise Refusal(webp_or_reason)
    return webp_or_reason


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
