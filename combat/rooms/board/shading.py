"""What is painted under the tokens for one reader: range rings, and each square's cover."""

from collections import defaultdict
from collections.abc import Iterator

from combat.rooms.board import units
from combat.rooms.board.standpoint import drafted, home_ship, selected
from combat.rooms.scene import Scene, Viewer
from combat.rooms.screen import macros, personal
from combat.rules import effects, targets
from combat.rules.fighting.shelter import deck_shelter
from combat.rules.geometry.cover import Cover
from combat.rules.ships import gunnery, stability
from combat.rules.ships.design import Square
from combat.rules.state import Battle, Creature, Piece, Ship
from combat.rules.targets import Target
from combat.rules.terms import SQUARE_FEET
from combat.shipyard.drawing_paths import area_path

SHADING = "room/board/shading.jinja"
Ring = tuple[Target, int, str, str]  # what it is round, its range, its label and its kind


@personal("shading")
def shading(scene: Scene, viewer: Viewer) -> str:
    view, focus, pictures = scene.view, viewer.focus, []
    piece, home = selected(scene, viewer), home_ship(scene, viewer)
    if focus.shade and isinstance(piece, Creature) and not _is_aimed_at(scene, viewer, piece):
        ships = dict.fromkeys([piece.place.ship, home.id if home else ""])
        pictures += [_cover(view, piece, view.ships[key]) for key in ships if key in view.ships]
    if focus.rings and (armed := piece if piece and not piece.veiled else home):
        pictures.append(_rings(view, armed))
    return f'<svg class="layer">{"".join(pictures)}</svg>'


def _is_aimed_at(scene: Scene, viewer: Viewer, creature: Creature) -> bool:
    made = drafted(scene, viewer)
    attack = made and made.preview.attack
    return len(viewer.focus.selected) > 1 or bool(attack and attack.target.id == creature.id)


def _cover(view: Battle, creature: Creature, ship: Ship) -> str:
    """On the creature's own deck or, from outside or from an open deck, on every open one."""
    if (key := ("shade", creature.id, ship.id)) not in view.memo:
        source, decks = targets.of(view, creature), ship.design.decks
        indoors = creature.place.ship == ship.id and not source.above
        numbers = [source.deck] if indoors else [n for n, deck in enumerate(decks) if deck.above]
        found: dict[Square, Cover] = {}
        for number in reversed(numbers):
            shelter = deck_shelter(view, source, ship, number)
            found |= {at: c for at, c in shelter.items() if (number, *at) not in ship.unseen}
        levels: dict[int, set[Square]] = defaultdict(set)
        for square, cover in found.items():
            levels[int(cover)].add(square)
        paths = [(cover, area_path(frozenset(levels[cover]))) for cover in sorted(levels) if cover]
        picture = macros(SHADING).cover(ship.id, units.on_deck(ship), numbers[:1], paths)
        view.memo[key] = str(picture)
    html: str = view.memo[key]
    return html


def _rings(view: Battle, piece: Piece) -> str:
    """Each is drawn round its own weapon, since that is what range is measured from."""
    rings, named = [], set()
    for source, feet, label, kind in _ranges(view, piece):
        (x, y), radius = source.centre, feet + source.boxes[0][2] * SQUARE_FEET / 2
        foot, new = units.at((x, y + radius)), label not in named
        rings.append((units.at((x, y)), radius * units.A_FOOT, kind, foot, label * new))
        named.add(label)
    return str(macros(SHADING).rings(rings))


def _ranges(view: Battle, piece: Piece) -> Iterator[Ring]:
    if isinstance(piece, Creature):
        here = targets.of(view, piece)
        for power in piece.sheet.powers:
            yield from _bands(here, power.name, power.range or power.reach, power.long_range)
        return
    for gun in stability.unwrecked(piece, "weapon"):
        here, weapon = Target(piece, piece, gun), gunnery.weapon_of(gun)
        if least := weapon.min_range:
            yield here, least, f"{weapon.name}: nothing within {least:,} ft", "least"
        yield from _bands(here, weapon.name, *gunnery.ranges(piece, gun, locked=False))
        if any(effects.modifiers(piece, "triple range")):
            locked = gunnery.ranges(piece, gun, locked=True)
            yield from _bands(here, f"{weapon.name}, locked:", *locked, "locked")


def _bands(source: Target, name: str, normal: int, farthest: int, kind: str = "") -> Iterator[Ring]:
    for feet in sorted({normal, farthest} - {0}):
        yield source, feet, f"{name} {feet:,} ft", f"{kind} long" if feet > normal else kind
