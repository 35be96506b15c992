"""What to call a piece in a log or a list, when another has the same name."""

from collections import Counter, defaultdict
from collections.abc import Callable

from combat.rules.sight import sight
from combat.rules.state import Battle, Creature, Piece
from combat.rules.targets import Target


def shown_name(state: Battle, subject: Piece | Target, side: str = "") -> str:
    """Its name, saying whose it is if it has a namesake: "Heron’s Deckhand 1".

    Pass the reader's view, or else the whole battle and the reader's side, so that a namesake
    that they can't see changes nothing.
    """
    piece = subject.piece if isinstance(subject, Target) else subject
    if not has_namesake(state, piece):
        return subject.name
    key = "shown names", piece.name, side
    if key not in state.memo:
        sees = sight(state, side).sees if side else lambda _: True
        state.memo[key] = _told_apart(state, piece.name, sees)
    name: str = state.memo[key].get(piece.id, piece.name)
    return name + subject.name.removeprefix(piece.name)


def has_namesake(state: Battle, piece: Piece) -> bool:
    return len(_called(state, piece.name)) > 1


def _called(state: Battle, name: str) -> list[Piece]:
    if "by name" not in state.memo:
        by_name = defaultdict(list)
        for piece in (state.ships | state.creatures).values():
            by_name[piece.name].append(piece)
        state.memo["by name"] = by_name
    found: list[Piece] = state.memo["by name"].get(name, [])
    return found


def _told_apart(state: Battle, name: str, sees: Callable[[Piece], bool]) -> dict[str, str]:
    """By id. Those that also share an owner are numbered, in roster order."""
    owners = {piece.id: _owner(state, piece, sees) for piece in filter(sees, _called(state, name))}
    owned, numbers = Counter(owners.values()), Counter[str]()
    names = {}
    for key, owner in owners.items():
        numbers[owner] += 1
        whose = f"{owner}’{'' if owner.endswith('s') else 's'} " if len(owned) > 1 else ""
        names[key] = whose + name + (f" ({numbers[owner]})" if owned[owner] > 1 else "")
    return names


def _owner(state: Battle, piece: Piece, sees: Callable[[Piece], bool]) -> str:
    """The ship that it serves, if her name alone says which she is; otherwise its side."""
    ship = state.ships.get(piece.company) if isinstance(piece, Creature) else None
    if ship and [other.id for other in filter(sees, _called(state, ship.name))] == [ship.id]:
        return ship.name
    return state.sides[piece.side].name
