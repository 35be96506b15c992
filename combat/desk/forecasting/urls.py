from django.urls import path

from combat.desk.forecasting import views

urlpatterns = [
    path("line-up/", views.of_line_up, name="forecast-line-up"),
    path("design/<int:pk>/", views.of_design, name="forecast-design"),
    path("battle/<int:pk>/", views.of_battle, name="forecast-battle"),
    path("<int:pk>/", views.show, name="forecast"),
    path("<int:pk>/progress/", views.progress, name="forecast-progress"),
]
