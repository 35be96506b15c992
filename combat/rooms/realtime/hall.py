"""A room's sockets, seated by audience."""

import asyncio
import time
from collections.abc import Sequence

from combat.rooms.realtime.gallery import Gallery, Replies
from combat.rooms.realtime.peer import RECONNECT, SHUT_OUT, Header, Peer
from combat.rooms.roster import Roster
from combat.rooms.scene import scene_of
from combat.rooms.storage.lines import Line
from combat.rooms.storage.records import Moment
from combat.rules.log import Audience
from combat.rules.view import seen_after

SETTLE_SECONDS = 0.12  # how long the costly panels wait, after a move, for another
LULL_SECONDS, LONGEST_WAIT_SECONDS = 0.02, 1  # and for a lull in other rooms' moves, at most


class Hall:
    """Nothing here waits for anything: a send only hands a frame to the server."""

    _any_moved = 0.0  # when a creature last moved, in any room

    def __init__(self, moment: Moment, roster: Roster) -> None:
        self.moment, self.roster = moment, roster
        self.peers: set[Peer] = set()  # open, whether or not they have said hello
        self.galleries: dict[Audience, Gallery] = {}
        self._sides = roster.sides(moment.state), next(iter(moment.state.sides), "")
        self._moved = 0.0
        self._settling: asyncio.Task[None] | None = None

    def seat(self, peer: Peer) -> Gallery:
        self._stand(peer)
        peer.reader = peer.visit.reader(self.roster, self.moment.state)
        audience = peer.reader.audience
        if audience not in self.galleries:
            self.galleries[audience] = Gallery(scene_of(self.moment, self.roster, audience))
        self.galleries[audience].peers.add(peer)
        return self.galleries[audience]

    def gallery_of(self, peer: Peer) -> Gallery | None:
        gallery = self.galleries.get(peer.reader.audience)
        return gallery if gallery and peer in gallery.peers else None

    def leave(self, peer: Peer) -> None:
        self.peers.discard(peer)
        self._stand(peer)

    def foresee(self, moment: Moment) -> None:
        """Work each view out while the disk is busy. It is remembered, but not yet shown."""
        for audience in self.galleries:
            seen_after(self.moment.state, moment.state, audience)

    async def show(
        self,
        moment: Moment,
        roster: Roster,
        lines: Sequence[Line] = (),
        struck: Sequence[Line] = (),
        replies: Replies | None = None,
        only_moves: bool = False,
    ) -> None:
        replies = replies or {}
        reseat, self.moment, self.roster = roster is not self.roster, moment, roster
        if reseat or not only_moves:
            await self._reseat(reseat)
        for audience, gallery in tuple(self.galleries.items()):
            scene = scene_of(moment, roster, audience)
            await gallery.show(moment, scene, replies, lines, struck, settle=not only_moves)
        if only_moves:
            self._moved = Hall._any_moved = time.monotonic()
            self._settling = self._settling or asyncio.create_task(self._settle_soon())

    async def settle(self) -> None:
        for gallery in tuple(self.galleries.values()):
            if not gallery.settled:
                await gallery.show(self.moment, gallery.scene, {})

    async def tell_all(self, html: str, header: Header | None = None) -> None:
        for gallery in tuple(self.galleries.values()):
            for peer in tuple(gallery.peers):
                await peer.frame(html, header)

    async def beat(self) -> None:
        for gallery in tuple(self.galleries.values()):
            for peer in tuple(gallery.peers):
                await peer.beat(gallery.scene.stamp(peer.marks) if gallery.settled else "")

    async def empty(self, code: int) -> None:
        if self._settling:
            self._settling.cancel()
        for peer in tuple(self.peers):
            await self.dismiss(peer, code)

    async def _reseat(self, new_roster: bool) -> None:
        """A page whose reader has changed sides, or become a GM, starts afresh."""
        state, roster = self.moment.state, self.roster
        sides = roster.sides(state), next(iter(state.sides), "")
        if sides == self._sides and not new_roster:
            return
        self._sides = sides
        for peer in tuple(self.peers):
            if not peer.visit.stands(roster):
                # The browser in which a GM changed their own password is still signed in.
                may_return = peer.member.gm and peer.member.id in roster.people
                await self.dismiss(
                    peer, RECONNECT if may_return and not peer.visit.guise else SHUT_OUT
                )
                continue
            role, (peer.member, peer.person) = peer.person.role, peer.visit.people(roster)
            reader = peer.visit.reader(roster, state)
            new_role = role != peer.person.role
            if new_role or (reader.audience != peer.reader.audience and self.gallery_of(peer)):
                self._stand(peer)
                await peer.frame("", {"again": "reload" if new_role else "hello"})
            peer.reader = reader

    async def dismiss(self, peer: Peer, code: int) -> None:
        self.leave(peer)
        await peer.close(code)

    def _stand(self, peer: Peer) -> None:
        if gallery := self.gallery_of(peer):
            gallery.peers.discard(peer)
            if not gallery.peers:
                del self.galleries[peer.reader.audience]

    async def _settle_soon(self) -> None:
        """If each move of a busy server were settled, it would only fall further behind."""
        while True:
            lull = min(Hall._any_moved + LULL_SECONDS, self._moved + LONGEST_WAIT_SECONDS)
            if (wait := max(self._moved + SETTLE_SECONDS, lull) - time.monotonic()) <= 0:
                break
            await asyncio.sleep(wait)
        self._settling = None
        await self.settle()
