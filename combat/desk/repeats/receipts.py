"""Claims a request in the database, so that one worker runs it and its repeats wait."""

import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

import msgspec
from django.db import DatabaseError, connection, transaction
from django.db.models import F, Q
from django.http import HttpResponse
from django.utils import timezone

from combat.desk.models import Receipt
from combat.desk.repeats.identity import Identity

POLL_SECONDS = 0.1
HEARTBEAT_SECONDS = 1.0
MAX_SILENT_POLLS = 60  # with no heartbeat for this long, the first request's process has died


class StoredResponse(msgspec.Struct):
    status: int
    headers: dict[str, str]
    cookies: list[str]
    content: bytes


def claim(identity: Identity) -> Receipt:
    """A receipt with the first request's response, or else an empty one that is the caller's."""
    last_heard, silent_polls = None, 0
    while True:
        # On SQLite this waits for the write lock, so a poll counts only when a heartbeat could.
        with transaction.atomic():
            now = timezone.now()
            Receipt.objects.filter(expires__lt=now).delete()
            receipt, is_first = Receipt.objects.filter(
                Q(key=identity.key) | Q(key_after=identity.key)
            ).get_or_create(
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
                receipt.delete()
        time.sleep(POLL_SECONDS)


@contextmanager
def heartbeat(receipt: Receipt) -> Iterator[None]:
    """Shows a waiting repeat that a slow request is still running."""
    finished = threading.Event()
    row = Receipt.objects.filter(pk=receipt.pk)

    def beat() -> None:
        while not finished.wait(HEARTBEAT_SECONDS):
            with suppress(DatabaseError), closing(connection):
                row.update(heartbeats=F("heartbeats") + 1)

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        finished.set()


@transaction.atomic
def keep(receipt: Receipt, response: HttpResponse, key_after: str) -> None:
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    stored = StoredResponse(response.status_code, dict(response.headers), cookies, response.content)
    # So that on, off and on again, from a page that was never redrawn, is three requests.
    Receipt.objects.filter(series=receipt.series).exclude(response=None).delete()
    Receipt.objects.filter(pk=receipt.pk).update(
        key_after=key_after, response=zlib.compress(msgspec.msgpack.encode(stored))
    )


def replay(packed: bytes | memoryview) -> HttpResponse:
    stored = msgspec.msgpack.decode(zlib.decompress(packed), type=StoredResponse)
    response = HttpResponse(stored.content, status=stored.status, headers=stored.headers)
    for cookie in stored.cookies:
        response.cookies.load(cookie)
    return response
