from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from combat.campaigns.models import Campaign, Character, Invitation
from combat.campaigns.views import notes
from combat.desk.admin.battles import BattleInline
from combat.desk.admin.cells import buttons, listing
from combat.desk.admin.creatures import CharacterInline
from combat.desk.admin.invitations import InvitationInline, maker
from combat.desk.admin.members import MemberInline
from combat.desk.admin.scope import ScopedAdmin, just_one
from combat.desk.admin.ships import ShipInline
from combat.desk.admin.tending import rest_characters, tend
from combat.desk.archive.reading import restore
from combat.desk.archive.views import download
from combat.desk.archive.writing import export
from combat.rules.errors import Refusal
from combat.rules.state import Options
from combat.shipyard.models import CampaignShip
from combat.shipyard.voyages import upkeep


@admin.register(Campaign)
class CampaignAdmin(ScopedAdmin):
    list_display = ["name", "players", "battles_fought", "standing", "links"]
    list_filter = ["archived"]
    search_fields = ["name", "notes", "secret_notes"]
    actions = [
        "invite",
        "start_battle",
        "long_rest",
        "duplicate",
        "export",
        "archive",
        "bring_back",
    ]
    readonly_fields = ["all_links"]
    fixed_once_saved = ()
    ordering = ["archived", "name"]

    def get_queryset(self, request: HttpRequest) -> Any:
        playing = Q(members__role="player", members__removed=False)
        counts = {
            "player_count": Count("members", filter=playing, distinct=True),
            "battle_count": Count("battles", distinct=True),
        }
        return super().get_queryset(request).annotate(**counts)

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        options = {
            "fields": Options.__struct_fields__,
            "description": "Five rules that tables play differently. The first is the default.",
        }
        return [
            (None, {"fields": ["name", "all_links", "archived"] if obj else ["name"]}),
            ("Options", options),
            ("Notes", {"fields": ["notes", "secret_notes"]}),
        ]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        field = super().formfield_for_dbfield(db_field, request, **options)
        if db_field.name in notes.KINDS:
            field.widget.attrs["data-note"] = db_field.name  # so that it is kept up to date
        return field

    def get_inlines(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        inlines = [MemberInline, InvitationInline, CharacterInline, ShipInline, BattleInline]
        return inlines if obj else []

    def save_model(self, request: HttpRequest, obj: Campaign, form: Any, change: bool) -> None:
        assert isinstance(request.user, User)
        obj.save()
        if not change:
            obj.add_gm(request.user)

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        for new in formset.extra_forms if formset.model is Invitation else ():
            new.instance.maker = maker(request, form.instance)
        formset.save()

    @admin.display(ordering="player_count")
    def players(self, campaign: Any) -> Any:
        return campaign.player_count

    @admin.display(ordering="battle_count", description="battles")
    def battles_fought(self, campaign: Any) -> Any:
        return campaign.battle_count

    @admin.display(ordering="archived")
    def standing(self, campaign: Campaign) -> str:
        return "Archived" if campaign.archived else "In play"

    @admin.display(description="go to")
    def links(self, campaign: Campaign) -> str:
        return buttons(
            ("Home", campaign.get_absolute_url()), ("Play", reverse("play", args=[campaign.pk]))
        )

    @admin.display(description="go to")
    def all_links(self, campaign: Campaign) -> str:
        return buttons(
            ("Home", campaign.get_absolute_url()),
            ("Invitations and seats", reverse("table", args=[campaign.pk])),
            ("New battle", reverse("new_battle", args=[campaign.pk])),
            ("New character", reverse("new-character", args=[campaign.pk])),
            ("Bestiary", listing("campaigns_monster", campaign=campaign.pk)),
            ("Shipyard", reverse("shipyard", args=[campaign.pk])),
        )

    @admin.action(description="Invite players")
    def invite(self, request: HttpRequest, chosen: QuerySet[Campaign]) -> HttpResponse | None:
        campaign = just_one(request, chosen)
        return redirect("table", campaign.pk) if campaign else None

    @admin.action(description="Start a battle")
    def start_battle(self, request: HttpRequest, chosen: QuerySet[Campaign]) -> HttpResponse | None:
        campaign = just_one(request, chosen)
        return redirect("new_battle", campaign.pk) if campaign else None

    @admin.action(description="Long rest")
    def long_rest(self, request: HttpRequest, chosen: QuerySet[Campaign]) -> None:
        ships = CampaignShip.objects.filter(campaign__in=chosen, lost=False)
        tend(request, ships, upkeep.long_rest)
        unberthed = Character.objects.filter(campaign__in=chosen).exclude(berth__ship__in=ships)
        rest_characters(request, unberthed)

    @admin.action(description="Duplicate")
    def duplicate(self, request: HttpRequest, chosen: QuerySet[Campaign]) -> None:
        assert isinstance(request.user, User)
        for campaign in chosen:
            try:
                copy = restore(export(campaign), request.user, f"{campaign.name[:73]} (copy)")
                Campaign.objects.filter(pk=copy.pk).update(archived=False)
                messages.success(request, f"{copy} is ready. Its players have new links.")
            except Refusal as refusal:
                messages.error(request, f"{campaign}: {refusal}")

    @admin.action(description="Export")
    def export(self, request: HttpRequest, chosen: QuerySet[Campaign]) -> HttpResponse | None:
        campaign = just_one(request, chosen)
        return download(campaign) if campaign else None

    @admin.action(description="Archive")
    def archive(self, request: HttpRequest, chosen: QuerySet[Campaign]) -> None:
        messages.success(request, f"Archived: {chosen.update(archived=True)}.")

    @admin.action(description="Bring back from the archive")
    def bring_back(self, request: HttpRequest, chosen: QuerySet[Campaign]) -> None:
        messages.success(request, f"Back in play: {chosen.update(archived=False)}.")
