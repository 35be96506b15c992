"""Cuts deck plans into pieces that fit a page at a scale that can be read."""

from math import ceil
from typing import NamedTuple

from combat.rules.geometry.decks import layout
from combat.rules.ships.design import Design
from combat.shipyard.drawing import Frame
from combat.shipyard.drawing_paths import UNIT

MAX_COLUMNS, MAX_ROWS = 30, 36  # on A4 or Letter a square is then 5.8 mm, and a label 8 pt
MIN_COLUMNS = 18  # of the page's width, so that a skiff isn't blown up to fill it
OVERLAP = 4  # squares, so that a label or a station on a cut is whole in one piece


class Piece(NamedTuple):
    columns: range
    rows: range

    @property
    def plan(self) -> Frame:
        squares = self.columns.start, self.rows.start, len(self.columns), len(self.rows)
        return Frame(*(UNIT * count for count in squares))

    @property
    def frame(self) -> Frame:
        """The plan, and its rulers above and to the left."""
        x, y, width, height = self.plan
        return Frame(x - UNIT, y - UNIT, max(width, MIN_COLUMNS * UNIT) + UNIT, height + UNIT)


def pieces(design: Design, level: int) -> list[Piece]:
    """Stern first. They take in the hull, this deck's stations, and a margin for the prow."""
    plan = layout(design)
    boxes = [
        plan.bounds,
        *(box for s in design.stations if s.deck == level for box in plan.boxes(s)),
    ]
    left, right = min(x for x, _, _, _ in boxes), max(x + length for x, _, length, _ in boxes)
    top, bottom = min(y for _, y, _, _ in boxes), max(y + beam for _, y, _, beam in boxes)
    return [
        Piece(columns, rows)
        for columns in _cut(left - 1, right + 3, MAX_COLUMNS)
        for rows in _cut(top - 1, bottom + 1, MAX_ROWS)
    ]


def _cut(start: int, end: int, longest: int) -> list[range]:
    count = max(ceil((end - start - OVERLAP) / (longest - OVERLAP)), 1)
    step = ceil((end - start - OVERLAP) / count)
    return [range(start + n * step, start + (n + 1) * step + OVERLAP) for n in range(count)]
