from django.urls import path

from spiderhub.challenges import api, views

urlpatterns = [
    path("challenges/new/", views.new, name="new"),
    path("api/challenges", api.create, name="api_create"),
    path("api/challenges/<code>", api.detail, name="api_detail"),
    path("api/challenges/<code>/join", api.join, name="api_join"),
    path("api/challenges/<code>/reserve", api.reserve, name="api_reserve"),
    path("api/challenges/<code>/start", api.start, name="api_start"),
    path("api/challenges/<code>/close", api.close, name="api_close"),
    path("api/challenges/<code>/leave", api.leave, name="api_leave"),
    path("api/challenges/<code>/end", api.end, name="api_end"),
    path("api/challenges/<code>/decline", api.decline, name="api_decline"),
    path("api/challenges/<code>/invite", api.invite, name="api_invite"),
    path("api/challenges/<code>/rematch", api.rematch, name="api_rematch"),
    path("api/challenges/<code>/bot", api.bot, name="api_bot"),
]
