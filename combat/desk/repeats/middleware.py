import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from asgiref.sync import async_to_sync, markcoroutinefunction, sync_to_async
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
        if receipt.wrote:
            return answer_lost()
        with receipts.heartbeat(receipt), receipts.noting_writes(receipt):
            response = run(request)
        try:
            receipts.settle(receipt, response, identity.key_after(response))
        except DatabaseError:  # what was done is done, and its sender must be told so
            logger.exception("A response couldn't be kept for its repeats")
        return response


def answer_lost() -> HttpResponse:
    advice = "The server stopped before it could say so. Go back and reload the page to see it."
    response = problem(409, "That was saved the first time", advice)
    response["Already-Stored"] = "yes"  # for a script, which should stop retrying
    return response
