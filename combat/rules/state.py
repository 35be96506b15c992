"""Everything that is true of one battle at one moment."""

from functools import cached_property
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.errors import Refusal
from combat.rules.modifiers import Charm
from combat.rules.reports import Report
from combat.rules.sheets import Sheet
from combat.rules.ships.design import MOST_DECKS, Design, Edge, Spot, Station
from combat.rules.terms import SQUARES_ACROSS, Grade, Name, Post, Record

MOST_SHIPS, MOST_CREATURES = 20, 600
HULL = "hull"

Coordinate = Annotated[int, Meta(ge=-(10**9), le=10**9)]
Temperament = Literal["aggressive", "cautious", "boarder", "fleeing"]
Fate = Literal["undecided", "fights on", "surrenders", "flees", "breaks up", "jammed away"]


class Options(Record, frozen=True):
    """The five campaign options. Each default is False."""

    literal_ram: bool = False
    free_manoeuvre: bool = False
    unrolled_course: bool = False
    open_numbers: bool = False
    alternating_diagonals: bool = False


class Effect(Record, frozen=True):
    """A charm at work on a ship or a creature. `charm.rounds` counts down."""

    charm: Charm
    rule: str = "durations"
    clock: str = ""  # whose place in the order counts its rounds
    by: str = ""  # the creature that sustains it
    station: str = ""  # the one station that it is for
    against: str = ""  # the one target, or the one side, that it is for
    id: str = ""  # given as it is laid on, and never used again
    last_turn: bool = False  # its rounds have run out, and it ends as this turn does
    feet: int = 0  # how far from `by` a grapple took hold


class Component(Record, frozen=True):
    """The hull, or one station."""

    hp: int
    temporary: int = 0
    readied: int = 0  # a weapon's actions so far: loading, then aiming


class Ship(Record, frozen=True, dict=True):
    id: str
    name: str
    side: str
    design: Design
    parts: dict[str, Component]  # by station id, and HULL
    charges: int
    reserve: int = 0
    fish: int = 0
    x: float = 0  # of its centre, in feet
    y: float = 0
    heading: int = 0  # eighths of a turn, clockwise from east
    effects: tuple[Effect, ...] = ()
    open_doors: frozenset[tuple[int, Edge]] = frozenset()  # deck and edge
    linked: bool = True  # the Spelljammer, to the helm
    jamming: int | None = None
    spokes: tuple[str, ...] = ()
    hailing: tuple[str, ...] = ()  # two ships that hail each other can talk
    exploded: bool = False
    fate: Fate | None = None
    moved: int = 0  # feet, this turn
    done: frozenset[str] = frozenset()  # what it may do only once a turn, and has
    temperament: Temperament = "aggressive"
    hidden: bool = False
    revealed: bool = False  # seen by all, wherever it is
    veiled: bool = False  # in a side's view: these numbers are stand-ins
    unseen: frozenset[Spot] = frozenset()  # in a side's view: squares that it can't look into
    charges_spent: int = 0
    hull_by_round: tuple[tuple[int, int], ...] = ()  # round, and HP as it began

    @cached_property
    def memo(self) -> dict[Any, Any]:
        """For what depends on this ship alone, and so outlasts most steps."""
        return {}

    def with_part(self, part_id: str, **changes: int) -> "Ship":
        return replace(self, parts={**self.parts, part_id: replace(self.parts[part_id], **changes)})

    def station(self, station_id: str) -> Station:
        for station in self.design.stations:
            if station.id == station_id:
                return station
        raise Refusal(f"{self.name} has no such station.")


class Place(Record, frozen=True):
    """A creature's top left square on a ship or, with no ship, its centre in feet."""

    ship: Name
    deck: Annotated[int, Meta(ge=0, lt=MOST_DECKS)]
    x: Coordinate
    y: Coordinate

    @property
    def spot(self) -> Spot:
        return self.deck, self.x, self.y


class Spent(Record, frozen=True):
    """What a creature has used since its turn last began."""

    action: bool = False
    attacks: tuple[str, ...] = ()  # made so far with that action
    bonus_action: bool = False
    reaction: bool = False
    feet: int = 0
    diagonals: int = 0
    dashes: int = 0
    riders: tuple[str, ...] = ()
    ended: bool = False


class Creature(Record, frozen=True):
    id: str
    name: str
    side: str
    sheet: Sheet
    hp: int
    place: Place
    company: str = ""  # the ship that it serves, wherever it stands; once she is gone, its leader
    post: Post | None = None  # on that ship
    taken: tuple[str, Post] | None = None  # a ship, and the post that it stands in at
    grade: Grade | None = None  # crew have one
    trained: str = ""  # the kind of station that they are trained for
    station: str = ""  # the station that they work
    character: bool = False  # can be a player's, and makes death saves
    temporary: int = 0
    slots: tuple[int, ...] = ()
    exhaustion: int = 0
    effects: tuple[Effect, ...] = ()
    spent: Spent = Spent()
    recharging: tuple[str, ...] = ()
    successes: int = 0  # death saves; three make it stable
    failures: int = 0
    dead: bool = False
    temperament: Temperament = "aggressive"
    hidden: bool = False
    revealed: bool = False
    veiled: bool = False
    dealt: int = 0  # damage, in this battle

    @property
    def is_hand(self) -> bool:
        """One of the crew, and no officer."""
        return bool(self.grade and not (self.character or self.post or self.taken))

    @property
    def spots(self) -> list[Spot]:
        """Every square that it fills, on a ship."""
        (deck, x, y), across = self.place.spot, SQUARES_ACROSS[self.sheet.size]
        if across == 1:
            return [(deck, x, y)]
        return [(deck, x + dx, y + dy) for dx in range(across) for dy in range(across)]


class Body(Record, frozen=True):
    """An asteroid or the like: a circle that stops hulls and shots."""

    id: str
    name: str
    x: float
    y: float
    radius: int
    hidden: bool = False


class Fact(Record, frozen=True):
    """One number that a side has scanned."""

    about: str
    what: Literal["ac", "speed", "hp"]
    value: int
    round: int


class Side(Record, frozen=True):
    id: str
    name: str
    facts: tuple[Fact, ...] = ()
    automatic: bool = False  # the autopilot takes its turns
    last_seen: tuple[Report, ...] = ()  # for its summary: what went out of sight as a piece left


class Turn(Record, frozen=True):
    """The place in the order of a ship with its company, or of one creature."""

    id: str
    initiative: int
    bonus: int
    joined: int = 0  # the last tie-break: lower is earlier


class Battle(Record, frozen=True, dict=True):
    sides: dict[str, Side]
    ships: dict[str, Ship] = {}
    creatures: dict[str, Creature] = {}  # in roster order
    bodies: dict[str, Body] = {}
    options: Options = Options()
    order: tuple[Turn, ...] = ()
    round: int = 0  # 0 before initiative
    turn: str = ""  # whose it is
    departed_ships: dict[str, Ship] = {}  # out of the fight, but still the campaign's
    departed_creatures: dict[str, Creature] = {}

    @cached_property
    def memo(self) -> dict[Any, Any]:
        """For what is costly to work out. A state never changes, so nothing here goes stale."""
        return {}

    def having(self, *pieces: "Ship | Creature") -> "Battle":
        """This battle, with some ships and creatures added or replaced."""
        ships = {p.id: p for p in pieces if isinstance(p, Ship)}
        creatures = {p.id: p for p in pieces if isinstance(p, Creature)}
        return replace(
            self,
            ships=self.ships | ships if ships else self.ships,
            creatures=self.creatures | creatures if creatures else self.creatures,
        )

    def ship(self, ship_id: str) -> Ship:
        if ship_id not in self.ships:
            raise Refusal("That ship isn't there.")
        return self.ships[ship_id]

    def creature(self, creature_id: str) -> Creature:
        if creature_id not in self.creatures:
            raise Refusal("That creature isn't there.")
        return self.creatures[creature_id]

    def piece(self, piece_id: str) -> Ship | Creature:
        if piece := self.ships.get(piece_id) or self.creatures.get(piece_id):
            return piece
        raise Refusal("That target isn't there.")

    def aboard(self, ship: Ship) -> list[Creature]:
        """The living creatures that stand on a ship, whoever they serve."""
        return [c for c in self.creatures.values() if c.place.ship == ship.id and not c.dead]

    def turn_of(self, piece: "Ship | Creature") -> str:
        """The place in the order that a ship or a creature acts in."""
        if isinstance(piece, Ship) or not piece.company:
            return piece.id
        return piece.id if any(turn.id == piece.id for turn in self.order) else piece.company


Piece = Ship | Creature
