from django.urls import path

from spiderhub.leaderboards import api
from spiderhub.leaderboards.views import pages

app_name = "leaderboards"
urlpatterns = [
    path("boards/", pages.boards, name="period"),
    path("deals/<deal_id>/", pages.of_deal, name="deal"),
    path("api/deals/<deal_id>/leaderboard", api.of_deal, name="api_deal"),
    path("api/leaderboards/<period>/<int:suits>", api.of_period, name="api_period"),
]
