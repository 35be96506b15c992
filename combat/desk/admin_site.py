"""The admin as a GM's desk."""

from typing import Any

from django.contrib.admin import AdminSite
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from combat.campaigns.access import campaigns_run_by
from combat.campaigns.urls import sign_in

SHELVES = {
    "The table": ("Campaign", "Member", "Invitation", "Character", "Monster"),
    "The shipyard": ("CampaignShip", "Crew", "ShipDesign"),
    "The fights": ("Battle", "Step"),
    "This server": ("User",),
}


class Desk(AdminSite):
    site_header = site_title = "Spelljam"
    index_title = "The GM’s desk"
    index_template = "admin/desk.html"

    def get_urls(self) -> list[Any]:
        # "View on site" looks up any object by its id, whoever asks.
        return [url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site"]

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        response: HttpResponse = sign_in(request)  # type: ignore[assignment]
        return response

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        campaigns = campaigns_run_by(request.user).filter(archived=False)
        return super().index(request, {"campaigns": campaigns})

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """Shelve the models as a GM thinks of them, not by Django app."""
        apps = super().get_app_list(request, app_label)
        if app_label:
            return apps
        models = {model["object_name"]: model for app in apps for model in app["models"]}
        return [
            {
                "name": shelf,
                "app_label": f"shelf-{number}",
                "app_url": models[names[0]]["admin_url"],
                "models": [models[name] for name in names if name in models],
            }
            for number, (shelf, names) in enumerate(SHELVES.items())
            if names[0] in models
        ]
