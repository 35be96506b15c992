from django.urls import path

from combat.rooms import views
from combat.rooms.ending.views import end_battle
from combat.rooms.gm.views import offers
from combat.rooms.setup.views import new_battle

urlpatterns = [
    path("campaigns/<int:campaign_id>/battles/new/", new_battle, name="new_battle"),
    path("battles/<int:battle_id>/summary/", end_battle, name="end_battle"),
    path("battles/<int:battle_id>/", views.room, name="room"),
    path("battles/<int:battle_id>/refresh", views.refresh, name="room-refresh"),
    path("battles/<int:battle_id>/lines", views.older_lines, name="room-lines"),
    path("battles/<int:battle_id>/log.txt", views.log_text, name="room-log"),
    path("battles/<int:battle_id>/offers/<slug:kind>", offers, name="room-offers"),
]
