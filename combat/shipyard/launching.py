"""From a design to a ship in service. A player asks, and the GM decides."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from combat.campaigns.access import gm_of
from combat.rules.building.checks import errors
from combat.shipyard import designs, fleet
from combat.shipyard.models import ShipDesign
from combat.shipyard.refit import changes, refit


def _objection(request: HttpRequest, draft: ShipDesign) -> str:
    if request.POST.get("revision") != str(draft.revision):
        return f"{draft.editor or 'Someone'} has just changed this design. Look again first."
    if found := errors(draft.design):
        return f"She can’t sail yet. {found[0].title}."
    return ""


def _record_request(draft: ShipDesign, name: str) -> None:
    ShipDesign.objects.filter(pk=draft.pk).update(asked_by=name)


@require_POST
def launch(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    member, draft = designs.open_design(request, campaign_id, pk)
    if objection := _objection(request, draft):
        messages.error(request, objection)
        return redirect(draft)
    if not member.is_gm:
        _record_request(draft, member.name)
        messages.success(request, "The GM will find your request on the campaign’s page.")
        return redirect(draft)
    _record_request(draft, "")
    ship = fleet.commission(draft)
    return redirect(reverse("new_battle", args=[campaign_id], query={"ship": ship.key}))


@require_POST
def decline(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    draft = get_object_or_404(gm_of(request, campaign_id).campaign.designs, pk=pk)
    _record_request(draft, "")
    return redirect("shipyard", campaign_id)


def review_refit(request: HttpRequest, campaign_id: int, key: str) -> HttpResponse:
    campaign = gm_of(request, campaign_id).campaign
    ship = get_object_or_404(campaign.ships, key=key)
    if not (draft := ship.source):
        raise Http404
    if request.method == "POST":
        if objection := _objection(request, draft):
            messages.error(request, objection)
        else:
            refit(ship, draft.design)
            _record_request(draft, "")
            messages.success(request, f"{ship.name} is refitted.")
            return redirect(campaign)
    shown = {
        "campaign": campaign,
        "ship": ship,
        "draft": draft,
        "changes": list(changes(ship.design, draft.design)),
        "errors": errors(draft.design),
    }
    return render(request, "shipyard/refit.jinja", shown)
