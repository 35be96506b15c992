"""Ships in service, and their crews."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from combat.desk.admin.cells import buttons, thumbnail
from combat.desk.admin.forms import form_with
from combat.desk.admin.inline_rows import InlineRows
from combat.desk.admin.scope import CampaignFilter, ScopedAdmin, ScopedInline, just_one
from combat.desk.admin.tending import tend
from combat.rules import consistency
from combat.rules.ships.design import Design
from combat.rules.state import HULL
from combat.shipyard import fleet, pieces
from combat.shipyard.models import Berth, CampaignShip, Crew, LogEntry
from combat.shipyard.pieces import parts
from combat.shipyard.voyages import upkeep

Ships = QuerySet[CampaignShip]


def station_field(design: Design) -> forms.ChoiceField:
    choices = [(station.id, station.name) for station in design.stations]
    widget = forms.Select({"aria-label": "Station"})
    return forms.ChoiceField(choices=[("", "Deckhand"), *choices], required=False, widget=widget)


class CrewInline(ScopedInline):
    model = Crew
    fields = ["name", "grade", "trained", "station"]

    def get_formset(self, request: HttpRequest, obj: Any = None, **options: Any) -> Any:
        form = form_with(station=station_field(obj.design))
        return super().get_formset(request, obj, form=form, **options)


class BerthRows(InlineRows):
    def clean(self) -> None:
        """Each newcomer is checked against the company as this page leaves it."""
        super().clean()
        kept = [f for f in self.forms if not f.cleaned_data.get("DELETE")]
        aboard = {f: f.cleaned_data["character"] for f in kept if f.cleaned_data.get("character")}
        company = {form: pieces.creature_of(character) for form, character in aboard.items()}
        for form in (form for form in company if "character" in form.changed_data):
            if why := consistency.why_not_posted(company[form], company.values()):
                form.add_error("character", why)


class BerthInline(ScopedInline):
    model = Berth
    formset = BerthRows
    verbose_name, verbose_name_plural = "officer", "officers aboard"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).select_related("character", "ship")


class ShipInline(ScopedInline):
    model = CampaignShip
    fields = ["name", "charges", "reserve", "fish"]
    show_change_link = True
    can_add = can_remove = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).select_related("claim__battle")


@admin.register(CampaignShip)
class ShipAdmin(ScopedAdmin):
    list_display = ["plan", "name", "campaign", "hull", "core", "hands"]
    list_display_links = ["name"]
    list_filter = [CampaignFilter, "lost"]
    list_select_related = ["campaign"]
    search_fields = ["name", "source__name"]
    readonly_fields = ["plan", "source", "links"]
    inlines = [BerthInline, CrewInline]
    actions = ["start_battle", "repair", "long_rest", "duplicate"]
    ordering = ["name"]
    can_add = False  # a ship is launched from a design

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).annotate(crew_count=Count("crew"))

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        return [
            (None, {"fields": ["plan", "name", "campaign", "source", "links", "day", "lost"]}),
            ("Stores", {"fields": ["charges", "reserve", "fish"]}),
            ("Hit points", {"fields": [f"hp_{part}" for part in parts(obj.design)]}),
        ]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any
    ) -> Any:
        """One field for each part of this ship."""
        fields = {
            f"hp_{part}": forms.IntegerField(
                label=f"{name} (of {most})",
                min_value=0,
                max_value=most,
                initial=obj.hp.get(part, most),
            )
            for part, (name, most) in parts(obj.design).items()
        }
        form = form_with(**fields)
        return super().get_form(request, obj, change, form=form, **options)

    def save_model(self, request: HttpRequest, obj: CampaignShip, form: Any, change: bool) -> None:
        left = {part: form.cleaned_data[f"hp_{part}"] for part in parts(obj.design)}
        obj.hp = {
            part: left[part] for part, (_, most) in parts(obj.design).items() if left[part] < most
        }
        obj.save()

    def plan(self, ship: CampaignShip) -> str:
        return thumbnail(reverse("ship-portrait", args=[ship.campaign_id, ship.key]), ship.name)

    @admin.display(description="go to")
    def links(self, ship: CampaignShip) -> str:
        voyage = ("Voyage", ship.get_absolute_url())
        if not ship.source:
            return buttons(voyage, ("Shipyard", reverse("shipyard", args=[ship.campaign_id])))
        refit = reverse("refit", args=[ship.campaign_id, ship.key])
        return buttons(voyage, ("Builder", ship.source.get_absolute_url()), ("Refit", refit))

    @admin.action(description="Start a battle")
    def start_battle(self, request: HttpRequest, chosen: Ships) -> HttpResponse | None:
        if not (ship := just_one(request, chosen)):
            return None
        return redirect(reverse("new_battle", args=[ship.campaign_id], query={"ship": ship.key}))

    @admin.action(description="Repair in full")
    def repair(self, request: HttpRequest, chosen: Ships) -> None:
        tend(request, chosen, upkeep.overhaul)

    @admin.action(description="Long rest")
    def long_rest(self, request: HttpRequest, chosen: Ships) -> None:
        tend(request, chosen, upkeep.long_rest)

    @admin.action(description="Duplicate")
    def duplicate(self, request: HttpRequest, chosen: Ships) -> None:
        for ship in chosen:
            messages.success(request, f"{fleet.duplicate(ship)} is launched.")

    def hull(self, ship: CampaignShip) -> str:
        return f"{ship.hp.get(HULL, ship.design.hull.hp)} / {ship.design.hull.hp}"

    @admin.display(description="charges", ordering="charges")
    def core(self, ship: CampaignShip) -> str:
        return f"{ship.charges} / {ship.design.capacity}"

    @admin.display(description="crew", ordering="crew_count")
    def hands(self, ship: Any) -> Any:
        return ship.crew_count


@admin.register(Crew)
class CrewAdmin(ScopedAdmin):
    list_display = ["name", "ship", "grade", "trained", "works"]
    list_filter = [CampaignFilter, "grade", "trained"]
    search_fields = ["name", "ship__name"]
    fixed_once_saved = ("ship",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).prefetch_related("ship")  # each design is read once

    def get_list_select_related(self, request: HttpRequest) -> list[str]:
        return []

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return ["ship", "name", "grade", "trained", *(["station"] if obj else [])]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any
    ) -> Any:
        fields = {"station": station_field(obj.ship.design)} if obj else {}
        form = form_with(**fields)
        return super().get_form(request, obj, change, form=form, **options)

    def works(self, hand: Crew) -> str:
        return parts(hand.ship.design).get(hand.station, ("Deckhand",))[0]


@admin.register(LogEntry)
class LogAdmin(ScopedAdmin):
    list_display = ["text", "ship", "day"]
    list_filter = [CampaignFilter]
    list_select_related = ["ship"]
    search_fields = ["text", "ship__name"]
    fixed_once_saved = ("ship",)
    can_add = False  # the voyage page does
