"""One open socket, as its room knows it."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Any

import msgspec
from autobahn.exception import Disconnected

from combat.rooms.roster import Person, Roster
from combat.rooms.scene import Focus, Viewer
from combat.rooms.storage import lines
from combat.rooms.storage.lines import Line, Reader
from combat.rooms.visits import Visit

RECONNECT, SHUT_OUT, FULL = 4000, 4003, 4008  # close codes. A page comes back only after the first
MOST_UNSEEN = 1_000  # frames. A page reports each hundredth that it has seen
LARGEST_FRAME = 250_000  # characters, which keeps under Daphne's 1 MiB

Send = Callable[[dict[str, Any]], Awaitable[None]]
Header = dict[str, Any]


class Peer:
    """A frame is a line of JSON, and then fragments of HTML.

    The JSON has its number in `n`, and may have: `ack`, with any `refusal` and `offer`; an `event`
    and its `data`; `refresh` or `again`, for a page that is behind; and `aside`, if the fragments
    touch nothing that the page's stamp covers. A heartbeat repeats the last number.
    """

    def __init__(self, send: Send, visit: Visit, roster: Roster) -> None:
        self._send, self.visit, self.closed = send, visit, False
        self.frames = self.seen = 0
        self.focus = Focus()
        self.viewer: Viewer | None = None  # for whom its personal panels were last drawn
        self.drawn: dict[str, int] = {}  # the hash of what the page has in each personal slot
        self.marks: dict[str, bool] = {}  # the latest lines of its log
        self.member, self.person = visit.people(roster)
        self.reader = Reader(None, ())

    member: Person  # whose socket it is
    person: Person  # whose eyes it looks through

    async def frame(self, html: str = "", header: Header | None = None) -> None:
        if self.frames - self.seen > MOST_UNSEEN:
            return await self.close(RECONNECT)
        if len(html) > LARGEST_FRAME:
            html, header, self.drawn = "", {**(header or {}), "refresh": True}, {}
        self.frames += 1
        line = _json({"n": self.frames, **header}) if header else f'{{"n":{self.frames}}}'
        return await self._write({"type": "websocket.send", "text": f"{line}\n{html}"})

    async def beat(self, stamp: str) -> None:
        text = _json({"n": self.frames, "beat": True, "stamp": stamp})
        await self._write({"type": "websocket.send", "text": text + "\n"})

    async def close(self, code: int) -> None:
        await self._write({"type": "websocket.close", "code": code})
        self.closed = True

    def note(self, new: Iterable[Line], struck: Iterable[Line]) -> None:
        self.marks |= lines.marks(new) | {s.key: True for s in struck if s.key in self.marks}
        for key in list(self.marks)[: -lines.PAGE]:
            del self.marks[key]

    async def _write(self, event: dict[str, Any]) -> None:
        try:
            if not self.closed:
                await self._send(event)
        except Disconnected:  # its page has begun to close, which mustn't cost the others a frame
            self.closed = True


def _json(header: Header) -> str:
    return msgspec.json.encode(header).decode()
