"""What the GM's tools are aimed at."""

from collections.abc import Iterable

from combat.rooms.scene import Focus
from combat.rules import targets
from combat.rules.names import shown_name
from combat.rules.state import Battle, Body, Piece
from combat.rules.targets import Target

Choices = dict[str, list[tuple[str, str]]]  # by group: ids with spaces between, and a label


def things(view: Battle, focus: Focus) -> list[Piece | Body]:
    found = (
        view.ships.get(key) or view.creatures.get(key) or view.bodies.get(key)
        for key in dict.fromkeys(focus.selected)
    )
    return [thing for thing in found if thing]


def aimed_at(view: Battle, focus: Focus) -> list[Target]:
    """The selected pieces or, where one ship was picked by a station, that station."""
    pieces = [thing for thing in things(view, focus) if not isinstance(thing, Body)]
    ship, _, station = focus.target.partition(".")
    alone = [piece.id for piece in pieces] == [ship]
    if alone and ship in view.ships and station in (s.id for s in view.ships[ship].design.stations):
        return [targets.find(view, focus.target)]
    return [targets.of(view, piece) for piece in pieces]


def named(view: Battle, chosen: Iterable[Piece | Body | Target]) -> list[tuple[str, str]]:
    """The id of each, and a name that says whose it is."""
    return [(it.id, it.name if isinstance(it, Body) else shown_name(view, it)) for it in chosen]


def choices(view: Battle, stations: bool) -> Choices:
    """The same as can be tapped on the board, and whole crews at once."""
    groups: Choices = {}
    for ship in view.ships.values():
        aboard = [c for c in view.creatures.values() if c.place.ship == ship.id]
        living = " ".join(c.id for c in aboard if not c.dead)
        rows = groups.setdefault(name := shown_name(view, ship), [])
        rows.append((ship.id, f"{name}’s hull" if stations else name))
        rows += [(living, f"Everyone aboard {name}")] * bool(living)
        rows += ((c.id, c.name if c.company == ship.id else shown_name(view, c)) for c in aboard)
        rows += ((f"{ship.id}.{s.id}", s.name) for s in ship.design.stations if stations)
    adrift = named(view, (c for c in view.creatures.values() if not c.place.ship))
    adrift += ((body.id, body.name) for body in view.bodies.values() if not stations)
    return groups | {"In open space": adrift} if adrift else groups
