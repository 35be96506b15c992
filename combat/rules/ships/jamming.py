"""Charging the helm for jamming speed."""

from msgspec.structs import replace

from combat.rules import targets
from combat.rules.play import Play
from combat.rules.ships.stability import unwrecked
from combat.rules.state import Battle, Piece, Ship

JAMMING_TURNS, SAME_SPACE_FEET, GARGANTUAN_FEET = 10, 5, 20


def can_jam(ship: Ship) -> bool:
    return bool(unwrecked(ship, "helm") and unwrecked(ship, "core"))


def is_paused(state: Battle, ship: Ship) -> bool:
    hull = targets.of(state, ship)
    others: list[Piece] = [other for other in state.ships.values() if other.id != ship.id]
    others += [c for c in state.creatures.values() if c.sheet.size == "gargantuan" and not c.dead]
    return any(targets.between(state, ship, other) <= SAME_SPACE_FEET for other in others) or any(
        2 * body.radius >= GARGANTUAN_FEET and targets.gap_to_body(hull, body) <= SAME_SPACE_FEET
        for body in state.bodies.values()
    )


def count_turn(play: Play, ship: Ship, count: int) -> None:
    if not can_jam(ship):
        play.put(replace(ship, jamming=None))
        play.log.row("Jamming", "Stopped: it needs a Helm and a Core", rule="jamming")
    elif is_paused(play.state, ship):
        play.log.row("Jamming", f"Paused at {count} of {JAMMING_TURNS}", rule="jamming")
    elif count + 1 < JAMMING_TURNS:
        play.put(replace(ship, jamming=count + 1))
        play.log.row("Jamming", f"{count + 1} of {JAMMING_TURNS}", rule="jamming")
    else:
        play.put(replace(ship, jamming=None, fate="jammed away"))
        play.log.begin("jamming", ship, " reaches jamming speed, and is gone")
