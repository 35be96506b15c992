from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from combat.campaigns.models import Campaign, Invitation, Member
from combat.desk.admin.forms import AdminForm
from combat.desk.admin.scope import CampaignFilter, ScopedAdmin, ScopedInline
from combat.desk.admin.sharing import ShowsLinks


class InvitationForm(AdminForm):
    """A link that has been handed out must never come to grant more, or again."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, settled in (("kind", self.instance.pk), ("revoked", self.instance.revoked)):
            if settled and name in self.fields:
                self.fields[name].disabled = True

    def clean(self) -> None:
        if self.errors or not isinstance(self.fields.get("campaign"), forms.ModelChoiceField):
            return  # its campaign is settled
        for_the_server = self.cleaned_data["kind"] == Invitation.Kind.GM
        if for_the_server and self.cleaned_data["campaign"]:
            self.add_error("campaign", "A further GM runs their own campaigns: leave this empty.")
        elif not for_the_server and not self.cleaned_data["campaign"]:
            self.add_error("campaign", "Pick the campaign that it is for.")


def maker(request: HttpRequest, campaign: Campaign | None) -> Member | None:
    """A link dies when its maker is removed."""
    return campaign.members.get(user=request.user.pk) if campaign else None


class InvitationPages(ShowsLinks):
    form: Any = InvitationForm
    can_remove = False  # a revoked link says that it is closed; a deleted one would only be wrong

    def formfield_for_choice_field(
        self, db_field: Any, request: HttpRequest, **options: Any
    ) -> Any:
        may_invite_gms = request.user.is_superuser and isinstance(self, admin.ModelAdmin)
        kinds = [kind for kind in Invitation.Kind.choices if may_invite_gms or kind[0] != "gm"]
        return super().formfield_for_choice_field(db_field, request, choices=kinds, **options)


class InvitationInline(InvitationPages, ScopedInline):
    model = Invitation

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return ["kind", self.link_field(request), "revoked"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return [self.link_field(request)]


@admin.register(Invitation)
class InvitationAdmin(InvitationPages, ScopedAdmin):
    list_filter = [CampaignFilter, "kind", "revoked"]
    list_select_related = ["campaign"]
    search_fields = ["campaign__name"]
    actions = ["revoke"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        own = super().get_queryset(request)
        return own | Invitation.objects.filter(campaign=None) if request.user.is_superuser else own

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return ["kind", "campaign", self.link_field(request), "created"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return ["kind", "campaign", *([self.link_field(request, True), "revoked"] if obj else [])]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return [*super().get_readonly_fields(request, obj), self.link_field(request, True)]

    def save_model(self, request: HttpRequest, obj: Invitation, form: Any, change: bool) -> None:
        if not change:
            obj.maker = maker(request, obj.campaign)
        obj.save()

    def response_add(
        self, request: HttpRequest, obj: Any, post_url_continue: Any = None
    ) -> HttpResponse:
        return redirect("admin:campaigns_invitation_change", obj.pk)  # where its link is

    @admin.action(description="Revoke")
    def revoke(self, request: HttpRequest, chosen: QuerySet[Invitation]) -> None:
        messages.success(request, f"Revoked: {chosen.update(revoked=True)}.")
