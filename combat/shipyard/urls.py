from django.urls import URLPattern, URLResolver, include, path

from combat.shipyard import gallery, launching, papers
from combat.shipyard.builder import views as builder
from combat.shipyard.voyages import views as voyages

of_a_design = [
    path("", builder.builder, name="builder"),
    path("parts", builder.parts, name="builder-parts"),
    path("ghost", builder.ghost, name="builder-ghost"),
    path("export", papers.export, name="design-export"),
    path("sheet/", papers.ship_sheet, name="design-sheet"),
    path("portrait.svg", papers.design_portrait, name="design-portrait"),
    path("delete", papers.delete, name="design-delete"),
    path("launch", launching.launch, name="design-launch"),
    path("decline", launching.decline, name="design-decline"),
    path("dismiss", launching.dismiss, name="design-dismiss"),
]
within_a_campaign: list[URLPattern | URLResolver] = [
    path("shipyard/", gallery.shipyard, name="shipyard"),
    path("shipyard/<int:pk>/", include(of_a_design)),
    path("ships/<slug:key>/", voyages.voyage, name="voyage"),
    path("ships/<slug:key>/reckoning", voyages.reckon, name="voyage-reckoning"),
    path("ships/<slug:key>/refit/", launching.review_refit, name="refit"),
    path("ships/<slug:key>/portrait.svg", papers.ship_portrait, name="ship-portrait"),
]
urlpatterns = [
    path("campaigns/<int:campaign_id>/", include(within_a_campaign)),
    path("stock/<slug:slug>.svg", papers.stock_portrait, name="stock-portrait"),
]
