from django.urls import path

from spiderhub.web.api import boards, challenges, deals, games

app_name = "api"
urlpatterns = [
    path("me", deals.me),
    path("dailies/<day>", deals.dailies),
    path("deals/<deal_id>/leaderboard", boards.of_deal),
    path("deals/<deal_id>/solution", deals.solution),
    path("leaderboards/<period>/<int:suits>", boards.of_period),
    path("games", games.start),
    path("games/<game_id>", games.detail),
    path("games/<game_id>/record", games.record),
    path("games/<game_id>/replay", games.replay),
    path("games/<game_id>/review", games.review),
    path("challenges", challenges.create),
    path("challenges/<code>", challenges.detail),
    path("challenges/<code>/join", challenges.join),
    path("challenges/<code>/start", challenges.start),
    path("challenges/<code>/close", challenges.close),
    path("challenges/<code>/invite", challenges.invite),
    path("challenges/<code>/rematch", challenges.rematch),
]
