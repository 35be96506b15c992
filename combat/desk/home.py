"""The front page, and each campaign's home."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from combat.campaigns.access import member_of, memberships
from combat.campaigns.models import Campaign
from combat.campaigns.owner import owner_token
from combat.rooms.launch import start_sample
from combat.rooms.models import Battle
from combat.shipyard.designs import requests_for, ships_for
from combat.shipyard.models import LogEntry

LOG_ENTRIES = 8


class CampaignForm(forms.ModelForm[Campaign]):
    class Meta:
        model = Campaign
        fields = ["name"]
        labels = {"name": "Campaign name"}


def healthz(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", content_type="text/plain")


def home(request: HttpRequest, form: CampaignForm | None = None) -> HttpResponse:
    if owner_token():
        return render(request, "desk/unclaimed.jinja")
    members = (
        memberships(request.user, request.session)
        .order_by("campaign__archived", "-campaign")
        .prefetch_related(
            Prefetch("campaign__battles", Battle.objects.filter(ended=None), "open_battles")
        )
    )
    if not members and not request.user.is_authenticated:
        return render(request, "desk/welcome.jinja")
    return render(request, "desk/home.jinja", {"members": members, "form": form or CampaignForm()})


@require_POST
@login_required
@transaction.atomic
def new_campaign(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form = CampaignForm(request.POST)
    if not form.is_valid():
        return home(request, form)
    return redirect(form.save().add_gm(request.user).campaign)


@require_POST
@login_required
def sample_battle(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    return redirect(start_sample(request.user))


def campaign_home(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    campaign = member.campaign
    context = {
        "member": member,
        "campaign": campaign,
        "battles": campaign.battles.all(),
        "characters": campaign.characters.select_related("player"),
        "ships": ships_for(member),
        "requests": requests_for(member),
        "log": LogEntry.objects.filter(ship__in=ships_for(member)).annotate(
            ship_name=F("ship__name")
        )[:LOG_ENTRIES],
        "monsters": campaign.monsters.order_by("-pk"),
    }
    return render(request, "desk/campaign.jinja", context)


def play(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Where the table is now: its newest open battle, or else its home.

    A player who waits at home asks every few seconds, and so is taken into a battle as it starts.
    """
    campaign = member_of(request, campaign_id).campaign
    battle = campaign.battles.filter(ended=None).order_by("pk").last()
    if "HX-Request" not in request.headers:
        return redirect(battle or campaign)
    if not battle:
        return HttpResponse(status=204)
    return HttpResponse(headers={"HX-Redirect": battle.get_absolute_url()})
