"""Which rooms are open to which, and the ways out of one for a shot."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from combat.rules.geometry import grid
from combat.rules.geometry.cover import Cover, cover_map, obstacles
from combat.rules.geometry.decks import OPEN_AIR, SOLID, OpenDoors, layout
from combat.rules.ships.design import Box, Design, Edge, Spot, Square


def in_sight_from(design: Design, spots: Collection[Spot], open_doors: OpenDoors) -> set[int]:
    """The rooms that hold these spots, or have a window on one, and all that are open to those."""
    plan = layout(design)
    found = plan.rooms_at(spots)
    for level, x, y in spots:
        for window in plan.decks[level].structure.slits.intersection(
            grid.edges_round((x, y, 1, 1))
        ):
            found.update(_either_side(design, level, window))
    found.discard(SOLID)
    for group in _open_to_each_other(design, open_doors):
        if not found.isdisjoint(group):
            found.update(group)
    return found


@lru_cache(maxsize=64)
def _open_to_each_other(design: Design, open_doors: OpenDoors) -> list[list[int]]:
    links: dict[int, list[int]] = {}
    for level, door in open_doors:
        rooms = _either_side(design, level, door)
        for room in rooms:
            links.setdefault(room, []).extend(rooms)
    return grid.groups(links)


def _either_side(design: Design, level: int, edge: Edge) -> set[int]:
    return layout(design).rooms_at((level, *side) for side in grid.sides_of(edge)) - {SOLID}


def spots_out_of_sight(design: Design, rooms: frozenset[int]) -> frozenset[Spot]:
    """Those of every other room. A solid square is seen from a room that it touches."""
    plan = layout(design)
    unseen = frozenset[Spot]().union(*(plan.rooms[n] for n in plan.rooms.keys() - rooms))
    if SOLID in rooms or rooms <= {OPEN_AIR}:
        return unseen
    floor = frozenset[Spot]().union(*(plan.rooms[n] for n in rooms - {OPEN_AIR}))

    def shows(level: int, x: int, y: int) -> bool:
        faces = plan.decks[level].structure.faces((x, y))
        return any((level, *square) in floor for square in faces)

    return unseen.difference(spot for spot in plan.rooms.get(SOLID, ()) if shows(*spot))


@lru_cache(maxsize=1024)
def can_shoot_out(design: Design, level: int, box: Box, open_doors: OpenDoors) -> bool:
    """Whether someone is in the open, at a port or window on to it, or in sight of a door to it.

    It doesn't matter which way the opening faces: a ship has no firing arcs.
    """
    plan = layout(design)

    def outdoors(squares: Iterable[Square]) -> bool:
        return any(plan.room((level, *square)) == OPEN_AIR for square in squares)

    windows = plan.decks[level].structure.slits.intersection(grid.edges_round(box))
    if outdoors(grid.squares_of(box)) or any(map(outdoors, map(grid.sides_of, windows))):
        return True
    doorways = [grid.sides_of(door) for deck, door in open_doors if deck == level]
    thresholds = {square for sides in doorways if outdoors(sides) for square in sides}
    inside = [square for square in thresholds if not outdoors([square])]
    covers = cover_map(box, inside, obstacles(design, level, open_doors))
    return any(cover is not Cover.TOTAL for cover in covers.values())
