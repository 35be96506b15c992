import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from asgiref.sync import async_to_sync, markcoroutinefunction, sync_to_async
from django.db import DatabaseError, connection, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from combat.desk.repeats import receipts
from combat.desk.repeats.identity import identify

logger = logging.getLogger(__name__)


class RepeatGuard:
    """Stands outside the session, CSRF and message middleware, so that it keeps their cookies."""

    sync_capable, async_capable = False, True

    def __init__(self, get_response: Callable[[HttpRequest], Awaitable[HttpResponseBase]]) -> None:
        self.get_response = get_response
        markcoroutinefunction(self)

    async def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.method != "POST":
            return await self.get_response(request)
        # A second click makes the browser hang up, and Django then cancels the request: after its
        # view has run, but before its session is saved. The repeat needs the whole response.
        running = asyncio.create_task(sync_to_async(self.run_once)(request))
        try:
            return await asyncio.shield(running)
        finally:
            while not running.done():
                with suppress(asyncio.CancelledError):
                    await asyncio.wait([running])

    def run_once(self, request: HttpRequest) -> HttpResponseBase:
        run = async_to_sync(self.get_response)
        if not (identity := identify(request)):
            return run(request)
        receipt = receipts.claim(identity)
        if receipt.response:
            return receipts.replay(receipt.response)
        writes = WriteWatcher()
        with receipts.heartbeat(receipt), connection.execute_wrapper(writes):
            response = run(request)
        try:
            succeeded = writes.committed and response.status_code < 400
            if succeeded and isinstance(response, HttpResponse):
                receipts.keep(receipt, response, identity.key_after(response))
            else:  # it was refused, it crashed or it only looked, so it may run again
                receipt.delete()
        except DatabaseError:  # what was done is done, and its sender must be told so
            logger.exception("A response couldn't be kept for its repeats")
        return response


class WriteWatcher:
    """A database wrapper that notes whether anything was stored, and not rolled back."""

    def __init__(self) -> None:
        self.committed = False
        self.can_commit = not connection.in_atomic_block  # not within a caller's transaction

    def __call__(self, execute: Any, sql: str, params: Any, many: bool, context: Any) -> Any:
        result = execute(sql, params, many, context)
        verb = sql.lstrip()[:6].upper()
        if verb == "INSERT" or (verb in ("UPDATE", "DELETE") and context["cursor"].rowcount):
            if self.can_commit:
                transaction.on_commit(self.note)
            else:
                self.note()
        return result

    def note(self) -> None:
        self.committed = True
