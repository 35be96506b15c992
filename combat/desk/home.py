"""The front page, and each campaign's home."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from combat.campaigns.access import member_of


def healthz(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", content_type="text/plain")


def home(request: HttpRequest) -> HttpResponse:
    return render(request, "page.jinja")


def campaign_home(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return render(request, "page.jinja", {"member": member_of(request, campaign_id)})
