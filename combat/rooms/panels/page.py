"""How a page takes its place in the room, and says what it has picked."""

from typing import Any

import msgspec
from markupsafe import escape

from combat.rooms import commands, inputs
from combat.rooms.messages import Call, message
from combat.rooms.scene import Focus, Scene
from combat.rooms.screen import shared
from combat.rooms.storage import lines
from combat.rules.errors import require
from combat.rules.terms import Name, Record

LARGEST_FOCUS = 16_000  # bytes, so that a page can always send it back


class Hello(Record, frozen=True):
    stamp: Name = ""  # of what the page shows, if it knows
    untouched: bool = False  # as the server drew it
    focus: Focus = Focus()


@message("hello", Hello, "anyone", looks=True)
async def hello(call: Call, hello: Hello) -> dict[str, Any]:
    room, peer = call.room, call.peer
    async with room.lock:
        reader = peer.visit.reader(room.roster, room.moment.state)
        peer.marks = lines.marks(await room.database.ask(lines.latest, room.id, reader))
        require(not peer.closed, "You are no longer at this table.")
        await room.hall.settle()
        await room.presence.show()
        gallery, peer.focus, peer.drawn = room.hall.seat(peer), hello.focus, {}
        current = hello.stamp == gallery.scene.stamp(peer.marks)
        personal = gallery.personal(room.moment, peer, [])
        as_drawn = current and hello.untouched and hello.focus == Focus()
        html = room.presence.fragment() + ("" if as_drawn else personal)
        await peer.frame(html, {"refresh": not current, "aside": True})
    room.ring({"type": "online", "ids": room.presence.here})
    return {"current": current}


@message("focus", dict, "anyone", looks=True)
async def focus(call: Call, changes: dict[str, Any]) -> None:
    """Only the fields that it names change. Another action, or actor, starts with no inputs."""
    before = msgspec.structs.asdict(call.peer.focus)
    afresh = any(changes.get(name, before[name]) != before[name] for name in ("actor", "action"))
    kept, given = {} if afresh else before["inputs"], changes.get("inputs")
    merged = kept if given is None else kept | given if isinstance(given, dict) else {}
    await refocus(call, inputs.read({**before, **changes, "inputs": merged}, Focus))


async def refocus(call: Call, focus: Focus) -> None:
    """Give a page a new focus, and the panels that go with it."""
    gallery = call.room.hall.galleries[call.scene.audience]
    require(len(msgspec.json.encode(focus)) <= LARGEST_FOCUS, "That is too much to hold.")
    call.peer.focus = focus
    html = gallery.personal(call.room.moment, call.peer, [])
    await call.peer.frame(
        html, {"event": "focus", "data": msgspec.structs.asdict(focus), "aside": True}
    )


@shared("turn-name")
def turn_name(scene: Scene) -> str:
    """A resent command says which turn it was meant for."""
    return escape(commands.turn_name(scene.view))
