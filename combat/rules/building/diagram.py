"""Ships drawn as text, for the stock ships and for tests.

    ~ . . . F . B B        .  deck      M  mast     #  block    c  crate    b  barrel
     +-----:-+             S  stairs    H  hatch    ~  or a space: no hull
    W|J J . 1| . B B .     W  Wheel     J  Helm     C  Core     G  Spellglass
    .|J J . ./ . . . .     B  ballista  N  mangonel K  cannon   1 to 9: the deck's labels
     +-------+             F  the square where the Fins are rooted; they spread to port of it

Squares stand in every second column. Between two squares, or on a line between two rows, `|` and
`-` are walls, `/` is a door and `:` a slit; `+` only tidies a corner. The first row and the
leftmost square are 0, so use `~` to line a small deck up with the others.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from combat.rules.building.mounts import commission
from combat.rules.ships.design import FLOOR, VOID, Deck, Design, Edge, Hull, Label, Square, Station
from combat.rules.ships.stations import BALLISTA, CANNON, MANGONEL, SQUARES_A_SIDE, Kind, Weapon
from combat.rules.terms import Grade

KINDS: dict[str, Kind] = {"W": "wheel", "J": "helm", "C": "core", "G": "spellglass", "F": "fins"}
WEAPONS = {"B": BALLISTA, "N": MANGONEL, "K": CANNON}
NO_SQUARE = "|-/:+ "


class Plan(NamedTuple):
    """One deck of a drawn ship."""

    name: str
    text: str
    above: bool = True
    labels: tuple[str, ...] = ()


def deck(name: str, text: str, above: bool = True, labels: tuple[str, ...] = ()) -> Deck:
    """The deck in a diagram. Stations leave plain floor."""
    marks, edges = _read(text)
    rows = [[VOID] * (max(marks)[0] + 1) for _ in range(max(y for _, y in marks) + 1)]
    for (x, y), mark in marks.items():
        rows[y][x] = VOID if mark == "~" else mark if mark in "M#cbSH" else FLOOR
    return Deck(
        name,
        above,
        tuple("".join(row).rstrip() for row in rows),
        walls=tuple(sorted(edge for edge, mark in edges.items() if mark in "|-")),
        doors=tuple(sorted(edge for edge, mark in edges.items() if mark == "/")),
        slits=tuple(sorted(edge for edge, mark in edges.items() if mark == ":")),
        labels=tuple(Label(labels[int(m) - 1], *at) for at, m in marks.items() if m.isdigit()),
    )


def draw(
    name: str,
    hull: Hull,
    *plans: Plan,
    weapons: Mapping[str, Weapon] | None = None,
    grade: Grade = "standard",
    unmanned: Collection[Kind] = (),
    capacity: int = 20,
    deckhands: int = 0,
    gun_captains: int = 0,
    blurb: str = "",
) -> Design:
    """A whole ship, with a full crew at each manned station. `weapons` adds letters of its own.

    A station's id is its kind. Weapons are w1, w2 and so on, deck by deck and from the bow.
    The last few of them may each have a gun captain: one Superior hand, who can act as a Gunner.
    """
    custom = dict(weapons or {})
    decks = tuple(deck(*plan) for plan in plans)
    stations = [
        replace(station, crew=() if station.kind in unmanned else (grade,) * station.fitting.crew)
        for level, plan in enumerate(plans)
        for station in _stations(plan.text, level, WEAPONS | custom)
    ]
    crewed = commission(decks, stations)
    led = [station for station in reversed(crewed) if station.weapon][:gun_captains]
    crewed = tuple(replace(s, crew=("superior", *s.crew[1:])) if s in led else s for s in crewed)
    return Design(name, hull, decks, crewed, capacity, deckhands, tuple(custom.values()), blurb)


def _stations(text: str, level: int, weapons: Mapping[str, Weapon]) -> Iterator[Station]:
    marks, _ = _read(text)
    for (x, y), mark in list(marks.items()):
        if (x, y) not in marks or not (mark in KINDS or mark in weapons):
            continue
        kind = KINDS.get(mark, "weapon")
        side = SQUARES_A_SIDE[kind]
        if kind == "fins":
            yield Station(kind, kind, level, x - side + 1, y - side)
            continue
        if any(marks.pop((x + i, y + j), "") != mark for i in range(side) for j in range(side)):
            raise ValueError(f"The {mark} at {x}, {y} must fill {side} × {side} squares.")
        yield Station(kind, kind, level, x, y, weapons.get(mark))


def _read(text: str) -> tuple[dict[Square, str], dict[Edge, str]]:
    lines = text.splitlines()
    margin = min(len(line) - len(line.lstrip(NO_SQUARE)) for line in lines if line.strip(NO_SQUARE))
    marks: dict[Square, str] = {}
    edges: dict[Edge, str] = {}
    y = 0
    for line in lines:
        is_row = bool(line.strip(NO_SQUARE))
        for column, mark in enumerate(line):
            x, between = divmod(column - margin, 2)
            if mark in "+ " or (between and not is_row):
                continue
            if not is_row:
                edges[x, y, x + 1, y] = mark
            elif bool(between) != (mark in NO_SQUARE):
                raise ValueError(f"The {mark} in row {y} is a column out of line.")
            elif between:
                edges[x + 1, y, x + 1, y + 1] = mark
            else:
                marks[x, y] = mark
        y += is_row
    return marks, edges
