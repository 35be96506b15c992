"""Reading, adding and ending effects. An effect never changes a base statistic."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from combat.rules.modifiers import Change, Charm, Modifier
from combat.rules.state import HULL, Battle, Creature, Effect, Piece, Ship

Bearer = TypeVar("Bearer", Ship, Creature, Piece)

SHIP_SPELL = "ship-spells"


def modifiers(bearer: Piece, change: Change) -> Iterator[tuple[Effect, Modifier]]:
    for effect in bearer.effects:
        for modifier in effect.charm.modifiers:
            if modifier.change == change:
                yield effect, modifier


def find(bearer: Piece, change: Change, station: str = "", against: str = "") -> Effect | None:
    """The first effect that makes this change, and isn't for another station or target."""
    for effect, _ in modifiers(bearer, change):
        if effect.station in ("", station) and effect.against in ("", against):
            return effect
    return None


def total(bearer: Piece, change: Change) -> int:
    if not bearer.effects:
        return 0
    return sum(modifier.amount.bonus for _, modifier in modifiers(bearer, change))


def key(effect: Effect) -> str:
    """Effects with the same key never stack."""
    return f"{effect.charm.name}|{effect.station}|{effect.against}"


def with_effect(bearer: Bearer, effect: Effect) -> Bearer:
    others: list[Effect] = [old for old in bearer.effects if key(old) != key(effect)]
    return replace(bearer, effects=(*others, effect))


def without(bearer: Bearer, ends: Callable[[Effect], bool]) -> Bearer:
    kept = tuple(effect for effect in bearer.effects if not ends(effect))
    return bearer if len(kept) == len(bearer.effects) else _left_with(bearer, kept)


def _left_with(bearer: Bearer, kept: tuple[Effect, ...]) -> Bearer:
    """Temporary HP that an effect renewed each turn go when it does."""
    renewed, after = total(bearer, "temporary hp"), replace(bearer, effects=kept)
    if renewed <= total(after, "temporary hp"):
        return after
    if isinstance(after, Creature):
        return after if after.temporary > renewed else replace(after, temporary=0)
    return after if after.parts[HULL].temporary > renewed else after.with_part(HULL, temporary=0)


def bearers(state: Battle) -> list[Piece]:
    pieces: list[Piece] = [*state.ships.values(), *state.creatures.values()]
    return [piece for piece in pieces if piece.effects]


def ended(state: Battle, ends: Callable[[Effect], bool]) -> Battle:
    """The battle without these effects, whoever bears them."""
    return state.having(*(without(p, ends) for p in bearers(state) if any(map(ends, p.effects))))


def counted_down(bearer: Piece, clock: str) -> Piece:
    """A bearer as the turn of `clock` starts: its effects have one round less, or have ended."""
    effects = []
    for effect in bearer.effects:
        rounds = effect.charm.rounds
        if effect.clock != clock or not rounds:
            effects.append(effect)
        elif rounds > 1:
            effects.append(replace(effect, charm=replace(effect.charm, rounds=rounds - 1)))
    return _left_with(bearer, tuple(effects))


def for_a_round(name: str, *changes: Modifier, once: bool = False) -> Charm:
    return Charm(name, changes, rounds=1, once=once)


def ending(state: Battle, effect: Effect) -> str:
    """When an effect ends, in words."""
    charm = effect.charm
    clock = state.ships.get(effect.clock) or state.creatures.get(effect.clock)
    if charm.rounds == 1:
        when = f"Ends at {clock.name}’s next turn" if clock else "Ends within a round"
    elif charm.rounds:
        when = f"{charm.rounds} rounds left"
    else:
        when = "Lasts until used" if charm.once else "Lasts until it is ended"
    return f"{when} · concentration" if charm.concentration else when


def for_a_ship(charm: Charm) -> Charm:
    """Ships ignore harmful conditions."""
    return replace(charm, conditions=tuple(c for c in charm.conditions if c == "invisible"))
