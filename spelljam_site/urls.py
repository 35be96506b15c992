from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("combat.desk.urls")),
    path("", include("combat.rooms.urls")),
    path("", include("combat.shipyard.urls")),
    path("", include("combat.campaigns.urls")),
    path("admin/", admin.site.urls),
]

handler400 = "combat.desk.errors.bad_request"
handler403 = "combat.desk.errors.forbidden"
handler404 = "combat.desk.errors.not_found"
handler500 = "combat.desk.errors.server_error"
