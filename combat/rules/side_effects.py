"""Writes a line for whatever a command visibly changed, and its own log left out.

A side may see a ship surge though it can't see her Mechanic, and effects run out unannounced.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from combat.rules.log import GM_ONLY, Sides
from combat.rules.play import Play
from combat.rules.scribe import Phrase
from combat.rules.ships import stability
from combat.rules.state import HULL, Battle, Creature, Piece, Ship
from combat.rules.view import seen, seen_after


class Change(NamedTuple):
    """The words before and after the names of the pieces that it is about."""

    opening: str = ""
    ending: str = ""
    is_expiry: bool = False


def tell(play: Play, before: Battle) -> None:
    after = play.state
    changed = [
        key
        for olds, news in ((before.ships, after.ships), (before.creatures, after.creatures))
        if olds is not news
        for key, new in news.items()
        if (old := olds.get(key, new)) is not new and any(_changes(old, new))
    ]
    new_turn = (before.round, before.turn) != (after.round, after.turn)
    lines: dict[tuple[Change, Sides], list[Phrase]] = defaultdict(list)
    for key in changed:
        told = _told_of(play, key)
        for change, sides in _seen_changes(play, before, key).items():
            # A turn's heading names its ship, but not what has run out.
            ran_out = new_turn and change.is_expiry
            if ran_out or not any(readers is None or sides <= readers for readers in told):
                lines[change, sides] += ", ", after.piece(key)
    play.log.look(after)
    for (change, sides), names in lines.items():
        play.log.begin("", change.opening, *names[1:], change.ending, about=sides)


def _seen_changes(play: Play, before: Battle, key: str) -> dict[Change, Sides]:
    """Each change to a piece, and which of the players' sides can see it."""
    after = play.state
    found = dict.fromkeys(_changes(before.piece(key), after.piece(key)), GM_ONLY)
    seated = (after.creatures.get(k) or after.departed_creatures.get(k) for k in play.table.seats)
    players = {creature.side for creature in seated if creature}
    for side in sorted(players) or [*after.sides][:1]:
        audience = frozenset({side})
        was, now = _in(seen(before, audience), key), _in(seen_after(before, after, audience), key)
        for change in _changes(was, now) if was and now else ():
            found[change] = found.get(change, GM_ONLY) | audience
    return found


def _told_of(play: Play, key: str) -> list[Sides | None]:
    """Who reads each mention of a piece. What is said of an officer is said of their ship."""
    creatures = play.state.creatures
    return [
        sides
        for named, sides in play.log.mentions
        if named == key or ((one := creatures.get(named)) and one.post and one.place.ship == key)
    ]


def _in(view: Battle, key: str) -> Piece | None:
    return view.ships.get(key) or view.creatures.get(key)


def _changes(old: Piece, new: Piece) -> Iterator[Change]:
    if old.effects is not new.effects:
        had, has = ([effect.charm.name for effect in piece.effects] for piece in (old, new))
        yield from (Change(f"{name} is on ") for name in dict.fromkeys(has) if name not in had)
        yield from (
            Change(f"{name} ends on ", is_expiry=True)
            for name in dict.fromkeys(had)
            if name not in has
        )
    if old.name != new.name:
        yield Change(f"{old.name} is now called ")
    if old.veiled != new.veiled:  # its numbers have only come to light, or gone from it
        return
    if isinstance(old, Creature) and isinstance(new, Creature):
        yield from _of_creature(old, new)
    elif isinstance(old, Ship) and isinstance(new, Ship):
        yield from _of_ship(old, new)


def _of_creature(old: Creature, new: Creature) -> Iterator[Change]:
    if old.dead != new.dead:
        yield Change("Dead: " if new.dead else "Alive again: ")
    elif bool(old.hp) != bool(new.hp):
        yield Change("Up again: " if new.hp else "Down: ")
    elif old.hp != new.hp:
        yield Change(ending=f": HP {old.hp} → {new.hp}")
    if old.temporary != new.temporary:
        yield Change(ending=f": temporary HP {old.temporary} → {new.temporary}")


def _of_ship(old: Ship, new: Ship) -> Iterator[Change]:
    if old.parts is not new.parts or old.design is not new.design:
        yield from _of_parts(old, new)
    for noun, was, has in ("charges", old.charges, new.charges), ("Glyph Fish", old.fish, new.fish):
        if was != has:
            yield Change(ending=f": {noun} {was} → {has}")
    if (old.jamming is None) != (new.jamming is None):
        yield Change(
            ending="’s helm stops charging" if new.jamming is None else "’s helm starts charging"
        )
    if old.linked != new.linked:
        yield Change(ending="’s helm is linked again" if new.linked else "’s helm link is lost")


def _of_parts(old: Ship, new: Ship) -> Iterator[Change]:
    """A status is worded the same for those who know the numbers, so that all can read one line."""
    before = _parts(old)
    for key, (name, hp, most) in _parts(new).items():
        _, had, old_most = before.get(key, (name, hp, most))
        if (status := stability.status_at(hp, most)) != stability.status_at(had, old_most):
            yield Change(ending=f"’s {name} is {status.label.lower()}")
        if hp != had and not new.veiled:
            yield Change(ending=f"’s {name}: HP {had} → {hp}")


def _parts(ship: Ship) -> dict[str, tuple[str, int, int]]:
    """The name, HP and maximum of each."""
    stations = {s.id: (s.name, ship.parts[s.id].hp, s.fitting.hp) for s in ship.design.stations}
    return {HULL: ("hull", ship.parts[HULL].hp, ship.design.hull.hp), **stations}
