"""What a page can send besides actions. Each module of `combat.rooms.panels` may add some."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

import msgspec

from combat.rooms.commands import Body, Command
from combat.rooms.realtime.peer import Header, Peer
from combat.rooms.roster import Person
from combat.rooms.scene import Scene, Viewer
from combat.rules.errors import Refusal
from combat.rules.log import Audience

if TYPE_CHECKING:
    from combat.rooms.realtime.doorbell import Note
    from combat.rooms.realtime.gallery import Replies
    from combat.rooms.realtime.room import Room

R = TypeVar("R")
Who = Literal["anyone", "players", "gm"]  # each takes in those after it
Response = str | dict[str, Any] | None  # fragments for the page, or data for its scripts


class Call(NamedTuple):
    """A message, as its handler gets it."""

    room: "Room"
    peer: Peer
    id: str
    made_in: str | None = None  # these three are as a Command has them
    resent: bool = False
    cancels: str = ""

    async def play(self, body: Body, replies: "Replies | None" = None) -> None:
        """Play a command as this message's sender, and under its id."""
        command = Command(
            self.id, body, self.peer.member,
            made_in=self.made_in, resent=self.resent, cancels=self.cancels,
        )  # fmt: skip
        await self.room.play(command, replies)

    @property
    def scene(self) -> Scene:
        gallery = self.room.hall.gallery_of(self.peer)
        if not gallery:
            raise Refusal("The room is still loading.")
        return gallery.scene

    @property
    def viewer(self) -> Viewer:
        return self.room.hall.galleries[self.scene.audience].viewer(self.room.moment, self.peer)


class Origin(NamedTuple):
    """Who a relayed message is from."""

    person: Person
    audience: Audience


Handler = Callable[[Call, R], Awaitable[Response]]
Preview = Callable[[Scene, Viewer, R], Response]
Relay = Callable[[Scene, Origin, R], Response]


class Message(NamedTuple):
    record: type
    handle: Handler[Any]
    who: Who
    looks: bool  # it changes nothing, so a GM may send it through a player's eyes
    stored: bool  # it counts towards the limit on commands

    def allows(self, peer: Peer) -> bool:
        roles = {
            "anyone": ("gm", "player", "spectator"),
            "players": ("gm", "player"),
            "gm": ("gm",),
        }
        return peer.person.role in roles[self.who]


MESSAGES: dict[str, Message] = {}
RELAYS: dict[str, Relay[Any]] = {}


def message(
    op: str, record: type[R], who: Who, looks: bool = False, stored: bool = False
) -> Callable[[Handler[R]], Handler[R]]:
    """Adds a message whose handler has the whole room, secrets too. Its sender gets the result."""

    def add(handle: Handler[R]) -> Handler[R]:
        MESSAGES[op] = Message(record, handle, who, looks, stored)
        return handle

    return add


def preview(op: str, record: type[R], who: Who = "anyone") -> Callable[[Preview[R]], Preview[R]]:
    """Adds a message that is answered from its sender's scene, to them alone."""

    def add(answer: Preview[R]) -> Preview[R]:
        @message(op, record, who, looks=True)
        async def handle(call: Call, body: R) -> Response:
            return answer(call.scene, call.viewer, body)

        return answer

    return add


def relay(op: str, record: type[R], who: Who = "players") -> Callable[[Relay[R]], Relay[R]]:
    """Adds a message that is drawn once for each audience, at each worker. None shows nothing."""

    def add(draw: Relay[R]) -> Relay[R]:
        @message(op, record, who)
        async def handle(call: Call, body: R) -> Response:
            note = {"type": "relay", "op": op, "member": call.peer.member.id}
            await _relay(call.room, op, call.peer.member, body)
            call.room.ring({**note, "body": msgspec.json.encode(body)})
            return None

        RELAYS[op] = draw
        return draw

    return add


async def pass_on(room: "Room", note: "Note") -> None:
    """Relay what another worker was sent."""
    if person := room.roster.people.get(note["member"]):
        body = msgspec.json.decode(note["body"], type=MESSAGES[note["op"]].record)
        await _relay(room, note["op"], person, body)


def framed(op: str, response: Response) -> tuple[str, Header]:
    if isinstance(response, dict):
        return "", {"event": op, "data": response}
    return str(response or ""), {}


async def _relay(room: "Room", op: str, person: Person, body: object) -> None:
    origin = Origin(person, room.roster.audience(person, room.moment.state))
    drawn = [(g, RELAYS[op](g.scene, origin, body)) for g in room.hall.galleries.values()]
    for gallery, response in drawn:
        for peer in tuple(gallery.peers) if response else ():
            await peer.frame(*framed(op, response))
