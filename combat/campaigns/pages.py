"""Ways to answer a request that several pages share."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers


def page_or_fragment(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """A whole page for a browser, and its bare content for htmx to put in a dialog."""
    frame = "fragment.jinja" if "HX-Request" in request.headers else "page.jinja"
    response = render(request, template, {**context, "frame": frame})
    add_never_cache_headers(response)
    return response


def problem(status: int, heading: str, advice: str) -> HttpResponse:
    """An error page. It needs no session or database, which may be what failed."""
    page = render_to_string("problem.jinja", {"heading": heading, "advice": advice})
    return HttpResponse(page, status=status)
