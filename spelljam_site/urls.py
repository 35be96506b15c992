from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("combat.desk.urls")),
    path("", include("combat.rooms.urls")),
    path("", include("combat.shipyard.urls")),
    path("", include("combat.campaigns.urls")),
    path("admin/", admin.site.urls),
]
