import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress

from asgiref.sync import markcoroutinefunction, sync_to_async
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from combat.campaigns.pages import problem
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
        running = asyncio.create_task(self.run_once(request))
        try:
            return await asyncio.shield(running)
        finally:
            while not running.done():
                with suppress(asyncio.CancelledError):
                    await asyncio.wait([running])

    async def run_once(self, request: HttpRequest) -> HttpResponseBase:
        """No thread here waits on the event loop, so the server can stop in mid-request."""
        if not (identity := await sync_to_async(identify)(request)):
            return await self.get_response(request)
        receipt = await sync_to_async(receipts.claim)(identity)
        if receipt.response:
            return receipts.replay(receipt.response)
        if receipt.wrote:
            return answer_lost()
        with receipts.heartbeat(receipt):
            watch = ExitStack()  # on the request's own thread, whose connection the view uses
            await sync_to_async(lambda: watch.enter_context(receipts.noting_writes(receipt)))()
            try:
                response = await self.get_response(request)
            finally:
                await sync_to_async(watch.close)()
        try:
            await sync_to_async(receipts.settle)(receipt, response, identity.key_after(response))
        except DatabaseError:  # what was done is done, and its sender must be told so
            logger.exception("A response couldn't be kept for its repeats")
        return response


def answer_lost() -> HttpResponse:
    advice = "The server stopped before it could say so. Go back and reload the page to see it."
    response = problem(409, "That was saved the first time", advice)
    response["Already-Stored"] = "yes"  # for a script, which should stop retrying
    return response
