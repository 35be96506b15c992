"""Ship designs. They are drawn in the builder, so here they are only filed and launched."""

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from msgspec.structs import replace

from combat.desk.admin.cells import buttons, thumbnail
from combat.desk.admin.scope import CampaignFilter, ScopedAdmin
from combat.rules.building.checks import errors
from combat.shipyard.fleet import commission
from combat.shipyard.models import ShipDesign


@admin.register(ShipDesign)
class DesignAdmin(ScopedAdmin):
    list_display = ["plan", "name", "campaign", "author", "summary", "links"]
    list_display_links = ["name"]
    list_filter = [CampaignFilter, "shared"]
    list_select_related = ["campaign", "author"]
    search_fields = ["name", "author__name"]
    fields = ["plan", "summary", "links", "campaign", "author", "shared"]
    readonly_fields = ["plan", "summary", "links"]
    actions = ["launch", "duplicate"]
    can_add = False

    def plan(self, draft: ShipDesign) -> str:
        return thumbnail(reverse("design-portrait", args=[draft.campaign_id, draft.pk]), draft.name)

    def summary(self, draft: ShipDesign) -> str:
        hull = draft.design.hull
        return f"AC {hull.ac} · {hull.hp} HP · {hull.speed} ft · {hull.tonnage} tons"

    @admin.display(description="go to")
    def links(self, draft: ShipDesign) -> str:
        sheet = reverse("design-sheet", args=[draft.campaign_id, draft.pk])
        return buttons(("Builder", draft.get_absolute_url()), ("Sheet", sheet))

    @admin.action(description="Launch as a ship")
    def launch(self, request: HttpRequest, chosen: QuerySet[ShipDesign]) -> None:
        for draft in chosen:
            if found := errors(draft.design):
                messages.error(request, f"{draft} can’t sail yet. {found[0].title}.")
            else:
                messages.success(request, f"{commission(draft)} is launched.")

    @admin.action(description="Duplicate")
    def duplicate(self, request: HttpRequest, chosen: QuerySet[ShipDesign]) -> None:
        for draft in chosen:
            design = replace(draft.design, name=f"{draft.name[:73]} (copy)")
            ShipDesign.objects.create(campaign=draft.campaign, design=design)
        messages.success(request, f"Duplicated: {len(chosen)}.")
