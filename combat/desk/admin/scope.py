"""A GM sees and changes only their own campaigns. Every page of the admin inherits that here."""

from collections import Counter
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.options import BaseModelAdmin
from django.db import connection
from django.db.models import ForeignKey, Model, QuerySet
from django.forms import ModelChoiceField
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.text import capfirst

from combat.campaigns.access import campaigns_run_by
from combat.campaigns.models import Campaign, Member
from combat.desk.admin.forms import AdminForm
from combat.desk.admin.inline_rows import InlineRows
from combat.rooms.models import Claim, Step
from combat.shipyard.models import Berth, Crew, LogEntry

CAMPAIGN_PATHS: dict[type[Model], str] = {
    Campaign: "pk",
    Crew: "ship__campaign",
    Berth: "ship__campaign",
    LogEntry: "ship__campaign",
    Step: "battle__campaign",
}


def within(rows: QuerySet[Any], campaigns: Any) -> QuerySet[Any]:
    return rows.filter(**{f"{CAMPAIGN_PATHS.get(rows.model, 'campaign')}__in": campaigns})


def just_one(request: HttpRequest, chosen: QuerySet[Any]) -> Any:
    if len(chosen) == 1:
        return chosen[0]
    messages.warning(request, f"Pick just one {chosen.model._meta.verbose_name} for that.")
    return None


def with_its_battle(row: Model) -> str:
    if not (claim := getattr(row, "claim", None)):
        return str(row)
    text = '{}, now in the battle “<a href="{}">{}</a>”, which will play on with its own copy'
    return format_html(text, row, claim.battle.get_absolute_url(), claim.battle)


class CampaignFilter(admin.SimpleListFilter):
    title = parameter_name = "campaign"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(str(campaign.pk), campaign.name) for campaign in campaigns_run_by(request.user)]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if not self.value():
            return queryset
        return within(queryset, [pk for pk, _ in self.lookup_choices if pk == self.value()])


class Scoped(BaseModelAdmin[Any]):
    """Rows and choices come from the GM's campaigns, so any GM may do anything with them."""

    form: Any = AdminForm
    view_on_site: Any = False
    can_add = can_change = can_remove = True

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return within(super().get_queryset(request), campaigns_run_by(request.user).values("pk"))

    def formfield_for_foreignkey(
        self, db_field: ForeignKey[Any, Any], request: HttpRequest, **options: Any
    ) -> ModelChoiceField[Any] | None:
        campaigns = getattr(request, "campaigns_in_hand", campaigns_run_by(request.user))
        choices = within(db_field.remote_field.model._default_manager.all(), campaigns.values("pk"))
        if choices.model is Member:
            choices = choices.filter(removed=False).exclude(role=Member.Role.SPECTATOR)
        options.update(queryset=choices, empty_label="None" if db_field.null else "Choose…")
        field = super().formfield_for_foreignkey(db_field, request, **options)
        if field:
            field.choices = list(field.choices)  # type: ignore[arg-type]  # once, not for each row
        return field

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if isinstance(db_field, ForeignKey):  # without the pop-up buttons
            return self.formfield_for_foreignkey(db_field, request, **options)
        return super().formfield_for_dbfield(db_field, request, **options)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.can_add

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.can_change

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.can_remove


class ScopedInline(Scoped, admin.TabularInline[Any, Any]):
    formset = InlineRows
    extra = 0

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        field = super().formfield_for_dbfield(db_field, request, **options)
        if field:
            field.widget.attrs["aria-label"] = field.label  # Django leaves cells unlabelled
        return field


class ScopedAdmin(Scoped, admin.ModelAdmin[Any]):
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    fixed_once_saved: tuple[str, ...] = ("campaign",)

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        """From here on, choices come from this object's campaign alone."""
        found = super().get_object(request, object_id, from_field)
        if not found:
            return None
        row = self.model._default_manager.filter(pk=found.pk)
        path = CAMPAIGN_PATHS.get(self.model, "campaign")
        campaigns = Campaign.objects.filter(pk__in=row.values(path))
        request.campaigns_in_hand = campaigns  # type: ignore[attr-defined]
        if request.method != "POST" or not connection.in_atomic_block:
            return found
        for rows in (campaigns, row):  # nobody starts a battle or edits it until this is saved
            list(rows.select_for_update(no_key=True).values("pk"))
        return super().get_object(request, object_id, from_field)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return [*self.readonly_fields, *(self.fixed_once_saved if obj else ())]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        title = capfirst(self.opts.verbose_name_plural)
        return super().changelist_view(request, {"title": title, **(extra_context or {})})

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Name what goes with them, but not each of a battle's thousands of steps."""
        counts: Counter[str] = Counter({str(self.opts.verbose_name_plural): len(objs)})
        for relation in self.opts.related_objects:
            model: Any = relation.related_model
            if getattr(relation.on_delete, "__name__", "") == "CASCADE" and model is not Claim:
                rows = model._default_manager.filter(**{f"{relation.field.name}__in": objs})
                counts[str(model._meta.verbose_name_plural)] += rows.count()
        return [with_its_battle(obj) for obj in objs], +counts, set(), []
