from django.urls import path

from spiderhub.rivals import api, views

app_name = "rivals"
urlpatterns = [
    path("friends/with/<profile_code>/", views.pair, name="pair"),
    path("api/me/rivals", api.rivals, name="api_rivals"),
    path("api/games/<game_id>/ghosts", api.game_ghosts, name="api_ghosts"),
]
