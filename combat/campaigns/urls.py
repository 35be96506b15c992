from django.contrib.auth.views import LogoutView
from django.urls import include, path

from combat.campaigns import pictures
from combat.campaigns.accounts import SignIn
from combat.campaigns.views import joining, my_seat, notes, sheets, table

sign_in = SignIn.as_view()

within_a_campaign = [
    path("table/", table.table, name="table"),
    path("spectators/", table.spectators, name="spectators"),
    path("notes/", notes.notes, name="notes"),
    path("seat/", my_seat.my_seat, name="my-seat"),
    path("characters/new/", sheets.new_character, name="new-character"),
    path("characters/<slug:key>/", sheets.character, name="character"),
    path("bestiary/new/", sheets.new_monster, name="new-monster"),
    path("bestiary/<int:monster_id>/", sheets.monster, name="monster"),
    path("pictures/<slug:key>", pictures.picture, name="picture"),
]
urlpatterns = [
    path("sign-in/", sign_in, name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("me/<slug:token>/", joining.personal_link, name="personal-link"),
    path("campaigns/<int:campaign_id>/", include(within_a_campaign)),
]
