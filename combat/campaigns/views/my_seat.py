"""A member's own settings: their seats, preferences and personal link."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from combat.campaigns import seats
from combat.campaigns.access import member_of, remember
from combat.campaigns.fields import new_token
from combat.campaigns.merging import MergingForm
from combat.campaigns.models import Member
from combat.campaigns.pages import page_or_fragment
from combat.rules.errors import Refusal


class PreferencesForm(MergingForm, forms.ModelForm[Member]):
    class Meta:
        model = Member
        fields = ["own_dice", "reactions"]
        labels = {"own_dice": "Use my own dice"}
        help_texts = {"own_dice": "Roll real dice, and type their faces."}


def my_seat(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    if request.method == "POST":
        try:
            messages.success(request, change(request, member))
        except Refusal as refusal:
            messages.error(request, str(refusal))
        return redirect(request.path)
    context = {
        "member": member,
        "campaign": member.campaign,
        "form": PreferencesForm(instance=member),
        "mine": member.characters.all(),
        "free": seats.free_seats(member.campaign),
    }
    return page_or_fragment(request, "campaigns/my-seat.jinja", context)


def change(request: HttpRequest, member: Member) -> str:
    match request.POST.dict():
        case {"take": str(key)}:
            seats.take(member, [key])
            return "The seat is yours."
        case {"leave": str(key)}:
            for character in member.characters.filter(key=key):
                seats.give(character, None)
            return "You have left that seat."
        case {"relink": _} if not member.is_gm:
            member.token = new_token()
            member.save(update_fields=["token"])
            remember(request.session, member)
            return "Your old link no longer works, and your other devices are signed out."
    form = PreferencesForm(request.POST, instance=member)
    if not form.is_valid():
        reasons = (f"{bound.label}: {error}" for bound in form for error in bound.errors)
        raise Refusal(" ".join(["Nothing was changed.", *reasons]))
    member.save(update_fields=form.changed_data)
    return "Saved."
