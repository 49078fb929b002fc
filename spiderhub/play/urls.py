from django.urls import path

from spiderhub.play import api, views

urlpatterns = [
    path("games/<game_id>/replay/", views.replay, name="replay"),
    path("games/<game_id>/review/", views.review, name="review"),
    path("deals/<deal_id>/solution/", views.solution, name="solution"),
    path("api/games/<game_id>/record", api.record, name="api_record"),
    path("api/games/<game_id>/replay", api.replay, name="api_replay"),
    path("api/games/<game_id>/review", api.review, name="api_review"),
    path("api/games/<game_id>/lessons", api.game_lessons, name="api_lessons"),
    path("api/deals/<deal_id>/solution", api.solution, name="api_solution"),
]
