"""A Universal VTT map (.dd2vtt, .uvtt, .df2vtt) as a deck."""

from base64 import b64decode
from io import BytesIO
from itertools import pairwise
from math import ceil, dist

from msgspec import Struct
from PIL import Image

from combat.imports.finds import FoundDeck, Haul
from combat.imports.shapes import Real, as_name, shaped
from combat.imports.uvtt.snapping import Grid, Point
from combat.rules.errors import Refusal, require
from combat.rules.ships.design import CRATE, FLOOR, MOST_LENGTH, MOST_WIDTH, Art, Deck, Edge

MOST_POINTS, MOST_PIXELS = 200_000, 100_000_000
MAX_DRAWN = 300_000  # squares of line; a wall on every edge of the largest deck is 12,160
PICTURE = "map"  # its key until it is saved
SLACK = 0.01  # of a square: tools write 21 as 21.000002


class Place(Struct, frozen=True):
    x: Real
    y: Real


class Resolution(Struct):
    map_size: Place
    map_origin: Place = Place(0, 0)


class Portal(Struct):
    bounds: list[Place] = []
    closed: bool = True


class Map(Struct):
    resolution: Resolution
    line_of_sight: list[list[Place]] | None = None
    objects_line_of_sight: list[list[Place]] | None = None
    portals: list[Portal] | None = None
    lights: list[object] | None = None
    image: str | None = None

    def points(self, line: list[Place]) -> list[Point]:
        """A cropped export keeps the whole map's walls, measured from the whole map's corner."""
        origin = self.resolution.map_origin
        return [(place.x - origin.x, place.y - origin.y) for place in line]


def recognises(data: object) -> bool:
    return isinstance(data, dict) and ("resolution" in data or "line_of_sight" in data)


def read(data: object, name: str) -> Haul:
    plan = shaped(data, Map)
    size = plan.resolution.map_size
    grid = _grid(size)
    lines, furniture = plan.line_of_sight or [], plan.objects_line_of_sight or []
    _check_size(plan, [*lines, *furniture, *(portal.bounds for portal in plan.portals or ())])
    warnings: list[str] = []

    segments = [pair for line in lines for pair in pairwise(plan.points(line))]
    walls = {edge for segment in segments for edge in grid.edges_along(*segment)}
    if not walls:
        warnings.append("The map has no walls. Draw any that it needs in the builder.")
    elif not all(_on_grid(*segment) for segment in segments):
        warnings.append("Walls that are curved, slanted or off the grid are moved onto it.")
    doors, openings, portals = _portals(plan, grid, warnings)
    crates = {square for line in furniture for square in grid.squares_inside(plan.points(line))}
    if furniture:
        warnings.append(f"Furniture is low cover on the squares that it fills ({len(crates)}).")
    if plan.lights:
        warnings.append("Its lights aren’t used.")
    image = _image(plan.image or "", size, warnings)

    rows = tuple(
        "".join(CRATE if (x, y) in crates else FLOOR for x in range(grid.width))
        for y in range(grid.height)
    )
    name = as_name(name) or "Imported map"
    deck = Deck(
        name,
        above=True,
        rows=rows,
        walls=tuple(sorted(walls - doors - openings)),
        doors=tuple(sorted(doors)),
        art=Art(PICTURE, 0, 0, size.x, size.y) if image else None,
    )
    found = FoundDeck(name, tuple(warnings), deck, portals, tuple(sorted(openings - doors)))
    return Haul("Universal VTT map", (found,), pictures={PICTURE: image} if image else {})


def _check_size(plan: Map, lines: list[list[Place]]) -> None:
    """Work grows with the points, and with the squares that the lines between them cross."""
    points = sum(max(len(line), 2) for line in lines)
    require(points <= MOST_POINTS, f"A map’s walls can have at most {MOST_POINTS:,} points.")
    segments = (pair for line in lines for pair in pairwise(plan.points(line)))
    drawn = sum(min(dist(*pair), MOST_LENGTH + MOST_WIDTH) for pair in segments)
    require(drawn <= MAX_DRAWN, f"A map’s walls can be at most {MAX_DRAWN:,} squares long in all.")


def _grid(size: Place) -> Grid:
    grid = Grid(ceil(size.x - SLACK), ceil(size.y - SLACK))
    require(min(grid) > 0, "The map’s size is 0 squares.")
    # A tall map may be turned on its side before it is saved.
    require(
        max(grid) <= MOST_LENGTH and min(grid) <= MOST_WIDTH,
        f"The map is {grid.width} × {grid.height} squares, and a deck can be at most "
        f"{MOST_LENGTH} × {MOST_WIDTH}. Crop it to the ship and export it again.",
    )
    return grid


def _on_grid(start: Point, end: Point) -> bool:
    return any(
        abs(a - round(a)) < SLACK and abs(a - b) < SLACK for a, b in zip(start, end, strict=True)
    )


def _portals(plan: Map, grid: Grid, warnings: list[str]) -> tuple[set[Edge], set[Edge], int]:
    size = plan.resolution.map_size
    doors: set[Edge] = set()
    openings: set[Edge] = set()
    inside = 0
    for portal in plan.portals or ():
        if len(portal.bounds) < 2:
            continue
        start, *_, end = plan.points(portal.bounds)
        x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        edges = doors if portal.closed else openings
        if 0 <= x <= size.x and 0 <= y <= size.y:
            inside += 1
            edges.update(grid.doorway(start, end))
        else:
            edges.update(grid.edges_along(start, end))
    if outside := len(plan.portals or ()) - inside:
        warnings.append(f"Doors that lie outside the map or have no ends are left out ({outside}).")
    if openings:
        warnings.append("Some portals are open, which may mean an open door or a window.")
    return doors, openings, inside


def _image(text: str, size: Place, warnings: list[str]) -> bytes:
    if not text:
        warnings.append("The map has no picture.")
        return b""
    too_large = f"The map’s picture is over {MOST_PIXELS // 10**6} megapixels. Export it smaller."
    try:
        image = b64decode(text[text.find(",", 0, 100) + 1 :] + "==")
        width, height = Image.open(BytesIO(image), formats=("PNG", "JPEG", "WEBP")).size
    except Image.DecompressionBombError:
        raise Refusal(too_large) from None
    except (ValueError, OSError):
        cause = "is in another file" if "." in text[-6:] else "isn’t a PNG, JPEG or WebP"
        warnings.append(f"The map’s picture {cause}, so the deck has none.")
        return b""
    require(width * height <= MOST_PIXELS, too_large)
    if abs(width / size.x / (height / size.y) - 1) > 0.02:
        warnings.append("The picture isn’t the shape of the map, and is stretched to fit.")
    return image
