"""The parts of a deck's picture that no battle changes."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from combat.rules.geometry.outline import outline
from combat.rules.geometry.structure import structure
from combat.rules.ships.design import (
    BARREL,
    BLOCK,
    CRATE,
    HATCH,
    MAST,
    STAIRS,
    Deck,
    Square,
)
from combat.shipyard.drawing_paths import UNIT, area_path, edge_path, hull_path, patches, point

OBJECTS = {
    BLOCK: "block",
    CRATE: "crate",
    BARREL: "barrel",
    STAIRS: "stairs",
    HATCH: "hatch",
    MAST: "mast-step",
}
MOST_MASTS = 24  # more than this are pillars, and carry no sails


class Mast(NamedTuple):
    at: str
    reach: int  # of its yard, to each side


class Roof(NamedTuple):
    area: str
    lit: str = ""
    dim: str = ""
    ridge: str = ""
    middle: str = ""


@dataclass(frozen=True)
class DeckDrawing:
    grid: str
    cabins: str
    objects: dict[str, str]
    masts: list[Mast]
    walls: str
    slits: str


@lru_cache(maxsize=256)
def deck_drawing(deck: Deck) -> DeckDrawing:
    built = structure(deck)
    squares, present = built.squares, "".join(deck.rows)
    masts = [_mast((near + far) / 2, squares) for near, far in patches(built.marked(MAST))]
    return DeckDrawing(
        grid=area_path(squares),
        cabins=area_path(frozenset[Square]().union(*built.rooms)) if deck.above else "",
        objects={name: area_path(built.marked(m)) for m, name in OBJECTS.items() if m in present},
        masts=masts if len(masts) <= MOST_MASTS else [],
        walls=edge_path(deck.walls + deck.slits),
        slits=edge_path(deck.slits),
    )


def _mast(at: complex, squares: frozenset[Square]) -> Mast:
    x, y, half_beam = int(at.real), int(at.imag), 1
    while (x, y + half_beam) in squares and (x, y - half_beam) in squares:
        half_beam += 1
    return Mast(point(at), round((half_beam + 1.6) * UNIT))


@lru_cache(maxsize=256)
def shell(squares: frozenset[Square], bow: int) -> tuple[str, list[complex]]:
    """The path of the hull round some squares, and the tips of its prows."""
    line = outline(squares, bow)
    return hull_path(line), line.prows


def roofs(squares: frozenset[Square]) -> list[Roof]:
    """A hipped roof over each rectangular patch, and a flat one over the rest."""
    hipped, flat = [], set(squares)
    for near, far in patches(squares):
        columns, rows = range(int(near.real), int(far.real)), range(int(near.imag), int(far.imag))
        patch = {(x, y) for x in columns for y in rows}
        if patch <= flat:
            flat -= patch
            hipped.append(_hipped(near, far))
    return [*hipped, Roof(area_path(frozenset(flat)))] if flat else hipped


def _hipped(near: complex, far: complex) -> Roof:
    middle, size = (near + far) / 2, far - near
    half_ridge = max(size.real - size.imag, size.real / 2) / 2
    a, b, c, d, aft, fore = map(
        point,
        (near, near + size.real, far, far - size.real, middle - half_ridge, middle + half_ridge),
    )
    return Roof(
        area=f"M{a} {b} {c} {d}z",
        lit=f"M{a} {b} {fore} {aft}z",
        dim=f"M{d} {c} {fore} {aft}z",
        ridge=f"M{a} {aft} {d}M{b} {fore} {c}M{aft} {fore}",
        middle=point(middle),
    )
