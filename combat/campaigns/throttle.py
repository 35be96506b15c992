"""Limits on how often one address may try something."""

from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse

from combat.campaigns.pages import problem

MINUTES = 10
ASK_THE_GM = "It may have been cut short, used up or replaced. Ask your GM for a new one."


def client_address(request: HttpRequest) -> str:
    """A TLS proxy adds the real address last. Whatever comes before it is the client's claim."""
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.BEHIND_TLS else ""
    return forwarded.rpartition(",")[2].strip()[:39] or str(request.META.get("REMOTE_ADDR", ""))


@dataclass(frozen=True)
class Throttle:
    name: str
    most: int

    def key(self, request: HttpRequest) -> str:
        return f"throttle:{self.name}:{client_address(request)}"

    def is_spent(self, request: HttpRequest) -> bool:
        return bool(cache.get(self.key(request), 0) >= self.most)

    def count(self, request: HttpRequest) -> None:
        if not cache.add(self.key(request), 1, MINUTES * 60):
            cache.incr(self.key(request))


WRONG_LINKS = Throttle("links", most=20)


def too_many_tries(*_: object) -> HttpResponse:
    response = problem(429, "Too many tries", f"Wait {MINUTES} minutes, then try again.")
    response["Retry-After"] = MINUTES * 60
    return response


def wrong_link(request: HttpRequest, advice: str = ASK_THE_GM) -> HttpResponse:
    """Only wrong links are turned away: a table shares an address, and no link can be guessed."""
    status = 429 if WRONG_LINKS.is_spent(request) else 404
    WRONG_LINKS.count(request)
    return problem(status, "That link doesn’t work", advice)
