from django.urls import path

from spiderhub.web.table import views

app_name = "table"
urlpatterns = [
    path("games/<game_id>/", views.play, name="game"),
    path("games/<game_id>/replay/", views.replay, name="replay"),
    path("games/<game_id>/review/", views.review, name="review"),
    path("deals/<deal_id>/solution/", views.solution, name="solution"),
]
