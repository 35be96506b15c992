"""Tells the other workers, over Redis, to look at the database. It may lose a message."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings

logger = logging.getLogger(__name__)
WORKER = secrets.token_hex(8)
PATIENCE_SECONDS = 2

Note = dict[str, Any]


async def ring(battle_id: int, note: Note) -> None:
    if settings.REDIS_URL:
        message = {**note, "worker": WORKER}
        await _attempt(_layer().group_send(_group(battle_id), message))


async def listen(battle_id: int, hear: Callable[[Note], Awaitable[None]]) -> None:
    """Until it is cancelled."""
    layer, group = _layer(), _group(battle_id)
    while not (channel := await _attempt(_subscribe(layer, group))):
        await asyncio.sleep(PATIENCE_SECONDS)
    try:
        await hear({"type": "subscribed"})
        while True:
            note = await layer.receive(channel)
            if note["worker"] != WORKER:
                await hear(note)
    finally:
        await _attempt(layer.group_discard(group, channel))


async def _subscribe(layer: Any, group: str) -> str:
    channel: str = await layer.new_channel()
    await layer.group_add(group, channel)
    return channel


async def _attempt(work: Awaitable[Any]) -> Any:
    try:
        return await asyncio.wait_for(work, PATIENCE_SECONDS)
    except Exception as error:  # the heartbeat makes up for it
        logger.warning("Redis can't be reached: %r", error)
        return None


def _layer() -> Any:
    return get_channel_layer()


def _group(battle_id: int) -> str:
    return f"battle-{battle_id}"
