from django.urls import path

from spiderhub.casual import api, views

app_name = "casual"
urlpatterns = [
    path("play/", views.play, name="play"),
    path("api/casual/deals", api.deals, name="api_deals"),
    path("api/casual/games", api.games, name="api_games"),
    path("api/casual/hints", api.hints, name="api_hints"),
    path("api/casual/owner", api.owner, name="api_owner"),
    path("api/casual/rescue", api.rescue, name="api_rescue"),
]
