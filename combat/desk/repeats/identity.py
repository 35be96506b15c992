"""Tells whether two POSTs are one request, from one browser."""

import hashlib
from collections.abc import Mapping
from datetime import timedelta
from typing import NamedTuple

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import salted_hmac

FORM_KEPT_FOR = timedelta(minutes=10)
NAMED_KEPT_FOR = timedelta(days=1)  # a script retries by itself, as when a laptop wakes


class Identity(NamedTuple):
    content: str  # a digest, like all that is stored of a request, which may hold a password
    cookies: dict[str, str]
    series: str  # a later request in the same series ends this one's claim to be repeated
    kept_for: timedelta

    @property
    def key(self) -> str:
        return digest(self.content, credentials(self.cookies))

    def key_after(self, response: HttpResponseBase) -> str:
        """The key of a repeat from a browser that did take the response's cookies."""
        changed = {name: cookie.value for name, cookie in response.cookies.items()}
        return self._replace(cookies=self.cookies | changed).key


def identify(request: HttpRequest) -> Identity | None:
    """None if nothing tells its sender from a stranger, in which case the CSRF check refuses it.

    Django masks the CSRF token afresh each time that it draws a form. So the same fields from a
    page that was loaded again are a new request, and a form needs no key of its own.
    """
    sender = credentials(request.COOKIES)
    if not any(sender):
        return None
    if name := request.headers.get("Idempotency-Key"):
        content = digest(request.path, name)
        return Identity(content, request.COOKIES, digest(sender, content), NAMED_KEPT_FOR)
    token = request.headers.get("X-CSRFToken")
    if not token and "csrfmiddlewaretoken" not in request.POST:
        return None
    content = digest(request.get_full_path(), token, body(request))
    return Identity(content, request.COOKIES, digest(sender, request.path), FORM_KEPT_FOR)


def credentials(cookies: Mapping[str, str]) -> list[str]:
    names = settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME
    return [cookies.get(name, "") for name in names]


def body(request: HttpRequest) -> object:
    """A multipart form's bytes differ each time that it is sent, so its parts are compared."""
    if request.content_type != "multipart/form-data":
        return request.body
    uploads = []
    for field, files in request.FILES.lists():
        for file in files:
            checksum = hashlib.sha256()
            for chunk in file.chunks():
                checksum.update(chunk)
            file.seek(0)
            uploads.append((field, file.name, checksum.digest()))
    return list(request.POST.lists()), uploads


def digest(*parts: object) -> str:
    return salted_hmac(__name__, msgspec.msgpack.encode(parts), algorithm="sha256").hexdigest()
