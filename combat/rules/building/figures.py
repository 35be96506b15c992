"""The numbers that follow from a design."""

from collections import Counter
from typing import NamedTuple

from combat.rules.geometry.decks import layout
from combat.rules.ships.design import Design
from combat.rules.ships.stations import SQUARES_A_SIDE
from combat.rules.terms import SQUARE_FEET


class Cargo(NamedTuple):
    """In tons."""

    listed: int
    used: int

    @property
    def left(self) -> int:
        return self.listed - self.used


def cargo(design: Design) -> Cargo:
    """Each station beyond the standard fit takes a ton for each of its squares."""
    used = 0
    for kind, count in Counter(station.kind for station in design.stations).items():
        standard = design.hull.mounts if kind == "weapon" else 1
        used += max(count - standard, 0) * SQUARES_A_SIDE[kind] ** 2
    return Cargo(design.hull.cargo, used)


def crew_needed(design: Design) -> int:
    """To work every station at full strength, officers aside."""
    return sum(station.fitting.crew for station in design.stations)


def officers_needed(design: Design) -> int:
    return len({station.kind for station in design.stations} - {"fins"})


def crew_aboard(design: Design) -> int:
    """Those who sail with it when it is launched, officers aside."""
    return design.deckhands + sum(len(station.crew) for station in design.stations)


def keel_and_beam(design: Design) -> tuple[int, int]:
    """In feet."""
    _, _, length, width = layout(design).bounds
    return length * SQUARE_FEET, width * SQUARE_FEET


def suggested_tonnage(design: Design) -> int:
    keel, beam = keel_and_beam(design)
    return keel * beam // 100
