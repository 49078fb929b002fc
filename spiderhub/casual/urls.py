from django.urls import path

from spiderhub.casual import api

app_name = "casual"
urlpatterns = [
    path("api/casual/deals", api.deals, name="api_deals"),
    path("api/casual/games", api.games, name="api_games"),
    path("api/casual/hints", api.hints, name="api_hints"),
]
