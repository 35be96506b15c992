"""What can be wrong with a station: its record, where it stands, and getting people to it."""

from collections import Counter
from collections.abc import Iterator

from combat.rules.building.problem import Problem, error, warning
from combat.rules.geometry.decks import Layout, layout
from combat.rules.geometry.grid import edges_within, squares_of
from combat.rules.geometry.joins import Strays
from combat.rules.ships.design import Design, Spot, Station
from combat.rules.ships.quarters import hands, quarters
from combat.rules.state import HULL


def station_problems(design: Design, adrift: Strays, shut_in: Strays) -> Iterator[Problem]:
    plan = layout(design)
    ids = Counter([HULL, *(station.id for station in design.stations)])
    built: dict[Spot, Station] = {}
    for station in design.stations:
        if not 0 <= station.deck < len(design.decks):
            yield error(f"{_is(station)} on a deck that isn't there", "Remove it.")
            continue
        yield from _record(station, shares_id=ids[station.id] > 1)
        if misplaced := list(_placing(plan, station, built)):
            yield from misplaced
        elif station.box[:2] not in adrift[station.deck]:  # the deck's own problem covers that
            yield from _working(design, station, shut_in)


def _record(station: Station, shares_id: bool) -> Iterator[Problem]:
    here, weapon = (station.deck, squares_of(station.box)), station.weapon
    again = "Remove it and place it again."
    if shares_id:
        yield error(f"The id “{station.id}” is used twice", again, *here)
    if bool(weapon) != (station.kind == "weapon"):
        yield error(f"{_is(station)} the wrong kind of station", again, *here)
    if len(station.crew) > (most := station.fitting.crew):
        yield error(f"{_is(station)} overmanned", f"Its crew can be {most} at most.", *here)
    if weapon and not weapon.min_range < weapon.long_range >= weapon.range:
        advice = "Its long range must reach its normal range, and pass its minimum."
        yield error(f"The {station.name} has its ranges out of order", advice, *here)


def _placing(plan: Layout, station: Station, built: dict[Spot, Station]) -> Iterator[Problem]:
    level, deck = station.deck, plan.decks[station.deck]
    squares = frozenset(squares_of(station.box))
    if station.kind == "fins":
        if not plan.beside(station):
            advice = "Rig them beside a square where their crew can stand."
            yield error(f"{_is(station)} out of reach of the deck", advice, level, squares)
        return
    if off := squares - deck.squares:
        yield error(f"{_is(station)} off the hull", "Move it, or lay deck under it.", level, off)
    earlier = [built[level, x, y] for x, y in sorted(squares) if (level, x, y) in built]
    for other in dict.fromkeys(earlier):
        shared = squares.intersection(squares_of(other.box))
        yield error(f"{_is(station)} on the {other.name}", "Move one of them.", level, shared)
    built |= {(level, x, y): station for x, y in squares}
    drawn = deck.structure
    if under := (squares & drawn.solid) | (squares & drawn.clutter) | (squares & drawn.stairs):
        advice = "Nothing else can share its squares. Move it, or clear them."
        yield error(f"{_is(station)} built over something", advice, level, under)
    if not drawn.barriers.isdisjoint(edges_within(station.box)):
        advice = "Move it, or erase the wall."
        yield error(f"A wall runs through the {station.name}", advice, level, squares)


def _working(design: Design, station: Station, shut_in: Strays) -> Iterator[Problem]:
    plan = layout(design)
    here = station.deck, squares_of(station.box)
    beside = plan.beside(station)
    if beside and all(spot[1:] in shut_in[station.deck] for spot in beside):
        yield error(f"{_is(station)} walled in", "Nobody can reach it. Add a door.", *here)
    elif not beside:
        advice = "Nobody can stand beside it. Clear a square."
        yield error(f"{_is(station)} hemmed in", advice, *here)
    elif (room := len(quarters(design)[station.id])) < hands(station):
        advice = f"It needs {hands(station)} free beside it, and has {room}. Clear some squares."
        yield error(f"Too little room round the {station.name}", advice, *here)
    if station.kind in ("helm", "core") and not plan.sheltered(station):
        advice = "It is much safer below, or in a closed room."
        yield warning(f"{_is(station)} on open deck", advice, *here)


def _is(station: Station) -> str:
    return f"The {station.name} {'are' if station.name == 'Fins' else 'is'}"
