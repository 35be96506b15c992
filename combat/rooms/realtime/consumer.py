"""A room's socket. Each message is a JSON object: `op`, an id in `cid`, and its own fields."""

import logging
import re
from typing import Any
from urllib.parse import parse_qs

import msgspec
from channels.db import database_sync_to_async as in_thread
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseFault

from combat.campaigns.access import find_member
from combat.rooms import inputs
from combat.rooms.commands import Cancel, Offer, Reply, Undo
from combat.rooms.messages import MESSAGES, Call, framed
from combat.rooms.models import Battle
from combat.rooms.realtime import live
from combat.rooms.realtime.gallery import Replies
from combat.rooms.realtime.peer import FULL, Header, Peer
from combat.rooms.realtime.room import NOT_STORED, Room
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
            await self._handle(self._call(command_id, fields), op, fields)
        except Offer as offer:
            reply["offer"] = {"label": offer.label, "fields": offer.fields}
            await self.peer.frame("", {**reply, "refusal": str(offer)})
        except Refusal as refusal:
            await self.peer.frame("", {**reply, "refusal": str(refusal)})
        except DatabaseFault:
            logger.exception("A message couldn't be stored")
            await self.peer.frame("", {**reply, "refusal": NOT_STORED})
        except Exception:
            logger.exception("A message couldn't be handled")
            await self.peer.frame("", {**reply, "refusal": "Something went wrong on the server."})

    def _call(self, command_id: str, fields: dict[str, Any]) -> Call:
        """Takes out the fields that any message may carry."""
        made_in, resent = fields.pop("made_in", None), bool(fields.pop("resent", False))
        turn = None if made_in is None else str(made_in)
        return Call(self.room, self.peer, command_id, turn, resent, str(fields.pop("cancels", "")))

    async def _handle(self, call: Call, op: str, fields: dict[str, Any]) -> None:
        require(op in COMMANDS or op in MESSAGES, "There is no such command.")
        message, member_id = MESSAGES.get(op), self.peer.member.id
        looks, stored = (message.looks, message.stored) if message else (False, True)
        require(looks or not self.peer.visit.guise, READ_ONLY)
        require(not message or message.allows(self.peer), "That isn’t yours to do.")
        self.room.throttle.count(member_id, stored)
        replies: Replies = {self.peer: {"ack": call.id}}
        if not stored:
            await self._message(call, op, fields, replies)
        elif not self.room.repeats.holds(member_id, call.id, op, fields):
            await (self._message if message else self._command)(call, op, fields, replies)
            self.room.repeats.note(member_id, call.id, op, fields)
        if replies:
            await self.peer.frame("", replies[self.peer])

    async def _command(self, call: Call, op: str, fields: dict[str, Any], replies: Replies) -> None:
        await call.play(inputs.read(fields, COMMANDS[op]), replies)

    async def _message(self, call: Call, op: str, fields: dict[str, Any], replies: Replies) -> None:
        message = MESSAGES[op]
        html, header = framed(op, await message.handle(call, inputs.read(fields, message.record)))
        await self.peer.frame(html, replies.pop(self.peer) | header)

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
