"""The left column: our ship, the contacts, and what is known of whatever is selected."""

from functools import lru_cache

from combat.rooms import readouts
from combat.rooms.board.standpoint import allegiance, home_ship, own_creatures, own_side, selected
from combat.rooms.console.vitals import health
from combat.rooms.readouts import Readout
from combat.rooms.scene import Scene, Viewer
from combat.rooms.screen import macros, personal
from combat.rules import contacts
from combat.rules.state import Battle, Creature, Piece, Ship

PARTY = "room/ships/party.jinja"
MOST_CONTACTS = 24  # the nearest; the board's list has them all
Contacts = list[tuple[Piece, int | None]]  # with the feet to each


@personal("ships")
def ships(scene: Scene, viewer: Viewer) -> str:
    view, home, piece = scene.view, home_ship(scene, viewer), selected(scene, viewer)
    piece = piece or (view.creatures.get(view.turn) if scene.gm else None)
    around = _contacts(view, home)
    others = {other.id: feet for other, feet in around if isinstance(other, Ship)}
    wanted = [viewer.focus.ship, view.turn, *others, *view.ships]
    opened = next((key for key in wanted if key in (view.ships if scene.gm else others)), "")
    drawn = [_party(scene)]
    if isinstance(piece, Creature):
        drawn.append(_card(scene, piece))
    if home and not scene.gm:
        drawn.append(_card(scene, home))
    if scene.gm or len(around) > bool(opened):
        listed: Contacts = [(home, None)] if home and scene.gm else []
        rows = [
            (other, allegiance(scene, other), feet, _readout(view, other))
            for other, feet in listed + around[:MOST_CONTACTS]
        ]
        drawn.append(macros("room/ships/contacts.jinja").contacts(scene, rows, home, opened))
    if opened:
        drawn.append(_card(scene, view.ships[opened], others.get(opened)))
    return "".join(drawn)


@personal("vitals")
def vitals(scene: Scene, viewer: Viewer) -> str:
    """The figures that stay on a phone's board."""
    home = home_ship(scene, viewer)
    if not home or home.veiled:
        return ""
    html: str = macros("room/ships/cards.jinja").vitals(_readout(scene.view, home))
    return html


@personal("own-health")
def own_health(scene: Scene, viewer: Viewer) -> str:
    """On a phone the console is one tab of three, so its tab carries a player's hit points."""
    own = own_creatures(scene, viewer)
    return str(macros(PARTY).health(health(own[0]))) if own else ""


def _party(scene: Scene) -> str:
    """The GM has every character, and a player those on their side."""
    members = [
        (c.id, c.name, c.post or "", health(c))
        for c in scene.view.creatures.values()
        if c.character and not c.veiled and (scene.gm or c.side == own_side(scene))
    ]
    return str(macros(PARTY).party(members)) if members else ""


def _contacts(view: Battle, home: Ship | None) -> Contacts:
    if not home:
        return [(ship, None) for ship in view.ships.values()]
    if ("contacts", home.id) not in view.memo:
        view.memo["contacts", home.id] = [  # a wreck's crew would crowd out all else
            (piece, feet)
            for piece, feet in contacts.around(view, home, home.side)
            if isinstance(piece, Ship) or not piece.is_hand
        ]
    found: Contacts = view.memo["contacts", home.id]
    return found


def _readout(view: Battle, piece: Piece) -> Readout:
    if (key := ("readout", piece.id)) not in view.memo:
        view.memo[key] = (
            readouts.of_ship(view, piece)
            if isinstance(piece, Ship)
            else readouts.of_creature(view, piece)
        )
    found: Readout = view.memo[key]
    return found


def _card(scene: Scene, piece: Piece, feet: int | None = None) -> str:
    buttons = macros("room/ships/gm.jinja").piece_buttons(scene, piece) if scene.gm else ""
    return _drawn(_readout(scene.view, piece), allegiance(scene, piece), feet, scene.gm, buttons)


@lru_cache(maxsize=256)
def _drawn(readout: Readout, side: str, feet: int | None, gm: bool, buttons: str) -> str:
    return str(macros("room/ships/cards.jinja").card(readout, side, feet, gm, buttons))
