from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "combat.campaigns"

    def ready(self) -> None:
        from combat.campaigns import signals  # noqa: F401
