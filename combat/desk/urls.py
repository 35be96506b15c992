from django.urls import path

from combat.desk import home

urlpatterns = [
    path("", home.home, name="home"),
    path("healthz", home.healthz, name="healthz"),
    path("campaigns/<int:campaign_id>/", home.campaign_home, name="campaign"),
]
