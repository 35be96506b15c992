"""Reading, adding and ending effects. An effect never changes a base statistic."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from combat.rules.modifiers import Change, Charm, Modifier
from combat.rules.state import HULL, Battle, Creature, Effect, Piece, Ship

Bearer = TypeVar("Bearer", Ship, Creature, Piece)
Source = tuple[Effect, Modifier]

SHIP_SPELL = "ship-spells"


def modifiers(bearer: Piece, change: Change) -> Iterator[Source]:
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


def strongest(sources: Iterable[Source]) -> list[Source]:
    """Effects of one name don't add up: of each name, keep the one with the greatest amount."""
    sources = list(sources)
    if len(sources) < 2:
        return sources
    amounts: dict[Effect, float] = defaultdict(float)
    for effect, modifier in sources:
        amounts[effect] += modifier.amount.average
    weakest_first = sorted(amounts, key=lambda effect: abs(amounts[effect]))
    best = {name_of(effect): effect for effect in weakest_first}
    return [source for source in sources if best[name_of(source[0])] == source[0]]


def name_of(effect: Effect) -> str:
    """As names are compared: people type “bless” and “Bless”."""
    return effect.charm.name.strip().casefold()


def total(bearer: Piece, change: Change) -> int:
    if not bearer.effects:
        return 0
    return sum(modifier.amount.bonus for _, modifier in strongest(modifiers(bearer, change)))


def with_effect(bearer: Bearer, effect: Effect) -> Bearer:
    """It runs beside any others of its name, but for one that it only renews."""
    others: list[Effect] = [old for old in bearer.effects if not _renews(effect, old)]
    return replace(bearer, effects=(*others, effect))


def _renews(new: Effect, old: Effect) -> bool:
    """Whether the two do the same and end together, except that the old may run out sooner."""
    tied = new.by or new.charm.once or new.charm.conditions == ("prone",)
    outlasts = not new.charm.rounds or 0 < old.charm.rounds <= new.charm.rounds
    if not (tied and outlasts and old.charm.name == new.charm.name):
        return False
    charm = replace(old.charm, rounds=new.charm.rounds)
    return new == replace(old, charm=charm, id=new.id, last_turn=False, feet=new.feet)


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


def outliving(before: Battle, after: Battle) -> Battle:
    """A battle that some have left, without what they sustained or had only a round left to run.

    The other effects that their turns timed go by the turns of someone who is still there.
    """
    left = {*before.ships, *before.creatures} - {*after.ships, *after.creatures}

    def timer(bearer: Piece, effect: Effect) -> Piece | None:
        if effect.by in after.creatures and not effect.charm.follows_target:
            return after.creatures[effect.by]
        own = before.turn_of(before.piece(bearer.id)) == effect.clock
        return bearer if own or effect.charm.rounds > 1 else None

    def kept(bearer: Piece) -> Iterator[Effect]:
        for effect in bearer.effects:
            charm = effect.charm
            if effect.by in left and (charm.concentration or "grappled" in charm.conditions):
                continue
            if not (charm.rounds and effect.clock in left):
                yield effect
            elif heir := timer(bearer, effect):
                yield replace(effect, clock=after.turn_of(heir))

    return after.having(*(_left_with(bearer, tuple(kept(bearer))) for bearer in bearers(after)))


def counted_down(bearer: Piece, clocks: Container[str]) -> Piece:
    """A bearer as one turn gives way to the next, which is that of all these `clocks`."""
    effects = []
    for effect in bearer.effects:
        rounds = effect.charm.rounds
        if effect.last_turn:
            continue
        if effect.clock not in clocks or not rounds:
            effects.append(effect)
        elif rounds > 1:
            effects.append(replace(effect, charm=replace(effect.charm, rounds=rounds - 1)))
        elif effect.charm.lasts_through_turn:
            effects.append(replace(effect, last_turn=True))
    return _left_with(bearer, tuple(effects))


def laid(state: Battle, charm: Charm, rule: str, user: Creature | None, bearer: Piece) -> Effect:
    """A charm as an effect on a bearer, timed by the turns of whichever of the two it names."""
    if not charm.rounds and charm.ends != "user start":
        charm = replace(charm, rounds=1)  # to name a turn is to mean the next one
    timer = user if user and not charm.follows_target else bearer
    return Effect(charm, rule, state.turn_of(timer), user.id if user else "")


def for_a_round(name: str, *changes: Modifier, once: bool = False) -> Charm:
    return Charm(name, changes, rounds=1, once=once)


def ending(state: Battle, effect: Effect) -> str:
    """When an effect ends, in words."""
    charm = effect.charm
    clock = state.ships.get(effect.clock) or state.creatures.get(effect.clock)
    if effect.last_turn:
        when = "Ends with this turn"
    elif charm.rounds == 1:
        at = "after" if charm.lasts_through_turn else "at"
        when = f"Ends {at} {clock.name}’s next turn" if clock else "Ends within a round"
    elif charm.rounds:
        when = f"{charm.rounds} rounds left"
    else:
        when = "Lasts until used" if charm.once else "Lasts until it is ended"
    user = state.creatures.get(effect.by)
    notes = (
        when,
        charm.concentration and "concentration",
        charm.escape_dc and f"escape DC {charm.escape_dc}",
        user and user.name not in when and f"from {user.name}",
    )
    return " · ".join(note for note in notes if note)


def for_a_ship(charm: Charm) -> Charm:
    """Ships ignore harmful conditions."""
    return replace(charm, conditions=tuple(c for c in charm.conditions if c == "invisible"))
