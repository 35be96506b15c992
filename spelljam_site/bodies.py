"""Refuses an oversized request as it arrives. Daphne would store all of it before Django looked."""

import shutil
import tempfile
from http import HTTPStatus
from typing import Any

from daphne import http_protocol
from django.conf import settings

from combat.campaigns import disk

FORM_OVERHEAD = 64 * 1024  # the fields and boundaries around a file of the largest size
LINGER_SECONDS = 2
HELD_IN_MEMORY = 100_000  # Twisted puts a longer body in a temporary file
COPIES = 3  # Twisted's, Django's of the body, and Django's of the file in it


class BoundedRequest(http_protocol.WebRequest):  # type: ignore[misc]
    refused = False
    received = 0

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would parse each upload too, in memory, for nothing.
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        size = length or 0
        self.check(size)
        if size >= HELD_IN_MEMORY and shutil.disk_usage(tempfile.gettempdir()).free < COPIES * size:
            self.refuse(HTTPStatus.INSUFFICIENT_STORAGE, disk.FULL)

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)  # a chunked body declares no length
        self.check(self.received)
        if not self.refused:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:
        if not self.refused:
            super().requestReceived(*request_line)

    def check(self, size: int) -> None:
        if size > settings.MOST_UPLOAD_BYTES + FORM_OVERHEAD:
            limit = f"That is larger than the limit of {settings.MOST_UPLOAD_BYTES >> 20} MB."
            self.refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, limit)

    def refuse(self, status: HTTPStatus, reason: str) -> None:
        if self.refused:
            return
        self.refused = True
        self.requestHeaders.removeHeader(b"Expect")
        text = f"{reason}\n".encode()
        transport = self.channel.transport
        transport.write(
            b"HTTP/1.1 %d %b\r\nContent-Type: text/plain; charset=utf-8\r\n"
            b"Connection: close\r\nContent-Length: %d\r\n\r\n%b"
            % (status, status.phrase.encode(), len(text), text)
        )
        # Closing at once would reset the connection before a browser had read the answer.
        self.channel.callLater(LINGER_SECONDS, transport.loseConnection)


def bound_requests() -> None:
    tempfile.gettempdir()  # which is chosen at its first use, and can't be once the disk is full
    http_protocol.WebRequest = BoundedRequest  # Daphne has no setting for its request class
