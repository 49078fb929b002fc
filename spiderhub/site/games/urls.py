from django.urls import path

from spiderhub.site.games import api, views

urlpatterns = [
    path("games/<game_id>/", views.play, name="game"),
    path("api/games", api.start, name="api_start"),
    path("api/games/<game_id>", api.detail, name="api_game"),
]
