"""Uploaded pictures: checked, encoded afresh, and shown only to their campaign."""

import io
import threading

from django.conf import settings
from django.core.files.base import ContentFile
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import cache_control
from PIL import ExifTags, Image, ImageOps

from combat.campaigns.access import member_of
from combat.campaigns.fields import new_key
from combat.campaigns.models import Campaign, Picture
from combat.rules.errors import Refusal, require

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
MOST_PIXELS = 100_000_000
DECK_SIDE, PORTRAIT_SIDE = 4096, 256
STRIP = 128
ORIENTATION = ExifTags.Base.Orientation
ONE_AT_A_TIME = threading.Lock()  # the largest picture takes 400 MB to unpack

Image.MAX_IMAGE_PIXELS = MOST_PIXELS  # Pillow warns above this, and refuses at twice it
TOO_LARGE = f"That picture is larger than the limit of {MOST_PIXELS // 1_000_000} megapixels."


def reencode(data: bytes, longest_side: int = DECK_SIDE) -> bytes:
    """A WebP of the pixels alone, so that nothing else in the upload reaches a browser."""
    require(len(data) <= settings.MOST_UPLOAD_BYTES, "That file is larger than the limit of 64 MB.")
    try:
        with ONE_AT_A_TIME, Image.open(io.BytesIO(data), formats=FORMATS) as image:
            require(image.width * image.height <= MOST_PIXELS, TOO_LARGE)
            small = shrunk(image, longest_side)
            small.getexif()[ORIENTATION] = image.getexif().get(ORIENTATION, 1)
            image.close()  # frees its pixels
        ImageOps.exif_transpose(small, in_place=True)
    except Image.DecompressionBombError as error:
        raise Refusal(TOO_LARGE) from error
    except (OSError, SyntaxError, ValueError) as error:
        raise Refusal("That isn't a whole PNG, JPEG, WebP or GIF picture.") from error
    encoded = io.BytesIO()
    small.save(encoded, "WEBP", quality=85, method=2)
    return encoded.getvalue()


def shrunk(image: Image.Image, longest_side: int) -> Image.Image:
    """In strips, because `thumbnail` makes a second copy at full size."""
    scale = min(1, longest_side / max(image.size))
    width, height = (max(1, round(side * scale)) for side in image.size)
    image.draft(None, (width, height))  # a JPEG can be unpacked smaller
    small = Image.new("RGBA", (width, height))
    rows = max(1, round(STRIP * scale))
    for top in range(0, height, rows):
        bottom = min(top + rows, height)
        box = (0, top * image.height // height, image.width, bottom * image.height // height)
        strip = image.crop(box).convert("RGBA")
        small.paste(strip.resize((width, bottom - top), Image.Resampling.BOX), (0, top))
    return small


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
