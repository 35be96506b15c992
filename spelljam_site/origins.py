"""Keeps other sites' pages from opening a socket with a visitor's cookies."""

from typing import Any

from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http.request import split_domain_port, validate_host


def is_own_page(host: str, origin: str | None) -> bool:
    """Browsers always send an Origin, so a client without one has no borrowed cookies."""
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    if origin is None or origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    return not settings.BEHIND_TLS and origin.partition("://")[2] == host


class OwnPagesOnly:
    """Channels' own validator ignores ports, and so trusts every program on this machine."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
        allowed = is_own_page(headers.get(b"host", ""), headers.get(b"origin"))
        await (self.application if allowed else WebsocketDenier.as_asgi())(scope, receive, send)
