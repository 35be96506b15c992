"""A campaign's notes. Everyone reads the shared ones; GMs write both kinds."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page

from combat.campaigns.access import gm_of, member_of
from combat.campaigns.merging import MergingForm
from combat.campaigns.models import Campaign, Member
from combat.campaigns.pages import page_or_fragment

KINDS = ["notes", "secret_notes"]


class NotesForm(MergingForm, forms.ModelForm[Campaign]):
    class Meta:
        model = Campaign
        fields = KINDS
        widgets = {kind: forms.Textarea({"rows": 8, "data-note": kind}) for kind in KINDS}


def notes(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = (gm_of if request.method == "POST" else member_of)(request, campaign_id)
    if "latest" in request.GET:
        return latest(request, member)
    form = NotesForm(instance=member.campaign)
    if request.method == "POST":
        with transaction.atomic():
            today = Campaign.objects.select_for_update(no_key=True).get(pk=campaign_id)
            form = NotesForm(request.POST, instance=today)
            if form.is_valid():
                form.save()
                messages.success(request, "The notes are saved.")
                return redirect(request.path)
    context = {"campaign": member.campaign, "form": form if member.is_gm else None}
    return page_or_fragment(request, "campaigns/notes.jinja", context)


@cache_control(private=True, no_cache=True)
@conditional_page
def latest(request: HttpRequest, member: Member) -> HttpResponse:
    """For pages that show the notes, which ask every few seconds."""
    readable = KINDS if member.is_gm else ["notes"]
    return JsonResponse({kind: getattr(member.campaign, kind) for kind in readable})
