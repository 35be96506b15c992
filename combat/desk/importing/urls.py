from django.urls import path

from combat.desk.importing import views

urlpatterns = [
    path("", views.drop_zone, name="import"),
    path("<int:upload_id>/", views.preview, name="import-preview"),
    path("<int:upload_id>/<int:number>/", views.details, name="import-details"),
    path("<int:upload_id>/pictures/<slug:key>/<int:turns>", views.picture, name="import-picture"),
]
