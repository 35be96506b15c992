import io
import struct
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from combat.campaigns.pictures import reencode, store
from combat.imports.images import as_webp
from combat.rules.errors import Refusal
from tests.cast import client_of


def png(width, height):
    file = io.BytesIO()
    Image.linear_gradient("L").resize((width, height)).save(file, "PNG")
    return file.getvalue()


def claiming(width, height):
    """A tiny PNG whose header claims this size."""
    small = png(1, 1)
    header = b"IHDR" + struct.pack(">II", width, height) + small[24:29]
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]


def test_only_the_pixels_are_kept_and_a_large_picture_shrinks():
    webp = reencode(png(800, 400) + b"<script>alert(1)</script>", longest_side=200)
    image = Image.open(io.BytesIO(webp))
    assert (image.format, image.size) == ("WEBP", (200, 100))
    assert b"script" not in webp
    greys = [image.convert("L").getpixel((100, y)) for y in range(100)]
    assert greys == pytest.approx([2.55 * (y + 0.5) for y in range(100)], abs=4)


def test_a_phone_photo_is_turned_upright():
    file, exif = io.BytesIO(), Image.Exif()
    exif[0x0112] = 6  # taken with the phone on its side
    Image.new("RGB", (40, 20)).save(file, "JPEG", exif=exif)
    assert Image.open(io.BytesIO(reencode(file.getvalue()))).size == (20, 40)


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("side", [10_001, 60_000])
def test_a_picture_that_expands_hugely_is_refused_by_its_header(side):
    with pytest.raises(Refusal, match="100 megapixels"):
        reencode(claiming(side, side))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.integers(0, 120), st.binary(max_size=8), st.integers(0, 200))
def test_a_damaged_picture_is_read_or_refused(at, junk, cut):
    whole = png(32, 32)
    try:
        webp = as_webp((whole[:at] + junk + whole[at + len(junk) :])[:cut])
    except Refusal:
        return
    assert webp[8:12] == b"WEBP"


def test_only_its_campaign_sees_a_picture(campaign, officer, removed, other_gm):
    address = store(campaign, reencode(png(8, 8))).get_absolute_url()
    seen = [client_of(who).get(address).status_code for who in (officer, removed, other_gm, None)]
    assert seen == [200, 404, 404, 404]


def test_a_deleted_campaign_takes_its_files(campaign, django_capture_on_commit_callbacks):
    file = store(campaign, reencode(png(8, 8))).file
    with django_capture_on_commit_callbacks(execute=True):
        campaign.delete()
    assert not file.storage.exists(file.name)


def test_a_webp_has_a_lower_limit(monkeypatch):
    webp = as_webp(png(20, 20))
    monkeypatch.setattr("combat.imports.images.MOST_WEBP_PIXELS", 399)
    assert as_webp(png(20, 20)) == webp
    with pytest.raises(Refusal, match="Save it as a PNG"):
        as_webp(webp)


def test_a_lost_picture_is_drawn_blank_and_asked_for_again(gm):
    picture = store(gm.campaign, as_webp(png(8, 8)))
    picture.file.storage.delete(picture.file.name)
    page = client_of(gm).get(picture.get_absolute_url())
    assert (page.status_code, page["Content-Type"]) == (404, "image/svg+xml")
    assert "Cache-Control" not in page
