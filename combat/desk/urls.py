from django.urls import include, path

from combat.desk import claim, home, reference
from combat.desk.archive import views as archive

urlpatterns = [
    path("", home.home, name="home"),
    path("healthz", home.healthz, name="healthz"),
    path("rules/", reference.rules, name="rules"),
    path("claim/<slug:token>/", claim.claim, name="claim"),
    path("campaigns/sample/", home.sample_battle, name="sample-battle"),
    path("campaigns/import/", archive.import_campaign, name="import-campaign"),
    path("campaigns/<int:campaign_id>/export", archive.export_campaign, name="export-campaign"),
    path("campaigns/new/", home.new_campaign, name="new-campaign"),
    path("campaigns/<int:campaign_id>/", home.campaign_home, name="campaign"),
    path("campaigns/<int:campaign_id>/play/", home.play, name="play"),
    path("campaigns/<int:campaign_id>/import/", include("combat.desk.importing.urls")),
    path("campaigns/<int:campaign_id>/forecasts/", include("combat.desk.forecasting.urls")),
]
