"""Invitations and personal links."""

from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from combat.campaigns import seats
from combat.campaigns.access import campaigns_run_by, find_member, remember
from combat.campaigns.accounts import AccountForm, NameField
from combat.campaigns.models import Campaign, Invitation, Member
from combat.campaigns.pages import problem
from combat.campaigns.throttle import Throttle, too_many_tries, wrong_link
from combat.rules.errors import Refusal, require

MOST_JOINS = 120  # from one address by one link: more than a battle has sockets
OWN_CHARACTER = "+"


class JoinForm(forms.Form):
    name = NameField(label="Your name", max_length=40)

    def __init__(self, campaign: Campaign, *args: Any) -> None:
        super().__init__(*args)
        self.campaign = campaign
        self.fields["name"].widget.attrs.update(autocomplete="nickname", autocapitalize="words")

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if self.campaign.members.filter(name__iexact=name, removed=False).exists():
            raise forms.ValidationError(
                "Someone here has that name. If it’s you, ask the GM for your personal link."
            )
        return name


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = Invitation.objects.filter(token=token).select_related("campaign").first()
    if not invitation:
        return wrong_link(request)
    campaign = invitation.campaign
    member = campaign and find_member(request.user, request.session, campaign.pk)
    if member and (member.is_gm or not invitation.is_for_a_gm):
        return redirect("play", member.campaign_id)
    if invitation.revoked or (campaign and campaign.archived):
        return closed()
    if campaign and not invitation.is_for_a_gm:
        return join_table(request, invitation, campaign)
    return become_gm(request, invitation)


def closed() -> HttpResponse:
    return problem(410, "That invitation is closed", "Ask whoever sent it for a new one.")


def join_table(request: HttpRequest, invitation: Invitation, campaign: Campaign) -> HttpResponse:
    may_play = invitation.kind == Invitation.Kind.PLAYERS
    joins = Throttle(f"join:{invitation.pk}", MOST_JOINS)
    form = JoinForm(campaign, request.POST or None)
    picked = request.POST.getlist("seats")
    if form.is_valid():
        if joins.is_spent(request):
            return too_many_tries()
        playing = may_play and "watch" not in request.POST
        try:
            member = enrol(campaign, form.cleaned_data["name"], picked if playing else None)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            joins.count(request)
            remember(request.session, member)
            makes_one = playing and OWN_CHARACTER in picked
            return redirect("new-character" if makes_one else "play", campaign.pk)
    context = {
        "form": form,
        "table": campaign,
        "may_play": may_play,
        "characters": campaign.characters.filter(dead=False).exclude(player__role=Member.Role.GM),
        "picked": picked,
        "own_character": OWN_CHARACTER,
    }
    return render(request, "campaigns/join.jinja", context)


@transaction.atomic
def enrol(campaign: Campaign, name: str, picked: list[str] | None) -> Member:
    if picked is None:
        return campaign.members.create(name=name, role=Member.Role.SPECTATOR)
    require(picked, "Pick at least one seat, or just watch.")
    member = campaign.members.create(name=name)
    seats.take(member, set(picked) - {OWN_CHARACTER})
    return member


def become_gm(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    campaign = invitation.campaign
    user = request.user if isinstance(request.user, User) else None
    if user and not campaign:
        return redirect("home")  # they are a GM already, so keep the link for whoever it is for
    form = AccountForm(request.POST or None)
    if request.method == "POST" and (user or form.is_valid()):
        with transaction.atomic():
            if not Invitation.objects.filter(pk=invitation.pk, revoked=False).update(revoked=True):
                return closed()
            user = user or form.open_account(request)
            return redirect(campaign.add_gm(user).campaign if campaign else "home")
    context = {"form": None if user else form, "table": campaign}
    return render(request, "campaigns/become-gm.jinja", context)


@never_cache
def personal_link(request: HttpRequest, token: str) -> HttpResponse:
    """A GM has none: a link mustn't stand in for a password."""
    member = Member.objects.filter(token=token, removed=False, user=None).first()
    if not member:
        return wrong_link(request)
    if member.campaign not in campaigns_run_by(request.user):  # or they would stay, once removed
        remember(request.session, member)
    return redirect("play", member.campaign_id)
