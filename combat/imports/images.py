"""Unpacking and encoding pictures. The server does this only through `isolated`."""

import io

from PIL import ExifTags, Image, ImageOps

from combat.rules.errors import Refusal, require

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
MOST_PIXELS = 100_000_000
MOST_WEBP_PIXELS = 50_000_000  # it takes four times the memory to unpack
DECK_SIDE = 4096
STRIP = 128
ORIENTATION = ExifTags.Base.Orientation

Image.MAX_IMAGE_PIXELS = MOST_PIXELS  # Pillow warns above this, and refuses at twice it
TOO_LARGE = f"That picture is larger than the limit of {MOST_PIXELS // 1_000_000} megapixels."
WEBP_TOO_LARGE = f"That WebP is over {MOST_WEBP_PIXELS // 1_000_000} megapixels. Save it as a PNG."


def as_webp(data: bytes, longest_side: int = DECK_SIDE) -> bytes:
    """A WebP of the pixels alone, so that nothing else in the upload reaches a browser."""
    try:
        with Image.open(io.BytesIO(data), formats=FORMATS) as image:
            pixels = image.width * image.height
            require(pixels <= MOST_PIXELS, TOO_LARGE)
            require(pixels <= MOST_WEBP_PIXELS or image.format != "WEBP", WEBP_TOO_LARGE)
            small = shrunk(image, longest_side)
            small.getexif()[ORIENTATION] = image.getexif().get(ORIENTATION, 1)
            image.close()  # frees its pixels
        ImageOps.exif_transpose(small, in_place=True)
    except Image.DecompressionBombError as error:
        raise Refusal(TOO_LARGE) from error
    except (OSError, SyntaxError, ValueError) as error:
        raise Refusal("That isn't a whole PNG, JPEG, WebP or GIF picture.") from error
    return _encoded(small)


def turned(webp: bytes, turns: int) -> bytes:
    """By quarter turns, clockwise."""
    return _encoded(Image.open(io.BytesIO(webp)).rotate(-90 * turns, expand=True))


def _encoded(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "WEBP", quality=85, method=2)
    return file.getvalue()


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
