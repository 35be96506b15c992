"""Refuses an oversized request as it arrives. Daphne would store all of it before Django looked."""

from typing import Any

from daphne import http_protocol
from django.conf import settings

FORM_OVERHEAD = 64 * 1024  # the fields and boundaries around a file of the largest size
LINGER_SECONDS = 2


class BoundedRequest(http_protocol.WebRequest):  # type: ignore[misc]
    refused = False
    received = 0

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would parse each upload too, in memory, for nothing.
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        self.check(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)  # a chunked body declares no length
        self.check(self.received)
        if not self.refused:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:
        if not self.refused:
            super().requestReceived(*request_line)

    def check(self, size: int) -> None:
        if self.refused or size <= settings.MOST_UPLOAD_BYTES + FORM_OVERHEAD:
            return
        self.refused = True
        self.requestHeaders.removeHeader(b"Expect")
        text = b"That is larger than the limit of %d MB.\n" % (settings.MOST_UPLOAD_BYTES >> 20)
        transport = self.channel.transport
        transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nContent-Type: text/plain\r\n"
            b"Connection: close\r\nContent-Length: %d\r\n\r\n%b" % (len(text), text)
        )
        # Closing at once would reset the connection before a browser had read the answer.
        self.channel.callLater(LINGER_SECONDS, transport.loseConnection)


def bound_requests() -> None:
    http_protocol.WebRequest = BoundedRequest  # Daphne has no setting for its request class
