"""A board as one person would be shown it, with no server and no browser."""

from xml.etree import ElementTree

from markupsafe import Markup
from msgspec.structs import replace

from combat.rooms import screen
from combat.rooms.board import picking, plots
from combat.rooms.board.pointing import Pointer
from combat.rooms.roster import Person
from combat.rooms.scene import Focus, Scene, Viewer
from combat.rules.moving import routes
from combat.rules.state import Place
from combat.rules.view import seen
from tests.rooms.consoles import VENUE

LAYERS = "hulls", "crossings", "tokens"


class Reader:
    """With no seats, the GM."""

    def __init__(self, state, *seats, side="party", **focus):
        person = Person(1, "Pat", "player" if seats else "gm", seats)
        audience = frozenset({side}) if seats else None
        self.scene = Scene(audience, seen(state, audience), VENUE, {1: person}, None)
        self.viewer = Viewer(person, Focus(**focus))

    def panel(self, slot):
        if slot in screen.SHARED:
            return str(screen.SHARED[slot].draw(self.scene))
        return str(screen.PERSONAL[slot](self.scene, self.viewer))

    def words(self, slot):
        return Markup(self.panel(slot).replace("<", " <")).striptags()

    def square(self, ship, x, y, deck=0, on=""):
        """A pointer at the middle of a square or, with no ship, at so many feet."""
        x, y = routes.point_of(self.scene.view, Place(ship, deck, x, y))
        return Pointer(x * 4, y * 4, on, {ship: deck})

    def drag(self, key, to, *others, **more):
        return plots.plot(self.scene, self.viewer, plots.Drag((key, *others), to, **more))

    def tap(self, on, at=None, **more):
        tap = picking.Pick(at or Pointer(0, 0, on), **more)
        self.viewer = replace(self.viewer, focus=picking.picked(self.scene, self.viewer, tap))
        return self.viewer.focus


class Page:
    """The layers that are patched, kept as htmx would keep them."""

    def __init__(self, scene):
        self.scene = scene
        layers = (f'<g id="{slot}">{screen.SHARED[slot].draw(scene)}</g>' for slot in LAYERS)
        self.root = ElementTree.fromstring(f"<g>{''.join(layers)}</g>")

    def follow(self, scene):
        """Returns the fragments that it took."""
        fragments = []
        for panel in (screen.SHARED[slot] for slot in LAYERS):
            changes = panel.changes(self.scene, scene)
            whole = panel.whole(panel.draw(scene)) if changes is None else changes
            fragments += ElementTree.fromstring(f"<frame>{whole}</frame>")
        self.scene = scene
        for fragment in fragments:
            self._swap(
                fragment.get("hx-target")[1:], fragment.get("hx-swap"), fragment.findall("svg/*")
            )
        return fragments

    def _swap(self, key, how, new):
        [target] = self.root.findall(f".//*[@id='{key}']")
        if how == "delete":
            self._remove(key)
        elif how.startswith("beforeend"):
            self._remove(new[0].get("id"))
            target.extend(new)
        elif how.startswith("innerHTML"):
            target[:] = new
        else:
            target.attrib = new[0].attrib
            if "hx-morph-skip-children" not in target.attrib:
                target[:] = new[0]

    def _remove(self, key):
        for parent in self.root.findall(f".//*[@id='{key}']/.."):
            parent[:] = [child for child in parent if child.get("id") != key]

    def picture(self, element=None):
        """All but the order in which things are painted."""
        element = self.root if element is None else element
        inside = sorted(self.picture(child) for child in element)
        return element.tag, sorted(element.items()), (element.text or "").strip(), inside
