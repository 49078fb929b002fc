from django.urls import path

from spiderhub.site.games import api, comparison_views, views

urlpatterns = [
    path("games/<game_id>/", views.play, name="game"),
    path("games/<game_id>/compare/<other_id>/", comparison_views.page, name="compare"),
    path("api/games", api.start, name="api_start"),
    path("api/games/<game_id>", api.detail, name="api_game"),
    path("api/games/<game_id>/compare/<other_id>", comparison_views.compare, name="api_compare"),
]
