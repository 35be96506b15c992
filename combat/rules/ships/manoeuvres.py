"""The manoeuvre roll, and what each manoeuvre leaves on the ship."""

from typing import NamedTuple

from msgspec.structs import replace

from combat.rules import rolls
from combat.rules.effects import for_a_round
from combat.rules.modifiers import Charm, Modifier
from combat.rules.play import Play
from combat.rules.rolls import D20
from combat.rules.ships import helm
from combat.rules.ships.officer_rolls import Way, for_the_ship, ship_action
from combat.rules.state import Battle, Creature, Effect, Ship

_SURE_SHOTS = Modifier("advantage", "attack")
_WILD_SHOTS = Modifier("disadvantage", "attack")
EASY_TO_HIT = Modifier("advantage", "attacked")
HARD_TO_HIT = Modifier("disadvantage", "attacked")

EXPOSED = for_a_round("Exposed", _WILD_SHOTS, EASY_TO_HIT)
FAILURE = "Failure exposes the ship: its attacks have disadvantage, and those on it advantage."


class Manoeuvre(NamedTuple):
    name: str
    dc: int
    charm: Charm | None = None


def _lasting(name: str, dc: int, *modifiers: Modifier) -> Manoeuvre:
    return Manoeuvre(name, dc, for_a_round(name, *modifiers))


NORMAL_OPERATION = Manoeuvre("Normal operation", 10)
OFFENSIVE = _lasting("Offensive manoeuvre", 20, _SURE_SHOTS)
DEFENSIVE = _lasting("Defensive manoeuvre", 20, HARD_TO_HIT)
FULL_OFFENCE = _lasting("Full offence", 25, Modifier("vulnerability", "attack"), EASY_TO_HIT)
FULL_DEFENCE = _lasting("Full defence", 25, Modifier("resistance", "attacked"), _WILD_SHOTS)
RAM = Manoeuvre("Ram", 20)


def manoeuvre_roll(state: Battle, ship: Ship, helmsman: Creature) -> D20:
    ability = helmsman.sheet.spellcasting or "int"
    way: Way = (ability,), ("space vehicles",)
    d20 = ship_action(state, ship, helmsman, "spelljammer", way, "manoeuvre")
    for_the_ship(d20, ship, "check", "manoeuvre", ability=ability)
    d20.label = "Manoeuvre"
    return d20


def mark(play: Play, ship: Ship, *done: str) -> None:
    ship = play.ship(ship)
    play.put(replace(ship, done=ship.done | set(done)))


def attempt(play: Play, ship: Ship, d20: D20, manoeuvre: Manoeuvre) -> bool:
    """Roll a manoeuvre into the log's latest entry, and leave the ship the better or exposed."""
    success = rolls.meets(play, d20, manoeuvre.dc)
    play.log.verdict("Success" if success else "Exposed", success)
    mark(play, ship, helm.MANOEUVRED)
    if charm := manoeuvre.charm if success else EXPOSED:
        play.add_effect(ship, Effect(charm, "manoeuvres", clock=ship.id))
    return success


def hold_course(play: Play, ship: Ship, d20: D20 | None = None) -> None:
    helmsman = helm.pilot(play.state, ship)
    play.log.begin("manoeuvres", ship, " holds course", post="spelljammer")
    if helmsman and not play.state.options.unrolled_course:
        attempt(play, ship, d20 or manoeuvre_roll(play.state, ship, helmsman), NORMAL_OPERATION)
    else:
        mark(play, ship, helm.MANOEUVRED)
