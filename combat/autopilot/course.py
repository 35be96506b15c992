"""Where the Spelljammer takes the ship."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from combat.autopilot import ranges
from combat.autopilot.watch import Steps, Watch
from combat.rules import targets
from combat.rules.actions.manoeuvres import Ram
from combat.rules.actions.spelljammer import Sail
from combat.rules.fighting.shelter import shelter
from combat.rules.geometry.cover import Cover
from combat.rules.moving import rails, ramming, sailing
from combat.rules.ships import helm
from combat.rules.state import Creature, Piece, Ship
from combat.rules.terms import SQUARE_FEET

MOST_LEGS = 3
RUN_UP_FEET = 2 * ramming.LEAST_RUN
VEERS = (0, 1, -1, 2, -2)  # eighths of a turn, to get round what is in the way


def is_boarding(watch: Watch) -> bool:
    """Whether a ship that means to board lies alongside her quarry."""
    quarry = watch.quarry
    keen = isinstance(quarry, Ship) and watch.temperament == "boarder"
    return bool(keen and quarry and watch.gap(quarry) <= rails.TOUCHING_FEET)


def feet_to_go(watch: Watch, quarry: Piece) -> int:
    """How much nearer the ship would like to be: negative if she would be farther off."""
    return watch.gap(quarry) - ranges.wanted_gap(watch, quarry)


def steer(watch: Watch) -> Steps:
    for _ in range(MOST_LEGS):
        pilot, quarry = watch.officer("spelljammer"), watch.quarry
        if not (pilot and quarry and helm.movement_left(watch.view, watch.ship)):
            return
        before = watch.ship
        yield from watch.first("move", _legs(watch, pilot, quarry))
        if watch.ship.moved == before.moved:
            return


def _legs(watch: Watch, pilot: Creature, quarry: Piece) -> Iterator[Sail]:
    view, ship = watch.view, watch.ship
    left, feet = helm.movement_left(view, ship), feet_to_go(watch, quarry)
    towards = sailing.heading_to(targets.centre(ship), targets.centre(quarry))
    if is_boarding(watch):
        return
    if ranges.would_ram(watch) and not pilot.spent.action and helm.MANOEUVRED not in ship.done:
        if feet <= left and watch.allows(Ram(actor=pilot.id, target=quarry.id)):
            return
        if feet < ramming.LEAST_RUN and not ship.moved:
            yield Sail(actor=pilot.id, heading=ship.heading, feet=-ramming.LEAST_RUN)
            feet = -RUN_UP_FEET
        elif RUN_UP_FEET < feet <= left:
            feet = max(SQUARE_FEET, (feet - RUN_UP_FEET) // 10 * SQUARE_FEET)
    elif view.bodies and feet > -ranges.FAR_AWAY / 2 and _is_screened(watch, quarry):
        towards, feet = towards + 1, left
    if feet:
        yield from _runs(watch, pilot, (towards + 4 * (feet < 0)) % 8, min(abs(feet), left))


def _runs(watch: Watch, pilot: Creature, heading: int, feet: int) -> Iterator[Sail]:
    """Ways to make some ground on a heading, best first. A ship that can't turn may back up."""
    ship = watch.ship
    for veer in VEERS:
        turned = replace(ship, heading=(heading + veer) % 8)
        clear = min(feet, sailing.clear_run(watch.view, turned))
        if run := min(feet, math.ceil(clear / SQUARE_FEET - 1e-3) * SQUARE_FEET):
            yield Sail(actor=pilot.id, heading=turned.heading, feet=run)
    if (heading - ship.heading) % 8 in (3, 4, 5):
        yield Sail(actor=pilot.id, heading=ship.heading, feet=-(feet // 10 * SQUARE_FEET))


def _is_screened(watch: Watch, quarry: Piece) -> bool:
    view = watch.view
    ends = targets.of(view, watch.ship), targets.of(view, quarry)
    return shelter(view, *ends).cover is Cover.TOTAL
