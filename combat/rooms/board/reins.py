"""What one reader has in hand on the board: their tokens, their ship's handle, the deck on show."""

from collections.abc import Iterator

import msgspec

from combat.rooms.board import orders, units
from combat.rooms.board.plots import handle_feet
from combat.rooms.board.standpoint import helmsman, home_ship, mover, own_creatures, selected
from combat.rooms.scene import Scene, Viewer
from combat.rooms.screen import macros, personal
from combat.rules.actions.on_foot import Walk, leaving_post
from combat.rules.geometry import space
from combat.rules.moving import routes
from combat.rules.state import Battle, Creature, Ship

REINS = "room/board/reins.jinja"


@personal("reins")
def reins(scene: Scene, viewer: Viewer) -> str:
    """For the board's scripts: whom they may drag, and whose deck to follow."""
    own, walker = own_creatures(scene, viewer), mover(scene, viewer)
    sent = orders.who_can_be_sent(scene, viewer)
    helms = [ship.id for ship in _commanded(scene, viewer)]
    html: str = macros(REINS).reins([c.id for c in own], sent, helms, walker)
    return html


@personal("handles")
def handles(scene: Scene, viewer: Viewer) -> str:
    view = scene.view
    ships = [ship for ship in _commanded(scene, viewer) if scene.gm or view.turn in ("", ship.id)]
    bows = [
        (ship, units.at(space.ahead((ship.x, ship.y), ship.heading, handle_feet(ship))))
        for ship in ships
    ]
    html: str = macros(REINS).handles(bows)
    return html


def _commanded(scene: Scene, viewer: Viewer) -> list[Ship]:
    ships = scene.view.ships
    if scene.venue.ended:
        return []
    if scene.gm:
        return [ships[key] for key in viewer.focus.selected[:1] if key in ships]
    aboard = {creature.place.ship for creature in own_creatures(scene, viewer)}
    return [s for s in ships.values() if s.id in aboard and helmsman(scene, viewer, s)]


@personal("decks")
def decks(scene: Scene, viewer: Viewer) -> str:
    """The decks of the selected ship, or else of the one underfoot."""
    view, walker = scene.view, mover(scene, viewer)
    piece = selected(scene, viewer) or walker
    ship = view.ships.get(piece.place.ship) if isinstance(piece, Creature) else piece
    ship = ship or home_ship(scene, viewer)
    if not ship or len(ship.design.decks) < 2:
        return ""
    climbs = list(_climbs(view, walker)) if walker and walker.place.ship == ship.id else []
    html: str = macros(REINS).decks(ship, ship != home_ship(scene, viewer), climbs)
    return html


def _climbs(view: Battle, creature: Creature) -> Iterator[tuple[str, bool, object, str]]:
    """For each deck that the stairs lead to: its name, whether it is up, the walk and its risk."""
    for place in routes.stairs_underfoot(view, creature):
        name, walk = (
            view.ships[place.ship].design.decks[place.deck].name,
            Walk(actor=creature.id, to=place),
        )
        risk = leaving_post(view, creature, place)
        yield name, place.deck < creature.place.deck, msgspec.to_builtins(walk), risk
