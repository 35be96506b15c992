from django.urls import path

from combat.rooms import views

urlpatterns = [
    path("battles/<int:battle_id>/", views.room, name="room"),
    path("battles/<int:battle_id>/refresh", views.refresh, name="room-refresh"),
    path("battles/<int:battle_id>/lines", views.older_lines, name="room-lines"),
    path("battles/<int:battle_id>/log.txt", views.log_text, name="room-log"),
]
