"""The rules reference, which anyone may read."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from combat.content.rulebook import chapters
from combat.content.rulebook.actions import listings
from combat.content.rulebook.tables import TABLES


def rules(request: HttpRequest) -> HttpResponse:
    context = {"chapters": chapters(), "tables": TABLES, "listings": listings}
    return render(request, "desk/rules/page.jinja", context)
