"""A room's socket. Each message is a JSON object: `op`, an id in `cid`, and its own fields."""

import logging
import re
from typing import Any
from urllib.parse import parse_qs

import msgspec
from channels.db import database_sync_to_async as in_thread
from channels.generic.websocket import AsyncWebsocketConsumer

from combat.campaigns.access import find_member
from combat.rooms import inputs
from combat.rooms.commands import Cancel, Command, Offer, Reply, Undo
from combat.rooms.messages import MESSAGES, Call, framed
from combat.rooms.models import Battle
from combat.rooms.realtime import live
from combat.rooms.realtime.peer import FULL, Header, Peer
from combat.rooms.realtime.room import Room
from combat.rooms.visits import Visit
from combat.rules.actions import ACTIONS
from combat.rules.errors import Refusal, require

logger = logging.getLogger(__name__)
MOST_SOCKETS, MOST_BYTES = 100, 64 * 1024
COMMANDS: dict[str, Any] = {op: kind for op, kind in ACTIONS.items() if kind.typed}
COMMANDS |= {"answer": Reply, "cancel": Cancel, "undo": Undo}
COMMAND_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
READ_ONLY = "You are only looking through someone else’s eyes."


class RoomConsumer(AsyncWebsocketConsumer):
    room: Room
    peer: Peer

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """The stock loop makes a task for each message, and hops to a shared thread."""
        self.scope, self.base_send = scope, send
        await receive()
        battle_id = scope["url_route"]["kwargs"]["battle_id"]
        if not (visit := await in_thread(_visit)(scope, battle_id)):
            return await self.close()
        async with live.entered(battle_id) as self.room:
            await self.room.catch_up()
            if not visit.stands(self.room.roster):
                return await self.close()
            await self.accept()
            if len(self.room.hall.peers) >= MOST_SOCKETS:
                return await self.close(FULL)
            self.peer = Peer(send, visit, self.room.roster)
            self.room.hall.peers.add(self.peer)
            try:
                while (event := await receive())["type"] == "websocket.receive":
                    await self.receive(event.get("text"), event.get("bytes"))
            finally:
                self.room.hall.leave(self.peer)
                self.room.ring({"type": "online", "ids": self.room.presence.here})
                await self.room.presence.show()
        return None

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.peer.closed:
            return None
        reply: Header = {"ack": ""}
        try:
            fields = _fields(bytes_data or (text_data or "").encode())
            op, command_id = fields.pop("op", ""), fields.pop("cid", "")
            require(isinstance(op, str), "There is no such command.")
            if op == "seen":
                return self._seen(fields.get("frame"))
            require(isinstance(command_id, str) and COMMAND_ID.fullmatch(command_id), "No id.")
            reply["ack"] = command_id
            resent_in = fields.pop("resent_in", None)
            if op in COMMANDS:
                await self._command(op, command_id, fields, resent_in)
            else:
                await self._message(op, command_id, fields)
        except Offer as offer:
            reply["offer"] = {"label": offer.label, "fields": offer.fields}
            await self.peer.frame("", {**reply, "refusal": str(offer)})
        except Refusal as refusal:
            await self.peer.frame("", {**reply, "refusal": str(refusal)})
        except Exception:
            logger.exception("A message couldn't be handled")
            await self.peer.frame("", {**reply, "refusal": "Something went wrong on the server."})

    async def _command(
        self, op: str, command_id: str, fields: dict[str, Any], resent_in: object
    ) -> None:
        require(not self.peer.visit.guise, READ_ONLY)
        self.room.throttle.count(self.peer.member.id, stored=True)
        body = inputs.read(fields, COMMANDS[op])
        turn = None if resent_in is None else str(resent_in)
        replies = {self.peer: {"ack": command_id}}
        await self.room.play(Command(command_id, body, self.peer.member, resent_in=turn), replies)
        if replies:
            await self.peer.frame("", replies[self.peer])

    async def _message(self, op: str, command_id: str, fields: dict[str, Any]) -> None:
        require(op in MESSAGES, "There is no such command.")
        message = MESSAGES[op]
        require(message.looks or not self.peer.visit.guise, READ_ONLY)
        require(message.allows(self.peer), "That isn’t yours to do.")
        self.room.throttle.count(self.peer.member.id, message.stored)
        call = Call(self.room, self.peer, command_id)
        html, header = framed(op, await message.handle(call, inputs.read(fields, message.record)))
        await self.peer.frame(html, {"ack": command_id, **header})

    def _seen(self, frame: object) -> None:
        if isinstance(frame, int):
            self.peer.seen = min(frame, self.peer.frames)


def _visit(scope: Any, battle_id: int) -> Visit | None:
    campaign_id = Battle.objects.filter(pk=battle_id).values_list("campaign", flat=True).first()
    member = campaign_id and find_member(scope["user"], scope["session"], campaign_id)
    guise = parse_qs(scope["query_string"].decode("latin-1")).get("as", [""])[0]
    return Visit.of(member, guise, scope["session"].session_key) if member else None


def _fields(data: bytes) -> dict[str, Any]:
    require(len(data) <= MOST_BYTES, f"A message can be at most {MOST_BYTES // 1024} KB.")
    try:
        return msgspec.json.decode(data, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise Refusal("That message can’t be read.") from None
