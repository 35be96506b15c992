from django.contrib.auth.views import LoginView
from django.urls import path

from combat.campaigns import pictures

urlpatterns = [
    path("sign-in/", LoginView.as_view(), name="sign-in"),
    path("campaigns/<int:campaign_id>/pictures/<slug:key>", pictures.picture, name="picture"),
]
