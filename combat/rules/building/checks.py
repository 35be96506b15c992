"""Everything that is wrong with a design, all at once. Only a ship with no errors sails."""

from collections.abc import Iterator

from combat.rules.building import figures
from combat.rules.building.deck_checks import deck_problems
from combat.rules.building.limits import MOST_STATIONS
from combat.rules.building.problem import Problem as Problem
from combat.rules.building.problem import Severity, error
from combat.rules.building.station_checks import station_problems
from combat.rules.geometry.decks import layout
from combat.rules.geometry.joins import cut_off
from combat.rules.ships.design import Design
from combat.rules.ships.stations import FITTINGS, Kind
from combat.rules.state import MOST_CREATURES

WITHOUT: dict[Kind, tuple[Severity, str]] = {
    "helm": ("error", "She can't fly without one."),
    "core": ("error", "Nothing aboard has power without one."),
    "wheel": ("warning", "A Captain will have no post."),
    "spellglass": ("warning", "A Navigator will have no post."),
    "fins": ("warning", "Rig them at one rail, and they spread on both sides."),
}


def problems(design: Design) -> list[Problem]:
    """Errors come first."""
    if (count := len(design.stations)) > MOST_STATIONS:
        return [error(f"There are {count:,} stations", f"A ship can have up to {MOST_STATIONS}.")]
    drawn = [deck.structure for deck in layout(design).decks]
    adrift = cut_off(drawn, lambda deck: deck.pieces)
    shut_in = cut_off(drawn, lambda deck: deck.walks)
    found = [
        *station_problems(design, adrift, shut_in),
        *deck_problems(design, adrift, shut_in),
        *_whole_ship(design),
    ]
    return sorted(found, key=lambda problem: problem.severity != "error")


def errors(design: Design) -> list[Problem]:
    return [problem for problem in problems(design) if problem.severity == "error"]


def seaworthy(design: Design) -> bool:
    return not errors(design)


def _whole_ship(design: Design) -> Iterator[Problem]:
    kinds = {station.kind for station in design.stations}
    for kind, (severity, advice) in WITHOUT.items():
        if kind not in kinds:
            yield Problem(severity, f"No {FITTINGS[kind].name}", advice)
    if (left := figures.cargo(design).left) < 0:
        yield error(
            f"{-left:,} {'ton' if left == -1 else 'tons'} over her cargo",
            "Remove a station, or give the hull more cargo or standard mounts.",
        )
    company = figures.crew_aboard(design) + figures.officers_needed(design)
    room = layout(design).standing_room
    if company > MOST_CREATURES:
        yield error(
            f"She carries {company:,} people", f"A battle holds up to {MOST_CREATURES} creatures."
        )
    elif company > room > 0:
        yield error(
            f"Her company of {company} has standing room for {room}",
            "Carry fewer crew or deckhands, or add deck.",
        )
