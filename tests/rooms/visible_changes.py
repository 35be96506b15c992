"""What differs between two views of a battle, and so wants a line in the log.

Where things stand, which doors are open and what a turn has left are on the board, not in the log.
"""

from msgspec.structs import replace

from combat.rules.state import Ship
from combat.rules.view import seen

OF_CREATURES = "name", "side", "hp", "temporary", "dead", "exhaustion", "failures", "successes"
OF_SHIPS = "name", "side", "fate", "exploded", "charges", "fish", "jamming", "linked"
ALSO_CALLED = {"charges": ("Charge", "charge"), "fish": ("Fish",), "jamming": ("jam",)}


def changes(before, after):
    """For each change, the names that a line about it might use, and what it was."""
    old = before.ships | before.creatures
    for key, new in (after.ships | after.creatures).items():
        if key in old:
            names = {new.name, old[key].name}
            if isinstance(new, Ship):  # what her officers do, she does
                names |= {
                    c.name for c in after.creatures.values() if c.place.ship == key and c.post
                }
            elif old[key].side != new.side and new.company in after.ships:  # they go with her
                names.add(after.ships[new.company].name)
            for what, *words in _differences(old[key], new):
                yield {*names, *words}, f"{new.name}’s {what}"


def with_other_secrets(state, audience):
    """The same battle, to that audience."""
    lurkers = (c for c in state.creatures.values() if c.hidden and c.side not in audience)
    known = {ship.id for ship in seen(state, audience).ships.values() if not ship.veiled}
    strangers = (s for s in state.ships.values() if s.id not in known and s.side not in audience)
    return state.having(
        *(replace(c, name="Another", hp=c.hp and 1, temporary=3) for c in lurkers),
        *(replace(s, charges=0, fish=9) for s in strangers),
    )


def _differences(old, new):
    if old.veiled != new.veiled:
        return
    for field in OF_SHIPS if isinstance(new, Ship) else OF_CREATURES:
        if getattr(old, field) != getattr(new, field):
            what = f"{field}, from {getattr(old, field)} to {getattr(new, field)}"
            yield what, *ALSO_CALLED.get(field, ())
    had, has = ({effect.charm.name for effect in piece.effects} for piece in (old, new))
    yield from ((f"new {name}", name) for name in has - had)
    yield from ((f"lost {name}", name) for name in had - has)
    if isinstance(new, Ship):
        for key in old.parts.keys() & new.parts.keys():
            if old.parts[key].hp != new.parts[key].hp:
                yield (f"{key}’s HP",)
