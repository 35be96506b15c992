"""From the one-time link to a running battle."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache

from combat.campaigns.accounts import AccountForm
from combat.campaigns.owner import owner_token
from combat.campaigns.pages import problem
from combat.campaigns.throttle import wrong_link
from combat.rooms.launch import start_sample


@never_cache
@transaction.atomic
def claim(request: HttpRequest, token: str) -> HttpResponse:
    expected = owner_token()
    if not expected:
        return problem(410, "This server has its owner", "That link works once. Sign in instead.")
    if not constant_time_compare(token, expected):
        return wrong_link(request, "Copy all of it from Spelljam’s terminal.")
    form = AccountForm(request.POST or None)
    if form.is_valid():
        return redirect(start_sample(form.open_account(request, owner=True)))
    return render(request, "desk/claim.jinja", {"form": form})
