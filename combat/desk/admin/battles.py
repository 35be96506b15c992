"""Battles, and their journals, which can only be read."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from combat import stored
from combat.desk.admin.cells import buttons, listing
from combat.desk.admin.scope import CampaignFilter, Scoped, ScopedAdmin, ScopedInline
from combat.rooms.models import Battle, Step
from combat.rules.log import plain


class BattlePages(Scoped):
    can_add = False  # the set-up page does

    @admin.display(ordering="ended")
    def standing(self, battle: Battle) -> str:
        return "Ended" if battle.ended else "Under way"

    @admin.display(description="go to")
    def links(self, battle: Battle) -> str:
        journal = listing("rooms_step", battle=battle.pk)
        summary = ("Summary" if battle.ended else "End it", reverse("end_battle", args=[battle.pk]))
        return buttons(("Room", battle.get_absolute_url()), summary, ("Journal", journal))


class BattleInline(BattlePages, ScopedInline):
    model = Battle
    fields = ["name", "standing", "links"]
    readonly_fields = ["standing", "links"]
    can_remove = False


@admin.register(Battle)
class BattleAdmin(BattlePages, ScopedAdmin):
    list_display = ["name", "campaign", "standing", "created", "links"]
    list_filter = [CampaignFilter, "created"]
    list_select_related = ["campaign"]
    search_fields = ["name"]
    fields = ["name", "campaign", "standing", "created", "links"]
    readonly_fields = ["standing", "created", "links"]


@admin.register(Step)
class StepAdmin(ScopedAdmin):
    list_display = ["version", "battle", "created", "actor", "what"]
    list_display_links = None
    list_filter = [CampaignFilter]
    list_select_related = ["battle"]
    search_fields = ["actor", "battle__name"]
    ordering = ["-battle_id", "-version"]
    fields = ["battle", "version", "actor", "what"]
    fixed_once_saved = ()
    can_add = can_change = can_remove = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).defer("snapshot")

    @admin.display(description="what happened")
    def what(self, step: Step) -> str:
        entries = stored.load(step.log, stored.Log)
        said = [(plain(entry.text), entry.verdict) for entry in entries]
        command = str(step.command.get("op", "")).replace("-", " ").capitalize()
        lines = format_html_join("", "<div>{} <b>{}</b></div>", said or [(command, "")])
        return format_html("<del>{}</del>", lines) if step.undone_by else lines
