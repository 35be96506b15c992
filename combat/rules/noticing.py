"""Who notices a GM's edit, so that the log tells each side of all that it sees change."""

from msgspec.structs import replace

from combat.rules.log import Sides, Word
from combat.rules.play import Play
from combat.rules.sight import sight
from combat.rules.state import Battle, Body, Piece
from combat.rules.view import seen, seen_after

Thing = Piece | Body


def find(state: Battle, key: str) -> Thing:
    return state.bodies.get(key) or state.piece(key)


def watching(state: Battle, key: str) -> Sides:
    """The sides that see a ship, a creature or a body. None do, if it isn't there."""
    thing = state.ships.get(key) or state.creatures.get(key) or state.bodies.get(key)
    return frozenset(side for side in state.sides if thing and sight(state, side).sees(thing))


def noticing(before: Battle, after: Battle) -> Sides:
    """The sides to which the battle looks any different."""
    audiences = {side: frozenset({side}) for side in after.sides}
    return frozenset(
        side
        for side, audience in audiences.items()
        if seen(before, audience) != seen_after(before, after, audience)
    )


def name(play: Play, thing: Thing) -> Word:
    """For every reader of a line, though the thing may have just gone out of their sight."""
    if isinstance(thing, Body):
        return Word(thing.name, strong=True)
    [word] = play.log.text(thing)
    return replace(word, sides=None)


def tell(play: Play, before: Battle, thing: Thing, opening: str, closing: str = "") -> None:
    """Write a line about a thing, for the sides that saw it before or see it now."""
    sides = watching(before, thing.id) | watching(play.state, thing.id)
    words = (word for word in (opening, name(play, thing), closing) if word)
    play.log.begin("", *words, about=sides)
