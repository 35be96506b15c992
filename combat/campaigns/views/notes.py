"""A campaign's notes. Everyone reads the shared ones; GMs write both kinds."""

import hashlib

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from combat.campaigns.access import gm_of, member_of
from combat.campaigns.models import Campaign
from combat.campaigns.pages import page_or_fragment


class NotesForm(forms.ModelForm[Campaign]):
    opened = forms.CharField(widget=forms.HiddenInput)

    class Meta:
        model = Campaign
        fields = ["notes", "secret_notes"]
        widgets = dict.fromkeys(fields, forms.Textarea({"rows": 8}))


def notes(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = (gm_of if request.method == "POST" else member_of)(request, campaign_id)
    campaign = member.campaign
    form = NotesForm(instance=campaign, initial={"opened": _stamp(campaign)})
    newer = None
    if request.method == "POST":
        with transaction.atomic():
            stored = Campaign.objects.select_for_update().get(pk=campaign_id)
            typed = request.POST.dict() | {"opened": _stamp(stored)}
            form = NotesForm(typed, instance=campaign)
            if request.POST.get("opened") != typed["opened"]:
                newer = stored
            elif form.is_valid():
                campaign.save(update_fields=NotesForm.Meta.fields)
                messages.success(request, "The notes are saved.")
                return redirect(request.path)
    context = {"campaign": campaign, "form": form if member.is_gm else None, "newer": newer}
    return page_or_fragment(request, "campaigns/notes.jinja", context)


def _stamp(campaign: Campaign) -> str:
    """Tells whether another GM has written since the form was opened."""
    return hashlib.sha256(f"{campaign.notes}\0{campaign.secret_notes}".encode()).hexdigest()[:16]
