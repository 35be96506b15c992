"""Claims a request in the database, so that one worker runs it and its repeats wait."""

import asyncio
import re
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from typing import Any

import msgspec
from django.db import DatabaseError, connection, transaction
from django.db.models import F, Q
from django.http import HttpResponse, HttpResponseBase
from django.utils import timezone

from combat.desk.models import Receipt
from combat.desk.repeats.identity import Identity

WRITE = re.compile(r"\s*(INSERT|UPDATE|DELETE)", re.IGNORECASE)
POLL_SECONDS = 0.1
HEARTBEAT_SECONDS = 1.0
MAX_SILENT_POLLS = 60  # with no heartbeat for this long, the first request's process has died


class StoredResponse(msgspec.Struct):
    status: int
    headers: dict[str, str]
    cookies: list[str]
    content: bytes


def claim(identity: Identity) -> Receipt:
    """The first request's receipt, once it has ended or died, or a blank one that is the caller's.

    One that died before it stored anything is taken over.
    """
    last_heard, silent_polls = None, 0
    while True:
        # This waits for the first request's transaction, as its heartbeat has to.
        with transaction.atomic():
            now = timezone.now()
            Receipt.objects.filter(expires__lt=now).delete()
            same = Receipt.objects.filter(Q(key=identity.key) | Q(key_after=identity.key))
            receipt, is_first = same.select_for_update().get_or_create(
                defaults={
                    "key": identity.key,
                    "series": identity.series,
                    "expires": now + identity.kept_for,
                }
            )
            if is_first or receipt.response:
                return receipt
            heard = receipt.pk, receipt.heartbeats
            last_heard, silent_polls = heard, silent_polls + 1 if heard == last_heard else 0
            if silent_polls >= MAX_SILENT_POLLS:
                if receipt.wrote:
                    return receipt
                receipt.delete()
        time.sleep(POLL_SECONDS)


@contextmanager
def heartbeat(receipt: Receipt) -> Iterator[None]:
    """Shows a waiting repeat that a slow request is still running."""
    finished, loop = threading.Event(), asyncio.get_running_loop()
    row = Receipt.objects.filter(pk=receipt.pk)

    def beat() -> None:
        while not finished.wait(HEARTBEAT_SECONDS) and loop.is_running():
            with suppress(DatabaseError), closing(connection):
                row.update(heartbeats=F("heartbeats") + 1)

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        finished.set()


def noting_writes(receipt: Receipt) -> AbstractContextManager[None]:
    """Marks the receipt beside each write, so that the mark is committed or rolled back with it."""
    unmarked = Receipt.objects.filter(pk=receipt.pk, wrote=False)
    its_own = f'UPDATE "{Receipt._meta.db_table}"'

    def note(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        if WRITE.match(sql) and not sql.startswith(its_own):
            unmarked.update(wrote=True)
        return execute(sql, *arguments)

    return connection.execute_wrapper(note)


@transaction.atomic
def settle(receipt: Receipt, response: HttpResponseBase, key_after: str) -> None:
    """Keep the response. A request that was refused, crashed or only looked may run again."""
    row = Receipt.objects.filter(pk=receipt.pk)
    succeeded = response.status_code < 400 and row.filter(wrote=True).exists()
    if not (succeeded and isinstance(response, HttpResponse)):
        row.delete()
        return
    # So that on, off and on again, from a page that was never redrawn, is three requests.
    Receipt.objects.filter(series=receipt.series).exclude(response=None).delete()
    row.update(key_after=key_after, response=pack(response))


def pack(response: HttpResponse) -> bytes:
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    stored = StoredResponse(response.status_code, dict(response.headers), cookies, response.content)
    return zlib.compress(msgspec.msgpack.encode(stored))


def replay(packed: bytes | memoryview) -> HttpResponse:
    stored = msgspec.msgpack.decode(zlib.decompress(packed), type=StoredResponse)
    response = HttpResponse(stored.content, status=stored.status, headers=stored.headers)
    for cookie in stored.cookies:
        response.cookies.load(cookie)
    return response
