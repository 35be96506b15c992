"""The drawer that `Focus.drawer` names. It follows the battle and the selection as they change."""

from combat.rooms import readouts
from combat.rooms.gm import numbers, selection, statblock
from combat.rooms.scene import Scene, Viewer
from combat.rooms.screen import macros, personal
from combat.rules.names import shown_name
from combat.rules.state import Battle, Body, Creature, Piece, Ship

QUICK = ("attack", "save", "damage", "effect")
ARRIVALS = ("ship", "monster", "character", "asteroid")


@personal("drawer")
def drawer(scene: Scene, viewer: Viewer) -> str:
    view, focus, name = scene.view, viewer.focus, viewer.focus.drawer
    if not viewer.person.gm:
        return ""
    html: str = ""
    if name in QUICK:
        aimed, choices = selection.aimed_at(view, focus), selection.choices(view, stations=True)
        html = macros("room/gm/quick.jinja").drawer(name, selection.named(view, aimed), choices)
    elif name in ARRIVALS:
        html = macros("room/gm/arrivals.jinja").drawer(name, scene)
    elif name == "order":
        html = macros("room/gm/order.jinja").drawer(view, _order(view))
    elif name == "edit":
        html = _edit(view, selection.things(view, focus))
    return html


def _edit(view: Battle, things: list[Piece | Body]) -> str:
    draw, details = macros("room/gm/edit.jinja"), ""
    match things:
        case [Ship() as ship]:
            details = draw.ship(view, ship, readouts.of_ship(view, ship), numbers.cells(ship))
        case [Creature() as creature]:
            readout, sheet = readouts.of_creature(view, creature), statblock.lines(creature.sheet)
            details = draw.creature(view, creature, readout, numbers.cells(creature), sheet)
    pieces = [thing for thing in things if not isinstance(thing, Body)]
    chosen, choices = selection.named(view, things), selection.choices(view, stations=False)
    html: str = draw.drawer(view, things, pieces, chosen, choices, details)
    return html


def _order(view: Battle) -> list[tuple[Piece, str, int | None]]:
    """With, before initiative, all that will roll for it."""
    placed = {turn.id: turn.initiative for turn in view.order}
    alone = (c.id for c in view.creatures.values() if c.company not in view.ships and not c.dead)
    keys = dict.fromkeys((*placed, *view.ships, *alone))
    return [
        (piece, shown_name(view, piece), placed.get(piece.id)) for piece in map(view.piece, keys)
    ]
