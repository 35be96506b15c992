"""From a design to a ship in service. A player asks, and the GM decides."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from combat.campaigns.access import gm_of, player_of
from combat.campaigns.models import Member
from combat.rules.building.checks import errors
from combat.rules.errors import Refusal, require
from combat.shipyard import designs, fleet
from combat.shipyard.models import CampaignShip, ShipDesign
from combat.shipyard.refit import Refit


def _check(request: HttpRequest, draft: ShipDesign) -> None:
    seen = request.POST.get("revision") == str(draft.revision)
    require(seen, f"{draft.editor or 'Someone'} has just changed this design. Look again first.")
    if found := errors(draft.design):
        raise Refusal(f"She can’t sail yet. {found[0].title}.")


def _record_request(draft: ShipDesign, asker: Member | None = None) -> None:
    ShipDesign.objects.filter(pk=draft.pk).update(asker=asker, declined=False)


@require_POST
def launch(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    member, draft = designs.open_design(request, campaign_id, pk)
    try:
        _check(request, draft)
        if not member.is_gm:
            _record_request(draft, member)
            messages.success(request, "The GM will find your request on the campaign’s page.")
            return redirect(draft)
        ship = fleet.commission(draft)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(draft)
    _record_request(draft)
    return redirect(reverse("new_battle", args=[campaign_id], query={"ship": ship.key}))


@require_POST
def decline(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    draft = get_object_or_404(gm_of(request, campaign_id).campaign.designs, pk=pk)
    if ShipDesign.objects.filter(pk=pk, asker__isnull=False).update(declined=True):
        messages.success(request, f"Declined. {draft.asker} will find a notice of it.")
    return redirect("shipyard", campaign_id)


@require_POST
def dismiss(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    """Whoever asked has read that their request was declined."""
    member = player_of(request, campaign_id)
    ShipDesign.objects.filter(pk=pk, asker=member, declined=True).update(asker=None, declined=False)
    return redirect(member.campaign)


@never_cache
def review_refit(request: HttpRequest, campaign_id: int, key: str) -> HttpResponse:
    campaign = gm_of(request, campaign_id).campaign
    ship = get_object_or_404(campaign.ships, key=key)
    if not (draft := ship.source):
        raise Http404
    if ship.lost:
        messages.error(request, f"{ship} is lost. Launch her design as a new ship.")
        return redirect(draft)
    if request.method == "POST":
        keep_name = "keep-name" in request.POST
        try:
            _accept(request, ship, draft, keep_name)
            messages.success(request, f"{ship} is refitted.")
            return redirect(campaign)
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return redirect(f"{request.path}?keep-name={keep_name}")
    usual = ship.name != ship.design.name
    shown = {
        "campaign": campaign,
        "ship": ship,
        "draft": draft,
        "refit": Refit(ship, draft.design),
        "keep_name": request.GET.get("keep-name", str(usual)) == "True",
        "errors": errors(draft.design),
    }
    return render(request, "shipyard/refit.jinja", shown)


@transaction.atomic
def _accept(request: HttpRequest, ship: CampaignShip, draft: ShipDesign, keep_name: bool) -> None:
    _check(request, draft)
    ship.campaign.lock()
    ship.refresh_from_db()
    if ship.design != draft.design:
        Refit(ship, draft.design).save(keep_name)
    _record_request(draft)
