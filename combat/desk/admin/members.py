from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest

from combat.campaigns.models import Member
from combat.desk.admin.forms import AdminForm
from combat.desk.admin.scope import CampaignFilter, ScopedAdmin, ScopedInline
from combat.desk.admin.sharing import ShowsLinks


class MemberForm(AdminForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        role = self.fields["role"]
        assert isinstance(role, forms.ChoiceField)
        # A GM needs an account, which only a co-GM invitation makes.
        role.choices = [c for c in Member.Role.choices if (c[0] == "gm") == self.instance.is_gm]


class MemberPages(ShowsLinks):
    can_remove = False  # `removed` keeps their name on what they did

    def member_form(self, request: HttpRequest) -> type[MemberForm]:
        class NotYourself(MemberForm):
            def clean_removed(self) -> Any:
                if self.cleaned_data["removed"] and self.instance.user_id == request.user.pk:
                    raise forms.ValidationError("You can’t remove yourself.")
                return self.cleaned_data["removed"]

        return NotYourself


class MemberInline(MemberPages, ScopedInline):
    model = Member
    fields = ["name", "role", "removed"]
    show_change_link = True

    def get_formset(self, request: HttpRequest, obj: Any = None, **options: Any) -> Any:
        return super().get_formset(request, obj, form=self.member_form(request), **options)


@admin.register(Member)
class MemberAdmin(MemberPages, ScopedAdmin):
    list_display = ["name", "campaign", "role", "seats", "standing"]
    list_filter = [CampaignFilter, "role", "removed"]
    list_select_related = ["campaign"]
    search_fields = ["name", "characters__name"]
    actions = ["remove", "reset_links"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).prefetch_related("characters")

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any
    ) -> Any:
        return super().get_form(request, obj, change, form=self.member_form(request), **options)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        link = self.link_field(request, with_code=True)
        return ["campaign", "name", "role", link, "own_dice", "reactions", "removed"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return [*super().get_readonly_fields(request, obj), self.link_field(request, True)]

    def seats(self, member: Member) -> str:
        return ", ".join(character.name for character in member.characters.all())

    @admin.display(ordering="removed")
    def standing(self, member: Member) -> str:
        return "Removed" if member.removed else "At the table"

    @admin.action(description="Remove from their campaign")
    def remove(self, request: HttpRequest, chosen: QuerySet[Member]) -> None:
        others = [m for m in chosen if m.user_id != request.user.pk and not m.is_creator]
        for member in others:
            member.remove()
        if others:
            messages.success(request, f"Removed: {len(others)}.")
        if len(others) < len(chosen):
            messages.warning(request, "You can’t remove yourself, or a campaign’s creator.")

    @admin.action(description="Reset their personal links")
    def reset_links(self, request: HttpRequest, chosen: QuerySet[Member]) -> None:
        for member in chosen.filter(user=None):
            member.reset_link()
        messages.success(request, "They are signed out everywhere. Send them their new links.")
