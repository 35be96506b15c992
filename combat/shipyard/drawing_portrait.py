"""A ship's picture as an SVG file, for lists and the admin."""

from functools import cache
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from combat.rules.ships.design import Design
from combat.shipyard.drawing import drawing


@cache
def _styles() -> str:
    """An image can't fetch a style sheet, so it carries its own."""
    folder = Path(settings.STATICFILES_DIRS[0]) / "css"
    return "".join((folder / f"{n}.css").read_text("utf-8") for n in ("tokens", "art", "ships"))


def portrait(request: HttpRequest, design: Design) -> HttpResponse:
    context = {"art": drawing(design), "styles": _styles()}
    response = render(request, "art/portrait.jinja", context, "image/svg+xml")
    response["Content-Security-Policy"] = "default-src 'none'; style-src 'unsafe-inline'"
    return response
