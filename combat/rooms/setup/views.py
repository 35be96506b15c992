from itertools import groupby

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from combat.campaigns.access import gm_of
from combat.campaigns.models import Campaign
from combat.rooms import launch
from combat.rooms.models import Battle
from combat.rooms.setup.assembly import assemble
from combat.rooms.setup.form import SetupForm
from combat.rooms.setup.lineup import SIDE_NAMES
from combat.rules.errors import Refusal
from combat.shipyard import fleet


@never_cache
def new_battle(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = gm_of(request, campaign_id).campaign
    if "start" in request.POST:
        with transaction.atomic():
            campaign.lock()
            form = SetupForm(campaign, request.POST)
            if battle := _start(campaign, form):
                return redirect(battle)
    else:
        form = SetupForm(campaign, request.POST or None, request.GET.get("ship", ""))
        form.unbind()
    groups = groupby(form.lineup.offers.items(), key=lambda item: item[1].group)
    context = {
        "campaign": campaign,
        "form": form,
        "lineup": form.lineup,
        "menu": {group: list(offers) for group, offers in groups},
        "most_sides": len(SIDE_NAMES),
    }
    return render(request, "setup/page.jinja", context)


def _start(campaign: Campaign, form: SetupForm) -> Battle | None:
    if not form.is_valid():
        return None
    try:
        state = assemble(form)
        battle = launch.start(campaign, form.cleaned_data["name"], state)
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return None
    for ship in campaign.ships.filter(key__in=state.ships):
        fleet.berth(ship, state.creatures.values())
    return battle
