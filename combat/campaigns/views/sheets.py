"""The pages for a character's sheet and a monster's."""

from copy import copy
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from msgspec.structs import replace

from combat.campaigns.access import gm_of, member_of, player_of
from combat.campaigns.merging import MergingForm
from combat.campaigns.models import Character, Monster
from combat.campaigns.pages import page_or_fragment
from combat.campaigns.sheet_form import SheetForm
from combat.content.creatures import CREATURES
from combat.rules.errors import Refusal
from combat.rules.sheets import Sheet
from combat.rules.terms import Skill

USUAL_TRAINING: dict[str, Skill] = {
    "captain": "persuasion",
    "spelljammer": "space vehicles",
    "navigator": "navigator's tools",
    "mechanic": "space vehicles",
    "gunner": "ship weapons",
}


class PostForm(MergingForm, forms.ModelForm[Character]):
    class Meta:
        model = Character
        fields = ["post"]

    def is_valid_with(self, sheet: Sheet) -> bool:
        """A non-caster may wait at the helm for their spells, and their sheet then says so."""
        if self.is_valid():
            posted = copy(self.instance)
            posted.sheet = sheet
            try:
                posted.check_post()
            except Refusal as refusal:
                self.add_error("post", str(refusal))
        return self.is_valid()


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
    data, as_read = request.POST or None, edited_columns(creature)
    form = SheetForm(creature.sheet, data, request.FILES or None)
    post_form = PostForm(data, instance=creature) if isinstance(creature, Character) else None
    if form.is_valid() and (not post_form or post_form.is_valid_with(form.edited())):
        newcomer = creature if isinstance(creature, Character) and not creature.pk else None
        if not save(creature, form, as_read):
            model: Any = type(creature)
            return edit(request, get_object_or_404(model, pk=creature.pk))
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


def edited_columns(creature: Character | Monster) -> dict[str, object]:
    """Only these are saved: the seat or the wounds may be changing at the same moment."""
    names = ["sheet", "name", *(["post"] if isinstance(creature, Character) else [])]
    return {name: getattr(creature, name) for name in names}


@transaction.atomic
def save(creature: Character | Monster, form: SheetForm, as_read: dict[str, object]) -> bool:
    """False if someone else saved while the form was checked, which a portrait makes slow."""
    stored = type(creature).objects.select_for_update(no_key=True).filter(pk=creature.pk)
    if creature.pk and stored.values(*as_read).first() != as_read:
        return False
    creature.sheet = sheet = form.save(creature.campaign)
    if isinstance(creature, Character) and not creature.pk and creature.post and not sheet.skills:
        creature.sheet = replace(sheet, skills=(USUAL_TRAINING[creature.post],))
    creature.save(update_fields=as_read if creature.pk else None)
    return True
