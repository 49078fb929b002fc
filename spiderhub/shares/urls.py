from django.urls import path

from spiderhub.shares import api, views

app_name = "shares"
urlpatterns = [
    path("s/<share_code>/", views.page, name="page"),
    path("s/<share_code>/revoke/", views.revoke, name="revoke"),
    path("games/<game_id>/sender/", views.sender, name="sender"),
    path("friends/sender/", views.befriend, name="befriend"),
    path("api/games/<game_id>/share", api.share, name="api_share"),
    path("api/shares/<share_code>", api.detail, name="api_result"),
    path("api/shares/<share_code>/play", api.play, name="api_play"),
]
