"""A design as `templates/art/ship.jinja` draws it, in deck coordinates of 20 units a square."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from django.urls import reverse

from combat.rules.geometry.decks import layout
from combat.rules.geometry.structure import structure
from combat.rules.ships.design import Deck, Design, Spot, Square, Station
from combat.shipyard.drawing_decks import DeckDrawing, Roof, deck_drawing, roofs, shell
from combat.shipyard.drawing_paths import UNIT, patches, point

BOWSPRIT, RUDDER, YARDARM = 4.5, 2.6, 2  # how many squares each reaches past the hull


class Frame(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def __str__(self) -> str:
        return " ".join(map(str, self))


class Level(NamedTuple):
    number: int
    deck: Deck
    drawn: DeckDrawing
    outline: str
    roofs: list[Roof]
    stations: list[Station]
    views: str  # the decks from which this one shows: itself, and the open ones over it


class Trim(NamedTuple):
    """Where the ornaments go, as SVG transforms."""

    prows: list[str]
    sterns: list[str]
    lanterns: list[str]


@dataclass(frozen=True)
class Drawing:
    design: Design
    outline: str
    pictures: dict[int, str]  # by deck, the address of its art
    levels: list[Level]  # lowest first, as they are painted
    trim: Trim
    fins: dict[str, tuple[str, str]]  # by station, the transforms of the pair
    middle: complex
    frame: Frame  # round all that is drawn


@lru_cache(maxsize=128)
def drawing(design: Design, campaign_id: int = 0, roofed: frozenset[Spot] = frozenset()) -> Drawing:
    """Uploaded art needs its campaign. `roofed` holds the squares that can't be seen into."""
    plan = layout(design)
    squares = frozenset[Square]().union(*(deck.squares for deck in plan.decks))
    x, y, length, beam = plan.bounds
    near, far = complex(x, y), complex(x + length, y + beam)
    middle = (near + far) / 2
    bow = int(near.real + (far - near).real * 0.6)
    outline, prows = shell(squares, bow)
    fins = [station for station in design.stations if station.kind == "fins"]
    reach = max([(far - near).imag / 2 + YARDARM, *(_span(fin, middle) for fin in fins)])
    aft = min([near.real - RUDDER, *(fin.x - 0.5 for fin in fins)])
    fore = max([far.real, *(prow.real for prow in prows), *(fin.x for fin in fins)]) + BOWSPRIT
    frame = aft, middle.imag - reach, fore - aft, 2 * reach
    return Drawing(
        design=design,
        outline=outline,
        pictures={
            number: reverse("picture", args=[campaign_id, deck.art.picture])
            for number, deck in enumerate(design.decks)
            if deck.art and campaign_id
        },
        levels=[_level(design, number, bow, roofed) for number in reversed(range(len(plan.decks)))],
        trim=_trim(squares, prows, near, far),
        fins={fin.id: _pair(fin, middle) for fin in fins},
        middle=middle * UNIT,
        frame=Frame(*(round(length * UNIT) for length in frame)),
    )


def _level(design: Design, number: int, bow: int, roofed: frozenset[Spot]) -> Level:
    deck = design.decks[number]
    over = [n for n in range(number) if deck.above and design.decks[n].above]
    return Level(
        number=number,
        deck=deck,
        drawn=deck_drawing(deck),
        outline=shell(structure(deck).squares, bow)[0],
        roofs=roofs(frozenset((x, y) for n, x, y in roofed if n == number)),
        stations=[s for s in design.stations if s.deck == number and s.kind != "fins"],
        views=" ".join(map(str, [*over, number])),
    )


def _span(fin: Station, middle: complex) -> float:
    return abs(fin.y + 2 - middle.imag) + 2.4


def _pair(fin: Station, middle: complex) -> tuple[str, str]:
    """The art stands on the inboard edge of the Fins' squares, and again across the keel."""
    root = max(abs(fin.y + 2 - middle.imag) - 2, 0) + 0.1
    port, starboard = (point(complex(fin.x + 0.2, middle.imag + way * root)) for way in (-1, 1))
    return f"translate({port}) scale(.94)", f"translate({starboard}) scale(.94 -.94)"


def _trim(squares: frozenset[Square], prows: list[complex], near: complex, far: complex) -> Trim:
    size = f"scale({min(max((far - near).real / 26, 0.55), 1.25):.2f})"
    stern = int(near.real)
    aftmost = {(stern, y) for y in range(int(near.imag), int(far.imag))}
    transoms = patches(aftmost & squares) if prows else []
    foremost = max((prow.real for prow in prows), default=0)
    return Trim(
        prows=[f"translate({point(p)}) {size}" for p in prows if p.real > foremost - 1],
        sterns=[
            f"translate({point(complex(stern - 0.5, (top + bottom).imag / 2))}) {size}"
            for top, bottom in transoms
        ],
        lanterns=[
            f"translate({point(complex(stern - 0.3, y))})"
            for top, bottom in transoms
            if (bottom - top).imag > 1
            for y in (top.imag - 0.1, bottom.imag + 0.1)
        ],
    )
