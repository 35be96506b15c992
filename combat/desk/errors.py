"""The error pages."""

import sys

from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from combat.campaigns import disk
from combat.campaigns.pages import problem
from combat.rules.errors import Refusal


class ExplainFailures(MiddlewareMixin):
    """Any view may end in a Refusal or on a full disk, and need say nothing about either."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return explained(error)


def explained(error: BaseException | None) -> HttpResponse | None:
    """The handlers below ask too, because a middleware, such as the session's, can also fail."""
    if disk.is_full(error):
        return problem(507, "There is no room to save", disk.FULL)
    if isinstance(error, Refusal):
        return problem(422, "That can’t be done", str(error))
    return None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = "To serve this address, the host sets SPELLJAM_PUBLIC_URL to it and restarts."
        return problem(400, "This server doesn’t go by that name", advice)
    if isinstance(exception, RequestDataTooBig):
        return problem(413, "That is too much text", "A form can hold 2.5 MB, besides its files.")
    advice = "Go back, reload the page and try again."
    return explained(exception) or problem(400, "That request made no sense", advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = str(exception) or "You may not do that."
    return shut_out(request, 403, "That isn’t your station", advice)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Nothing was changed. Go back, reload the page and try again, with cookies allowed."
    return problem(403, "That form has gone stale", advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = (
        "There is nothing here, or it belongs to a table that this browser hasn’t joined. "
        "Players come back by their personal link, and GMs sign in."
    )
    return shut_out(request, 404, "Lost in wildspace", advice)


def shut_out(request: HttpRequest, status: int, heading: str, advice: str) -> HttpResponse:
    """Offers to sign in and come back. It does so at any address, and so gives none away."""
    context = {"heading": heading, "advice": advice}
    if not request.user.is_authenticated:
        back = {"next": request.get_full_path()} if request.method == "GET" else None
        context["sign_in"] = reverse("sign-in", query=back)
    return HttpResponse(render_to_string("problem.jinja", context), status=status)


def server_error(request: HttpRequest) -> HttpResponse:
    advice = "The fault is ours, and the server’s log says more. What was saved before is safe."
    return explained(sys.exception()) or problem(500, "Something broke", advice)
