"""The sockets of one audience, and what they have been shown."""

from collections.abc import Sequence

from combat.rooms import screen
from combat.rooms.panels import log
from combat.rooms.realtime.peer import Header, Peer
from combat.rooms.scene import Scene, Viewer, viewer_of
from combat.rooms.storage.lines import Line, told_line
from combat.rooms.storage.records import Moment

Replies = dict[Peer, Header]  # each rides on its socket's next frame


class Gallery:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.peers, self.settled = scene, set[Peer](), True
        self._slots: dict[str, int] = {}  # the hash of what is in each
        self._redraw()

    async def show(
        self,
        moment: Moment,
        scene: Scene,
        replies: Replies,
        lines: Sequence[Line] = (),
        struck: Sequence[Line] = (),
        settle: bool = True,
    ) -> None:
        """Send what has changed. Unless it is to `settle`, the costly panels wait."""
        old, self.scene = self.scene, scene
        lines, struck = self._told(lines), self._told(struck)
        changed = scene is not old and scene != old
        self.settled = self.settled and not (changed or lines or struck)
        self.settled = self.settled and all(p.viewer == self.viewer(moment, p) for p in self.peers)
        html = self._changes(old) if changed else ""
        html += "".join(map(log.strike, struck))
        settle = settle and not self.settled
        if settle:
            html, self.settled = html + self._redraw(), True
        added = [(line, screen.safely(log.add, line) or "") for line in lines]
        drawings: list[tuple[Viewer, dict[str, str]]] = []
        for peer in tuple(self.peers):
            own = html + self._heard(peer, added, struck) if added or struck else html
            if settle:
                own += self.personal(moment, peer, drawings)
            reply = replies.pop(peer, None)
            if own or reply:
                await peer.frame(own, reply)

    def viewer(self, moment: Moment, peer: Peer) -> Viewer:
        return viewer_of(moment, self.scene, peer.person, peer.focus)

    def personal(
        self, moment: Moment, peer: Peer, drawings: list[tuple[Viewer, dict[str, str]]]
    ) -> str:
        """Its personal panels that differ. Two pages with one viewer share a drawing."""
        viewer = peer.viewer = self.viewer(moment, peer)
        slots = next((slots for other, slots in drawings if other == viewer), None)
        if slots is None:
            slots = {
                s: screen.safely(draw, self.scene, viewer) or ""
                for s, draw in screen.PERSONAL.items()
            }
            drawings.append((viewer, slots))
        earlier, peer.drawn = peer.drawn, {slot: hash(html) for slot, html in slots.items()}
        fresh = ((slot, html) for slot, html in slots.items() if hash(html) != earlier.get(slot))
        return "".join(screen.swap(slot, html, "innerMorph") for slot, html in fresh)

    def _told(self, lines: Sequence[Line]) -> list[Line]:
        told = (line if line.speech else told_line(line, self.scene.audience) for line in lines)
        return [line for line in told if line]

    def _heard(self, peer: Peer, added: list[tuple[Line, str]], struck: Sequence[Line]) -> str:
        heard = [pair for pair in added if not pair[0].speech or peer.reader.hears(pair[0].speech)]
        peer.note((line for line, _ in heard), struck)
        return "".join(html for _, html in heard)

    def _changes(self, old: Scene) -> str:
        html = ""
        for panel in screen.SHARED.values():
            if panel.changes:
                changes = screen.safely(panel.changes, old, self.scene)
                whole = screen.safely(panel.draw, self.scene) if changes is None else None
                html += (changes or "") if whole is None else panel.whole(whole)
        return html

    def _redraw(self) -> str:
        fragments = []
        for panel in screen.SHARED.values():
            html = None if panel.changes else screen.safely(panel.draw, self.scene)
            if html is not None and hash(html) != self._slots.get(panel.slot):
                self._slots[panel.slot] = hash(html)
                fragments.append(panel.whole(html))
        return "".join(fragments)
