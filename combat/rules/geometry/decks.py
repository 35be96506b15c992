"""A design as a place to stand: its squares, rooms, rim, and where each station is worked from."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from combat.rules.geometry import grid
from combat.rules.geometry.structure import Structure, structure
from combat.rules.ships.design import Box, Design, Edge, Spot, Square, Station

OPEN_AIR, SOLID = 0, -1  # in place of a room's number

OpenDoors = frozenset[tuple[int, Edge]]
# The spots beside a station, and those that are beside it only while some doors are open.
Approaches = tuple[frozenset[Spot], list[tuple[Spot, OpenDoors]]]


class DeckLayout:
    """One deck with its stations on it."""

    def __init__(self, drawn: Structure, stations: list[Box], tops: list[Structure]) -> None:
        self.structure = drawn
        self.squares = drawn.squares
        self.solid = drawn.solid
        self.filled = frozenset(square for box in stations for square in grid.squares_of(box))
        self.difficult = drawn.clutter | self.filled
        self._stations = stations
        self._tops = tops

    @cached_property
    def low(self) -> tuple[Box, ...]:
        return (*((x, y, 1, 1) for x, y in sorted(self.structure.clutter)), *self._stations)

    @cached_property
    def rim(self) -> frozenset[Square]:
        """The squares that one can board from. A raised deck's inboard edge isn't among them."""
        if not self.structure.deck.above:
            return frozenset()
        return frozenset(
            square
            for square, gap in self.structure.openings
            if self.standable(square) and not any(gap in top.squares for top in self._tops)
        )

    def standable(self, square: Square) -> bool:
        return square in self.squares and square not in self.solid and square not in self.filled


class Layout:
    def __init__(self, design: Design) -> None:
        drawn = [structure(deck) for deck in design.decks]
        tops = [each for each in drawn if each.deck.above]
        built = [station for station in design.stations if station.kind != "fins"]
        self.decks = tuple(
            DeckLayout(each, [station.box for station in built if station.deck == level], tops)
            for level, each in enumerate(drawn)
        )
        ys, starts, ends = zip(*[r for d in drawn for r in d.runs] or [(0, 0, 0)], strict=True)
        x, y = min(starts), min(ys)
        width = max(ends) - x
        height = max(ys) + 1 - y if width else 0
        self.bounds: Box = x, y, width, height
        self.centre = x + width / 2, y + height / 2
        self._beside: dict[tuple[int, Box, bool], Approaches] = {}

    def standable(self, spot: Spot) -> bool:
        return 0 <= spot[0] < len(self.decks) and self.decks[spot[0]].standable(spot[1:])

    @cached_property
    def spots(self) -> frozenset[Spot]:
        return frozenset((n, x, y) for n, deck in enumerate(self.decks) for x, y in deck.squares)

    @cached_property
    def standing_room(self) -> int:
        """How many squares can be stood on."""
        return sum(len(d.squares) - len(d.solid | (d.filled & d.squares)) for d in self.decks)

    @cached_property
    def rooms(self) -> dict[int, frozenset[Spot]]:
        """Each place that is hidden from outside, by number. Open air isn't listed."""
        closed = [
            frozenset((level, x, y) for x, y in room)
            for level, deck in enumerate(self.decks)
            for room in deck.structure.rooms
        ]
        blocks = frozenset(
            (level, x, y)
            for level, deck in enumerate(self.decks)
            for x, y in deck.structure.indoor_blocks
        )
        return dict(enumerate(closed, start=1)) | ({SOLID: blocks} if blocks else {})

    def room(self, spot: Spot) -> int:
        return self._room_numbers.get(spot, OPEN_AIR)

    def rooms_at(self, spots: Iterable[Spot]) -> set[int]:
        """Those under these spots. What hangs over the hull's edge is in none."""
        return {self.room(spot) for spot in spots if spot in self.spots}

    @cached_property
    def _room_numbers(self) -> dict[Spot, int]:
        return {spot: number for number, spots in self.rooms.items() for spot in spots}

    def sheltered(self, station: Station) -> bool:
        """Whether it is below deck or in a closed room."""
        drawn, squares = self.decks[station.deck].structure, grid.squares_of(station.box)
        if not drawn.deck.above:
            return drawn.squares.issuperset(squares)
        return all(any(at in room for room in drawn.rooms) for at in squares)

    def mirrored(self, box: Box) -> Box:
        """The same box on the other side of the keel."""
        x, y, width, height = box
        return x, 2 * self.bounds[1] + self.bounds[3] - y - height, width, height

    def boxes(self, station: Station) -> tuple[Box, ...]:
        """The squares that a station takes up: for Fins, on both sides."""
        if station.kind == "fins":
            return station.box, self.mirrored(station.box)
        return (station.box,)

    def beside(self, station: Station, open_doors: OpenDoors = frozenset()) -> frozenset[Spot]:
        """Where a station can be worked from."""
        key = station.deck, station.box, station.kind == "fins"
        if key not in self._beside:
            self._beside[key] = self._approaches(station)
        always, through_doors = self._beside[key]
        if not (through_doors and open_doors):
            return always
        return always.union(spot for spot, doors in through_doors if doors <= open_doors)

    def _approaches(self, station: Station) -> Approaches:
        if not 0 <= station.deck < len(self.decks):
            return frozenset(), []
        level, deck = station.deck, self.decks[station.deck]
        always, through_doors = set(), []
        for box in self.boxes(station):
            for square, edges in _ways_in(deck, box):
                if deck.structure.barriers.isdisjoint(edges):
                    always.add((level, *square))
                elif deck.structure.fixed.isdisjoint(edges):
                    doors = frozenset((level, edge) for edge in deck.structure.doors & {*edges})
                    through_doors.append(((level, *square), doors))
        return frozenset(always), through_doors


def _ways_in(deck: DeckLayout, box: Box) -> Iterator[tuple[Square, tuple[Edge, ...]]]:
    """Each standable square in or round a box, with the edges on each way from it to the box."""
    left, top, width, height = box
    for square in filter(deck.standable, grid.squares_round(box)):
        x, y = square
        near = min(max(x, left), left + width - 1), min(max(y, top), top + height - 1)
        if near == square:
            yield square, ()
        elif near[0] == x or near[1] == y:
            yield square, (grid.edge_between(square, near),)
        else:
            for via in {(x, near[1]), (near[0], y)} - deck.solid:
                yield square, (grid.edge_between(square, via), grid.edge_between(via, near))


@lru_cache(maxsize=64)
def layout(design: Design) -> Layout:
    return Layout(design)
