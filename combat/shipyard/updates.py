"""Tells each open builder, on any worker, that its design has a new revision.

The page then asks for the change over HTTP. It also asks every few seconds, so a lost message
only delays it.
"""

import asyncio
import logging
from typing import Any

from asgiref.sync import async_to_sync
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.urls import path

from combat.campaigns.access import find_member
from combat.campaigns.models import Member
from combat.shipyard.designs import designs_for

logger = logging.getLogger(__name__)
TIMEOUT_SECONDS = 0.5


@async_to_sync
async def announce(design_id: int, revision: int) -> None:
    layer: Any = get_channel_layer()
    sending = layer.group_send(_group(design_id), {"type": "revised", "revision": revision})
    try:
        await asyncio.wait_for(sending, TIMEOUT_SECONDS)
    except Exception as error:  # the edit is stored, and mustn't seem to have failed
        logger.warning("Other editors couldn't be told of an edit: %r", error)


class UpdatesConsumer(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        self.route = self.scope["url_route"]["kwargs"]
        if not await self._may_edit():
            return await self.close()
        self.groups = [_group(self.route["pk"])]  # Channels leaves them when the socket closes
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        return await self.accept()

    async def revised(self, event: dict[str, Any]) -> None:
        if await self._may_edit():
            await self.send(str(event["revision"]))
        else:
            await self.close()

    @database_sync_to_async
    def _may_edit(self) -> bool:
        user: Any = self.scope["user"]
        member = find_member(user, self.scope["session"], self.route["campaign_id"])
        if not member or member.role == Member.Role.SPECTATOR:
            return False
        return designs_for(member).filter(pk=self.route["pk"]).exists()


def _group(design_id: int) -> str:
    return f"design-{design_id}"


consumer: Any = UpdatesConsumer.as_asgi()
websocket_urlpatterns: list[Any] = [
    path("campaigns/<int:campaign_id>/shipyard/<int:pk>/socket", consumer)
]
