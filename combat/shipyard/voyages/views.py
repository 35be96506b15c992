from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from combat.campaigns.access import gm_of, member_of
from combat.rules import voyage as rules
from combat.rules import voyage_text
from combat.rules.errors import Refusal, require
from combat.rules.ships.stability import status_at
from combat.shipyard import fleet, pieces
from combat.shipyard.designs import ships_for
from combat.shipyard.models import CampaignShip
from combat.shipyard.voyages import upkeep
from combat.shipyard.voyages.company import Berths, Hire, Muster
from combat.shipyard.voyages.orders import (
    CatchFish,
    Disenchant,
    FeedFish,
    FeedSlots,
    LongRest,
    Order,
    Repair,
    Travel,
    Write,
)  # fmt: skip

KINDS = (
    Travel,
    CatchFish,
    FeedFish,
    Disenchant,
    FeedSlots,
    Repair,
    LongRest,
    Hire,
    Muster,
    Berths,
    Write,
)
ORDERS: dict[str, type[Order]] = {kind.slug: kind for kind in KINDS}
LOG_PAGE = 20


@never_cache
def voyage(request: HttpRequest, campaign_id: int, key: str) -> HttpResponse:
    """The GM gives orders here. Those who serve aboard can look."""
    member, refused = member_of(request, campaign_id), None
    if request.method == "POST":
        with transaction.atomic():
            gm_of(request, campaign_id).campaign.lock()
            row = get_object_or_404(ships_for(member), key=key)
            if not (refused := _give_order(request, row)):
                return redirect(row)
    row = get_object_or_404(ships_for(member), key=key)
    orders = {slug: kind(row) for slug, kind in ORDERS.items()} if member.is_gm else {}
    if refused:
        orders[refused.slug] = refused
    aboard = member.campaign.characters.filter(berth__ship=row).select_related("player")
    context = {
        "campaign": member.campaign,
        "member": member,
        "row": row,
        "ship": pieces.ship_of(row),
        "parts": pieces.parts(row.design),
        "status_at": status_at,
        "officers": aboard if member.is_gm else aboard.exclude(player__role="gm"),
        "misposted": fleet.misposted(row) if member.is_gm else {},
        "busy": upkeep.why_busy(row),
        "orders": orders,
        "refused": refused,
        "log": Paginator(row.log.all(), LOG_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "voyage/page.jinja", context | _reckoning(refused))


@never_cache
def reckon(request: HttpRequest, campaign_id: int, key: str) -> HttpResponse:
    """What a leg or a repair would come to, as it is typed."""
    row = get_object_or_404(gm_of(request, campaign_id).campaign.ships, key=key)
    order = (Repair if request.POST.get("order") == Repair.slug else Travel)(row, request.POST)
    return render(
        request, f"voyage/{order.slug}-reckoning.jinja", {"order": order} | _reckoning(order)
    )


def _reckoning(order: Order | None) -> dict[str, Any]:
    leg, doubt = None, ""
    if isinstance(order, Travel) and order.data.get("distance"):
        try:
            leg = order.leg()
        except Refusal as refusal:
            doubt = str(refusal)
    return {"leg": leg, "doubt": doubt, "rules": rules, "words": voyage_text}


def _give_order(request: HttpRequest, row: CampaignShip) -> Order | None:
    """Returns the order if it has faults to show."""
    if not (kind := ORDERS.get(request.POST.get("order", ""))):
        raise Http404
    order = kind(row, request.POST)
    if not order.is_valid():
        return order
    try:
        require(kind is Write or not upkeep.why_busy(row), upkeep.why_busy(row))
        with transaction.atomic():
            line = order.carry_out()
    except Refusal as refusal:
        order.add_error(None, str(refusal))
        return order
    if line:
        row.record(line)
    messages.success(request, "Written in her log." if kind is Write else line or "Done.")
    return None
