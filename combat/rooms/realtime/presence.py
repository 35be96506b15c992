"""Who is online, at this worker or at another."""

import time

from combat.rooms import screen
from combat.rooms.realtime.hall import Hall
from combat.rooms.roster import Person

BELIEVED_SECONDS = 12  # another worker repeats itself at each heartbeat


class Presence:
    def __init__(self, hall: Hall) -> None:
        self._hall, self._shown = hall, list[Person]()
        self._elsewhere: dict[str, tuple[float, list[int]]] = {}

    @property
    def here(self) -> list[int]:
        return list({peer.member.id for peer in self._hall.peers})

    @property
    def online(self) -> list[Person]:
        now = time.monotonic()
        self._elsewhere = {w: heard for w, heard in self._elsewhere.items() if heard[0] > now}
        ids = set(self.here).union(*(ids for _, ids in self._elsewhere.values()))
        return [person for person in self._hall.roster.people.values() if person.id in ids]

    def hear(self, worker: str, ids: list[int]) -> None:
        self._elsewhere[worker] = time.monotonic() + BELIEVED_SECONDS, ids

    def fragment(self) -> str:
        html = screen.macros("room/presence.jinja").presence(self.online)
        return screen.swap("presence", html, "innerMorph")

    async def show(self) -> None:
        if (online := self.online) != self._shown:
            self._shown = online
            await self._hall.tell_all(self.fragment(), {"aside": True})
