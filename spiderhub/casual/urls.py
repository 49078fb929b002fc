from django.urls import path

from spiderhub.casual import api, views

app_name = "casual"
urlpatterns = [
    path("play/", views.play, name="play"),
    path("play/1-suit/", views.suit_page, {"suits": 1}, name="one_suit"),
    path("play/2-suits/", views.suit_page, {"suits": 2}, name="two_suits"),
    path("play/4-suits/", views.suit_page, {"suits": 4}, name="four_suits"),
    path("api/casual/deals", api.deals, name="api_deals"),
    path("api/casual/games", api.games, name="api_games"),
    path("api/casual/hints", api.hints, name="api_hints"),
    path("api/casual/owner", api.owner, name="api_owner"),
    path("api/casual/rescue", api.rescue, name="api_rescue"),
]
