"""The rolls that officers make: for their ship actions, and to resist another's."""

from typing import Literal

from combat.rules import rolls
from combat.rules.modifiers import Trigger
from combat.rules.rolls import D20
from combat.rules.ships import posts
from combat.rules.ships.stability import Status, status, status_of
from combat.rules.state import Battle, Creature, Piece, Ship
from combat.rules.terms import CREW_BONUS, Ability, Post, Skill

Way = tuple[tuple[Ability, ...], tuple[Skill, ...]]
Contest = Literal["taunt", "barrel-roll", "dogfighting", "scan", "target-lock"]

NAVIGATION: Way = (("int", "wis"), ("navigator's tools",))
PILOTING: Way = (("dex",), ("space vehicles",))
ACROBATICS: Way = (("dex",), ("acrobatics",))
INSIGHT: Way = (("wis",), ("insight",))

# For each contest: who resists for a ship and how, then how a creature does.
RESISTED: dict[Contest, tuple[Post, Way, Way]] = {
    "taunt": ("captain", INSIGHT, INSIGHT),
    "barrel-roll": ("navigator", NAVIGATION, ACROBATICS),
    "dogfighting": ("spelljammer", PILOTING, ACROBATICS),
    "scan": ("navigator", NAVIGATION, (("int", "wis"), ())),
    "target-lock": ("spelljammer", PILOTING, (("dex",), ())),
}


def officers_check(officer: Creature, way: Way, *on: Trigger) -> D20:
    d20 = rolls.check(officer, *way, *on)
    if posts.lacks_statistics(officer):
        d20.add("Superior crew", CREW_BONUS["superior"])
    return d20


def ship_action(
    state: Battle, ship: Ship, officer: Creature, post: Post, way: Way, *on: Trigger
) -> D20:
    """An officer's check, with its crew's help and its station's faults."""
    d20 = officers_check(officer, way, "ship action", *on)
    d20.double = True
    if station := posts.station_at(ship, post, officer):
        d20.add("Crew", posts.crew_bonus(state, ship, station, officer.side))
        if shows := status(ship, station):
            d20.edges[f"{station.name} is {shows.label}"] = -1
    return d20


def for_the_ship(
    d20: D20, ship: Ship, *on: Trigger, ability: Ability | None = None, against: str = ""
) -> None:
    """Add what bears on a roll that the Spelljammer makes for the ship."""
    d20.gather(ship, *on, ability=ability, against=against)
    fins = status_of(ship, "fins")
    if fins and ("contest" in on or "save" in on):
        d20.edges[f"Fins are {fins.label}"] = -1


def resistance(state: Battle, target: Piece, contest: Contest) -> D20:
    post, officers_way, creatures_way = RESISTED[contest]
    if isinstance(target, Creature):
        d20 = rolls.check(target, *creatures_way, "contest")
    elif officer := posts.officer(state, target, post):
        d20 = officers_check(officer, officers_way, "contest")
        d20.double = True
        if post == "spelljammer":
            for_the_ship(d20, target, "check", "contest", ability="dex")
        station = posts.station_at(target, post, officer)
        if station and status(target, station) is Status.WRECKED:
            d20.fails = "Loses, at a wrecked station"
    else:
        d20 = D20("", None)
    d20.label = "Resists"
    return d20
