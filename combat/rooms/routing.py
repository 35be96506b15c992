from typing import Any

from django.urls import path

from combat.rooms.realtime.consumer import RoomConsumer

consumer: Any = RoomConsumer.as_asgi()
websocket_urlpatterns: list[Any] = [path("battles/<int:battle_id>/socket", consumer)]
