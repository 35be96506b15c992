"""How a battle went, as one audience may know it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from msgspec.structs import replace

from combat.rules.log import Audience
from combat.rules.names import shown_name
from combat.rules.play import Play
from combat.rules.reports import CreatureReport, Report, ShipFigures, ShipReport
from combat.rules.ships.stability import hull_status
from combat.rules.state import HULL, Battle, Piece, Ship
from combat.rules.view import seen


class Summary(NamedTuple):
    rounds: int
    sides: dict[str, str]  # their names
    ships: list[ShipReport]
    dealers: list[CreatureReport]  # every officer, and whoever else dealt damage; the most first
    fallen: list[CreatureReport]


def summarise(state: Battle, audience: Audience) -> Summary:
    """What is in sight; its own pieces that have left; and others as they were last seen."""
    departed: list[Piece] = [*state.departed_ships.values(), *state.departed_creatures.values()]
    view = seen(state, audience).having(*(p for p in departed if audience in (None, {p.side})))
    reports = [*_reports(view), *_out_of_sight(view, _remembered(state, audience))]
    creatures = [report for report in reports if isinstance(report, CreatureReport)]
    return Summary(
        view.round,
        {report.side: state.sides[report.side].name for report in reports},
        [report for report in reports if isinstance(report, ShipReport)],
        sorted((c for c in creatures if c.dealt is not None), key=lambda c: -(c.dealt or 0)),
        [creature for creature in creatures if creature.dead],
    )


@contextmanager
def remembering(play: Play) -> Iterator[None]:
    """While pieces leave. Each side keeps what it saw of them, and of what it saw only by them."""
    before = play.state
    yield
    after, sides = play.state, dict(play.state.sides)
    for side in after.sides.values():
        old, new = (seen(state, frozenset({side.id})) for state in (before, after))
        known = [*_out_of_sight(old, side.last_seen), *_reports(old)]
        lost = (report for report in _out_of_sight(new, known) if report.side != side.id)
        sides[side.id] = replace(side, last_seen=tuple(lost))
    play.state = replace(after, sides=sides)


def _reports(view: Battle) -> Iterator[Report]:
    for ship in view.ships.values():
        fate = ship.fate if ship.fate and ship.fate != "undecided" else ""
        name, status = shown_name(view, ship), hull_status(ship).label
        yield ShipReport(ship.id, name, ship.side, status, fate, _figures(ship))
    for c in view.creatures.values():
        dealt = c.dealt if not c.veiled and (c.dealt or c.character) else None
        if c.dead or dealt is not None:
            yield CreatureReport(c.id, shown_name(view, c), c.side, c.post, c.dead, dealt)


def _figures(ship: Ship) -> ShipFigures | None:
    if ship.veiled:
        return None
    hp, history = ship.parts[HULL].hp, [(number - 1, hp) for number, hp in ship.hull_by_round]
    now = [(history[-1][0] + 1, hp)] if history else []
    return ShipFigures(hp, ship.design.hull.hp, ship.charges_spent, (*history, *now))


def _remembered(state: Battle, audience: Audience) -> list[Report]:
    """An audience of several sides has only what each remembers alike, or has as its own."""
    sides = [side for side in state.sides.values() if side.id in (audience or ())]
    memories = {side.id: dict.fromkeys(side.last_seen) for side in sides}
    return [
        report
        for report in dict.fromkeys(report for memory in memories.values() for report in memory)
        if all(report in memory or report.side == side for side, memory in memories.items())
    ]


def _out_of_sight(view: Battle, reports: Iterable[Report]) -> list[Report]:
    return [r for r in reports if r.id not in view.ships and r.id not in view.creatures]
