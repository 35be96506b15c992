"""Characters and the bestiary."""

from contextlib import suppress
from copy import copy
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from msgspec.structs import replace

from combat.campaigns import pictures
from combat.campaigns.models import Character, Monster
from combat.campaigns.sheet_form import SheetForm
from combat.desk.admin.forms import AdminForm
from combat.desk.admin.scope import CampaignFilter, ScopedAdmin, ScopedInline
from combat.desk.admin.tending import rest_characters
from combat.rules.errors import Refusal
from combat.rules.sheets import Sheet
from combat.shipyard import fleet


class SheetWidget(forms.Widget):
    """The whole sheet form, standing in for one field."""

    needs_multipart_form = True
    form: SheetForm

    def render(self, *_: Any, **__: Any) -> SafeString:
        return SafeString(render_to_string("campaigns/sheet-fields.jinja", {"form": self.form}))


class SheetedForm(AdminForm):
    statistics = forms.Field(widget=SheetWidget, required=False, label="")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.sheet_form = SheetForm(self.instance.sheet, self.data or None, self.files or None)
        self.fields["statistics"].widget.form = self.sheet_form

    def clean(self) -> None:
        if not self.sheet_form.is_valid():
            raise forms.ValidationError(list(self.sheet_form.non_field_errors().as_data()))


class PostedForm(AdminForm):
    def check_post(self, sheet: Sheet) -> None:
        if "post" not in self.changed_data or "post" not in self.cleaned_data:
            return
        posted, berth = copy(self.instance), getattr(self.instance, "berth", None)
        posted.post, posted.sheet = self.cleaned_data["post"], sheet
        if why := fleet.why_not_posted(posted, berth and berth.ship):
            self.add_error("post", why)


class CharacterRowForm(PostedForm):
    def clean(self) -> None:
        super().clean()
        if self.instance.pk:
            self.check_post(self.instance.sheet)


class CharacterForm(SheetedForm, PostedForm):
    slots_left = forms.RegexField(
        r"^[0-9]{1,2}([, ]+[0-9]{1,2}){0,8}$",
        required=False,
        strip=True,
        help_text="By level from the 1st, such as 4, 2. Leave empty if none is spent.",
        error_messages={"invalid": "Give a number for each level, such as 4, 2."},
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["slots_left"] = ", ".join(map(str, self.instance.slots or ()))

    def clean(self) -> None:
        super().clean()
        typed = self.cleaned_data.get("slots_left", "").replace(",", " ").split()
        self.instance.slots = [int(count) for count in typed] or None
        self.check_post(self.sheet_form.edited())


class SheetedAdmin(ScopedAdmin):
    form = SheetedForm
    search_fields = ["name"]
    actions = ["duplicate"]

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # Django checks the form in a transaction, which on SQLite holds up every room.
        if isinstance(upload := request.FILES.get("sheet-portrait"), UploadedFile):
            with suppress(Refusal):  # the form will report it
                pictures.portrait(upload)
        return super().changeform_view(request, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.sheet = form.sheet_form.save(obj.campaign)
        obj.save()

    @admin.display(description="AC")
    def ac(self, creature: Character | Monster) -> int:
        return creature.sheet.ac

    @admin.action(description="Duplicate")
    def duplicate(self, request: HttpRequest, chosen: QuerySet[Any]) -> None:
        for creature in chosen:
            sheet = replace(creature.sheet, name=f"{creature.name[:73]} (copy)")
            self.model(campaign_id=creature.campaign_id, sheet=sheet).save()
        messages.success(request, f"Duplicated: {len(chosen)}.")


SHEET: Any = ("Sheet", {"fields": ["statistics"]})


class CharacterInline(ScopedInline):
    model = Character
    form = CharacterRowForm
    fields = ["post", "player", "hp", "exhaustion", "dead"]
    readonly_fields = ["player"]  # a list of every member, in every row, grows as their product
    show_change_link = True
    can_add = can_remove = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).select_related("claim__battle", "player")


@admin.register(Character)
class CharacterAdmin(SheetedAdmin):
    form = CharacterForm
    list_display = ["name", "campaign", "post", "player", "ac", "health"]
    list_filter = [CampaignFilter, "post", "dead"]
    list_select_related = ["campaign", "player"]
    search_fields = ["name", "player__name"]
    actions = ["long_rest", "duplicate"]

    @admin.action(description="Long rest")
    def long_rest(self, request: HttpRequest, chosen: QuerySet[Character]) -> None:
        rest_characters(request, chosen)

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        if not obj:
            return [(None, {"fields": ["campaign", "post"]}), SHEET]
        wear = ("Between battles", {"fields": ["hp", "slots_left", "exhaustion", "dead"]})
        return [(None, {"fields": ["campaign", "post", "player"]}), SHEET, wear]

    def health(self, character: Character) -> str:
        return "Dead" if character.dead else f"{character.hp_left} / {character.hp_most}"


@admin.register(Monster)
class MonsterAdmin(SheetedAdmin):
    list_display = ["name", "campaign", "size", "ac", "hit_points", "powers"]
    list_filter = [CampaignFilter]
    list_select_related = ["campaign"]
    fieldsets = [(None, {"fields": ["campaign"]}), SHEET]

    def size(self, monster: Monster) -> str:
        return monster.sheet.size.capitalize()

    def hit_points(self, monster: Monster) -> int:
        return monster.sheet.hp

    def powers(self, monster: Monster) -> str:
        return ", ".join(power.name for power in monster.sheet.powers)
