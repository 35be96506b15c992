"""Lists of what could be picked as a target, nearest and most hostile first."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from combat.rules import targets
from combat.rules.names import shown_name
from combat.rules.state import Battle, Creature, Piece, Ship
from combat.rules.targets import Target

T = TypeVar("T")


def _remembered(listing: Callable[[Battle, Creature], T]) -> Callable[[Battle, Creature], T]:
    """Each button of a console asks for the same list. Callers mustn't change it."""

    @wraps(listing)
    def recall(state: Battle, actor: Creature) -> T:
        key = listing, actor.id, actor.place, actor.side
        if key not in state.memo:
            state.memo[key] = listing(state, actor)
        found: T = state.memo[key]
        return found

    return recall


@_remembered
def contacts(state: Battle, actor: Creature) -> list[tuple[Piece, int]]:
    """Other ships and the creatures in open space, with their distance from the actor's ship."""
    return around(state, state.ships.get(actor.place.ship, actor), actor.side)


def around(state: Battle, here: Piece, side: str) -> list[tuple[Piece, int]]:
    pieces: list[Piece] = [*state.ships.values()]
    pieces += [c for c in state.creatures.values() if not c.place.ship and not c.dead]
    found = [(p, targets.between(state, here, p)) for p in pieces if p.id != here.id]
    return sorted(found, key=lambda pair: (pair[0].side == side, pair[1]))


def contact_choices(state: Battle, actor: Creature) -> dict[str, str]:
    return {p.id: f"{shown_name(state, p)} · {feet:,} ft" for p, feet in contacts(state, actor)}


def parts_of(state: Battle, piece: Piece) -> list[Target]:
    """A creature; or a ship's hull, its unwrecked stations and the living aboard."""
    if not isinstance(piece, Ship):
        return [targets.of(state, piece)]
    stations = [s for s in piece.design.stations if piece.parts[s.id].hp]
    return [
        Target(piece, piece),
        *(Target(piece, piece, station) for station in stations),
        *(Target(creature, piece) for creature in state.aboard(piece)),
    ]


@_remembered
def target_choices(state: Battle, actor: Creature) -> dict[str, str]:
    """Everything that could be attacked: enemies aboard, then each contact and its parts."""
    found = [t for piece, _ in contacts(state, actor) for t in parts_of(state, piece)]
    if ship := state.ships.get(actor.place.ship):
        aboard = parts_of(state, ship)[::-1]
        hostile = [t for t in aboard if t.piece.side != actor.side]
        found = [*hostile, *found, *(t for t in aboard if t.creature and t not in hostile)]
    return {target.id: shown_name(state, target) for target in found}


def friends_first(state: Battle, actor: Creature) -> dict[str, str]:
    """Everyone who could be helped: the party first, and grouped by side and ship."""
    living = [creature for creature in state.creatures.values() if not creature.dead]
    living.sort(
        key=lambda c: (
            c.side != actor.side,
            not c.character,
            c.place.ship != actor.place.ship,
            c.place.ship,
            c.is_hand,
            c.id != actor.id,
        )
    )
    return {creature.id: shown_name(state, creature) for creature in living}


def neighbours(state: Battle, actor: Creature, feet: int) -> list[Creature]:
    others = (c for c in state.creatures.values() if c.id != actor.id and not c.dead)
    near = [c for c in others if targets.between(state, actor, c) <= feet]
    return sorted(near, key=lambda creature: creature.side == actor.side)


def shipmates(state: Battle, actor: Creature) -> list[Creature]:
    """The allies aboard the same ship, officers first."""
    ship = state.ships.get(actor.place.ship)
    allies = [c for c in state.aboard(ship) if c.side == actor.side] if ship else []
    return sorted(allies, key=lambda creature: not (creature.post or creature.taken))
