"""The error pages."""

from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse

from combat.campaigns.pages import problem


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = "To serve this address, the host sets SPELLJAM_PUBLIC_URL to it and restarts."
        return problem(400, "This server doesn’t go by that name", advice)
    if isinstance(exception, RequestDataTooBig):
        return problem(413, "That is too much text", "A form can hold 2.5 MB, besides its files.")
    return problem(400, "That request made no sense", "Go back, reload the page and try again.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(403, "That isn’t your station", str(exception) or "You may not do that.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Nothing was changed. Go back, reload the page and try again, with cookies allowed."
    return problem(403, "That form has gone stale", advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = (
        "There is nothing here, or it belongs to a table that this browser hasn’t joined. "
        "Players come back by their personal link, and GMs sign in."
    )
    return problem(404, "Lost in wildspace", advice)


def server_error(request: HttpRequest) -> HttpResponse:
    advice = "The fault is ours, and the server’s log says more. What was saved before is safe."
    return problem(500, "Something broke", advice)
