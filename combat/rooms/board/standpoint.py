"""Where a reader stands: their side, their ship, and what they may move."""

from combat.rooms.console.choosing import draft
from combat.rooms.console.drafts import Draft
from combat.rooms.console.seats import by_hand, runs
from combat.rooms.scene import Scene, Viewer
from combat.rules.ships import posts
from combat.rules.state import Creature, Piece, Ship


def own_side(scene: Scene) -> str:
    """The side that is drawn as friendly. The GM looks on from the first, which is the party."""
    audience = scene.audience
    return next((side for side in scene.view.sides if audience is None or side in audience), "")


def allegiance(scene: Scene, piece: Piece) -> str:
    return "ally" if piece.side == own_side(scene) else "foe"


def own_creatures(scene: Scene, viewer: Viewer) -> list[Creature]:
    """A player's characters, the acting one first."""
    creatures, seats = scene.view.creatures, () if viewer.person.gm else viewer.person.seats
    own = [creatures[key] for key in seats if key in creatures]
    return sorted(own, key=lambda creature: creature.id != viewer.focus.actor)


def home_ship(scene: Scene, viewer: Viewer) -> Ship | None:
    ships, side = scene.view.ships, own_side(scene)
    served = (ships[c.company] for c in own_creatures(scene, viewer) if c.company in ships)
    return next(served, None) or next((s for s in ships.values() if s.side == side), None)


def selected(scene: Scene, viewer: Viewer) -> Piece | None:
    key = next(iter(viewer.focus.selected), "")
    return scene.view.ships.get(key) or scene.view.creatures.get(key)


def mover(scene: Scene, viewer: Viewer) -> Creature | None:
    """Whom the keys and the menu move: the selected creature, or else a player's own."""
    piece = selected(scene, viewer)
    if isinstance(piece, Creature) and runs(viewer, piece):
        return piece
    return next(iter(own_creatures(scene, viewer)), None)


def helmsman(scene: Scene, viewer: Viewer, ship: Ship) -> Creature | None:
    """The ship's Spelljammer, if the viewer runs them."""
    officer = posts.officer(scene.view, ship, "spelljammer")
    return officer if officer and runs(viewer, officer) else None


def drafted(scene: Scene, viewer: Viewer) -> Draft | None:
    """The console's draft, unless the GM has the console folded away."""
    folded = scene.gm and not (viewer.focus.action or by_hand(scene, viewer))
    return None if folded else draft(scene, viewer)
