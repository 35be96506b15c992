"""The pages for a character's sheet and a monster's."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from msgspec.structs import replace

from combat.campaigns.access import gm_of, member_of, player_of
from combat.campaigns.models import Character, Monster
from combat.campaigns.pages import page_or_fragment
from combat.campaigns.sheet_form import SheetForm
from combat.content.creatures import CREATURES
from combat.rules.terms import Skill

USUAL_TRAINING: dict[str, Skill] = {
    "captain": "persuasion",
    "spelljammer": "space vehicles",
    "navigator": "navigator's tools",
    "mechanic": "space vehicles",
    "gunner": "ship weapons",
}


class PostForm(forms.ModelForm[Character]):
    class Meta:
        model = Character
        fields = ["post"]


def new_character(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = player_of(request, campaign_id)
    player = None if member.is_gm else member
    return edit(request, Character(campaign=member.campaign, player=player))


def character(request: HttpRequest, campaign_id: int, key: str) -> HttpResponse:
    member = member_of(request, campaign_id)
    theirs = member.campaign.characters if member.is_gm else member.characters
    return edit(request, get_object_or_404(theirs, key=key))


def new_monster(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = gm_of(request, campaign_id).campaign
    fresh = Monster(campaign=campaign)
    if model := CREATURES.get(request.GET.get("like", "")):
        fresh.sheet = model
    return edit(request, fresh)


def monster(request: HttpRequest, campaign_id: int, monster_id: int) -> HttpResponse:
    campaign = gm_of(request, campaign_id).campaign
    return edit(request, get_object_or_404(campaign.monsters, pk=monster_id))


def edit(request: HttpRequest, creature: Character | Monster) -> HttpResponse:
    data = request.POST or None
    form = SheetForm(creature.sheet, data, request.FILES or None)
    post_form = PostForm(data, instance=creature) if isinstance(creature, Character) else None
    if form.is_valid() and (not post_form or post_form.is_valid()):
        # Only these columns: the seat or the wounds may be changing at the same moment.
        columns = ["sheet", "name", *(post_form.fields if post_form else ())]
        newcomer = creature if isinstance(creature, Character) and not creature.pk else None
        with transaction.atomic():
            creature.sheet = form.save(creature.campaign)
            if newcomer and newcomer.post and not newcomer.sheet.skills:
                newcomer.sheet = replace(newcomer.sheet, skills=(USUAL_TRAINING[newcomer.post],))
            creature.save(update_fields=columns if creature.pk else None)
        ready = newcomer and newcomer.player and not newcomer.why_unfit
        if ready and "HX-Request" not in request.headers:
            return redirect("play", creature.campaign_id)
        messages.success(request, f"{creature} is saved.")
        return redirect(creature)
    context = {
        "campaign": creature.campaign,
        "creature": creature,
        "form": form,
        "post_form": post_form,
        "stock": CREATURES,
    }
    return page_or_fragment(request, "campaigns/sheet.jinja", context)
