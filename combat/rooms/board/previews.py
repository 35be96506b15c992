"""Previews that search or list a whole battle. They run in a thread, so no other room waits."""

import asyncio
from collections.abc import Callable

from combat.rooms.messages import Call, Preview, R, Response, Who, message


def slow_preview(op: str, record: type[R], who: Who) -> Callable[[Preview[R]], Preview[R]]:
    def add(answer: Preview[R]) -> Preview[R]:
        @message(op, record, who, looks=True)
        async def handle(call: Call, body: R) -> Response:
            return await asyncio.to_thread(answer, call.scene, call.viewer, body)

        return answer

    return add
