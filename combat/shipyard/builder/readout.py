"""The live figures, the damage plot and the numbered problems."""

from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from combat.rules.building import figures, firepower
from combat.rules.building.checks import Problem, problems
from combat.rules.geometry.decks import layout
from combat.rules.ships.design import Design, Square
from combat.shipyard.builder.sheet import where
from combat.shipyard.drawing import Frame
from combat.shipyard.drawing_paths import UNIT, area_path, corners

PLOT_WIDTH, PLOT_HEIGHT = 270, 56
GUNNERS_FIRES = 2
LABEL_ROOM = 30
MAX_BANDS = 60


class Figures(NamedTuple):
    squares: int
    keel: int
    beam: int
    cargo: figures.Cargo
    crew: int
    officers: int
    aboard: int
    tonnage: int
    broadside: int


class Plot(NamedTuple):
    every_weapon: str
    one_gunner: str
    most: int
    ticks: list[tuple[int, int]]  # x, and feet
    words: str


class Flag(NamedTuple):
    number: int
    problem: Problem
    where: str = ""
    path: str = ""
    frame: Frame | None = None


def figures_of(design: Design) -> Figures:
    return Figures(
        sum(len(deck.squares) for deck in layout(design).decks),
        *figures.keel_and_beam(design),
        figures.cargo(design),
        figures.crew_needed(design),
        figures.officers_needed(design),
        figures.crew_aboard(design),
        figures.suggested_tonnage(design),
        firepower.broadside(design),
    )


def plot(design: Design) -> Plot | None:
    """Range runs on a square-root scale, so that a cannon doesn't squash a ballista flat."""
    bands = firepower.range_bands(design)
    bands = bands[:: -(len(bands) // MAX_BANDS + 1)][::-1]  # each costs a look at every weapon
    every = [firepower.expected_damage(design, feet) for feet in bands]
    if not any(every):
        return None
    one = [firepower.expected_damage(design, feet, GUNNERS_FIRES) for feet in bands]
    xs = [round(PLOT_WIDTH * sqrt(feet / bands[-1])) for feet in bands]

    def steps(damages: list[float]) -> str:
        heights = (-round(PLOT_HEIGHT * damage / max(every), 1) for damage in damages)
        return "M0 0" + "".join(f"V{y}H{x}" for x, y in zip(xs, heights, strict=True)) + "V0"

    roomy = [after - x >= LABEL_ROOM for x, after in pairwise(xs)] + [True]
    return Plot(
        every_weapon=steps(every),
        one_gunner=steps(one),
        most=round(max(every)),
        ticks=[(x, feet) for x, feet, room in zip(xs, bands, roomy, strict=True) if room],
        words=", ".join(
            f"{d:.0f} out to {feet:,} ft" for d, feet in zip(every, bands, strict=True)
        ),
    )


def flags(design: Design) -> list[Flag]:
    return [
        Flag(number, found, where(at), area_path(frozenset(at)), _frame(at))
        if (at := found.squares)
        else Flag(number, found)
        for number, found in enumerate(problems(design), start=1)
    ]


def _frame(squares: tuple[Square, ...]) -> Frame:
    near, far = corners(complex(*square) for square in squares)
    size = far - near + 1 + 1j
    return Frame(*(round(n * UNIT) for n in (near.real, near.imag, size.real, size.imag)))


def new_errors(before: Design, after: Design) -> list[Problem]:
    """Titles are left out of the comparison, as placing one weapon can rename another."""
    old = {problem[2:] for problem in problems(before)}
    return [p for p in problems(after) if p.severity == "error" and p[2:] not in old]
