"""Where a freshly uploaded picture first lies on its deck."""

import io

from PIL import Image

from combat.rules.building.edits import change_deck
from combat.rules.geometry.decks import layout
from combat.rules.ships.design import Art, Design
from combat.shipyard.builder.view import Subject

BARE_SHEET = 2, 6, 24, 8  # a box to fill, before there is a hull


def with_art(design: Design, subject: Subject, key: str, webp: bytes) -> Design:
    """Undistorted, centred on the ship, and as long as she is."""
    bounds = layout(design).bounds
    x, y, length, beam = bounds if bounds[2] else BARE_SHEET
    with Image.open(io.BytesIO(webp)) as image:
        height = min(max(round(length * image.height / image.width, 2), 0.1), 200)
    art = Art(key, x, round(y + (beam - height) / 2, 2), length, height)
    return change_deck(design, subject.level(design), art=art)
