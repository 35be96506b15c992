"""A ship as drawn: hull numbers, decks and stations. The bow points along +x, and y runs down."""

from typing import Annotated, Literal
from zlib import crc32

from msgspec import Meta
from msgspec.structs import force_setattr, replace

from combat.rules.ships.stations import (
    BALLISTA,
    FITTINGS,
    SQUARES_A_SIDE,
    Fitting,
    Id,
    Kind,
    Weapon,
)
from combat.rules.terms import Amount, Grade, Name, Positive, Prose, Record

MOST_DECKS, MOST_LENGTH, MOST_WIDTH = 8, 100, 60

# What a character in `Deck.rows` stands for. Stairs and hatches join two neighbouring decks
# that both have one on the same square.
VOID, FLOOR, MAST, BLOCK, CRATE, BARREL, STAIRS, HATCH = " .M#cbSH"

Square = tuple[int, int]
Spot = tuple[int, int, int]  # deck, x, y
Box = tuple[int, int, int, int]  # x, y, width, height
Edge = tuple[int, int, int, int]  # x1, y1, x2, y2: one square long, from its top or left end
Timber = Literal["oak", "ash", "cherry", "walnut", "iron"]
Offset = Annotated[int, Meta(ge=-100_000, le=100_000)]
Row = Annotated[str, Meta(max_length=MOST_LENGTH, pattern=r"^[ .M#cbSH]*\Z")]


class Label(Record, frozen=True):
    text: Name
    x: int
    y: int


class Art(Record, frozen=True):
    """An uploaded picture, and the squares that it is stretched over."""

    picture: Annotated[str, Meta(pattern=r"^[a-zA-Z0-9_-]{1,16}\Z")]
    x: float
    y: float
    width: float
    height: float


class Deck(Record, frozen=True, cache_hash=True):
    name: Name
    above: bool
    rows: Annotated[tuple[Row, ...], Meta(max_length=MOST_WIDTH)]
    walls: tuple[Edge, ...] = ()
    doors: tuple[Edge, ...] = ()
    slits: tuple[Edge, ...] = ()  # gun ports and windows
    labels: tuple[Label, ...] = ()
    art: Art | None = None
    id: Id = ""
    # How far it has been moved on the sheet, so that an edit made before a move lands after it.
    offset: tuple[Offset, Offset] = (0, 0)

    def __post_init__(self) -> None:
        if not self.id:  # a stock ship or a file needn't spell ids out
            force_setattr(self, "id", f"d{crc32(self.name.encode(errors='replace')):x}")


class Station(Record, frozen=True):
    id: Id
    kind: Kind
    deck: int
    x: int  # of its top left square
    y: int
    weapon: Weapon | None = None  # exactly when `kind` is "weapon"
    label: Name = ""
    facing: Annotated[int, Meta(ge=0, le=3)] = 0  # quarter turns from the bow; only drawn
    crew: tuple[Grade, ...] = ()  # who works it when the ship is launched
    numbers: Fitting | None = None  # in place of its kind's, if a GM has typed over them

    @property
    def fitting(self) -> Fitting:
        # A draft may lack its weapon.
        return self.weapon or self.numbers or FITTINGS.get(self.kind, BALLISTA)

    def fitted_with(self, **numbers: int) -> "Station":
        field = "weapon" if self.weapon else "numbers"
        return replace(self, **{field: replace(self.fitting, **numbers)})

    @property
    def name(self) -> str:
        return self.label or self.fitting.name

    @property
    def box(self) -> Box:
        side = SQUARES_A_SIDE[self.kind]
        return self.x, self.y, side, side


class Hull(Record, frozen=True):
    ac: Amount = 15
    hp: Positive = 300
    speed: Amount = 40
    tonnage: Amount = 30
    cargo: Amount = 20
    mounts: Amount = 2
    ram: bool = False
    threshold: Amount = 0
    timber: Timber = "oak"  # only drawn


class Design(Record, frozen=True, cache_hash=True):
    name: Name
    hull: Hull
    decks: Annotated[tuple[Deck, ...], Meta(min_length=1, max_length=MOST_DECKS)]  # top first
    stations: tuple[Station, ...] = ()
    capacity: Amount = 20  # of the Core, in charges
    deckhands: Amount = 0  # Standard crew at no station
    weapons: tuple[Weapon, ...] = ()  # custom ones, on offer in the builder
    blurb: Prose = ""
