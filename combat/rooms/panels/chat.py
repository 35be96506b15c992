"""Saying something, and choosing who hears it."""

from combat.rooms import chat
from combat.rooms.messages import Call, message
from combat.rooms.scene import Scene, Viewer
from combat.rooms.screen import macros, personal, shared
from combat.rules.terms import Record


class Say(Record, frozen=True):
    text: str = ""
    channel: str = chat.TABLE


@message("say", Say, "anyone", stored=True)
async def say(call: Call, say: Say) -> None:
    room = call.room
    speech = chat.compose(room.moment.state, room.roster, call.peer.member, say.channel, say.text)
    key = f"said.{call.id}"[:64]  # no step's id has a dot
    await room.database.ask(chat.store, room.id, key, speech)
    room.ring({"type": "step"})
    await room.catch_up(whole_table=False)


@personal("channel")
def channel(scene: Scene, viewer: Viewer) -> str:
    """A channel that closes stays chosen, so that a secret is never said aloud by mistake."""
    choices, chosen = chat.choices(scene.view, scene.people, viewer.person), viewer.focus.channel
    choices.setdefault(chosen, "Closed")
    options: str = macros("room/log.jinja").channels(tuple(choices.items()), chosen)
    return options


@shared("guises")
def guises(scene: Scene) -> str:
    players = tuple(p for p in scene.people.values() if scene.gm and p.role == "player")
    links: str = macros("room/presence.jinja").guises(scene.venue.battle_id, players)
    return links
