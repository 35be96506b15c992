"""The owner's list of GMs. New ones come by invitation."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.contrib.auth.models import Group, User
from django.http import HttpRequest

from combat.campaigns.merging import MergingForm

admin.site.unregister([Group, User])


class AccountForm(MergingForm, UserChangeForm[User]): ...


@admin.register(User)
class AccountAdmin(UserAdmin[User]):
    form = AccountForm
    list_display = ["username", "is_active", "last_login"]
    list_filter = ["is_active"]
    search_fields = ["username"]
    fieldsets = [(None, {"fields": ["username", "password", "is_active", "last_login"]})]
    filter_horizontal = []

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["username", "last_login", *(["is_active"] if obj == request.user else [])]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False  # it would leave campaigns with no GM; an account is made inactive instead
