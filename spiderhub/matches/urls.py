from django.urls import path

from spiderhub.matches import api, views

app_name = "matches"
urlpatterns = [
    path("ratings/", views.board, name="ratings"),
    path("api/matches", api.ask, name="api_ask"),
    path("api/ratings/<int:suits>", api.board, name="api_ratings"),
]
