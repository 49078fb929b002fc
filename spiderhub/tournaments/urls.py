from django.urls import path

from spiderhub.tournaments import api, views

app_name = "tournaments"
urlpatterns = [
    path("t/<code>/", views.detail, name="detail"),
    path("t/<code>/screen/", views.screen, name="screen"),
    path("tournaments/new/", views.new, name="new"),
    path("api/tournaments", api.create, name="api_create"),
    path("api/tournaments/<code>", api.detail, name="api_detail"),
    path("api/tournaments/<code>/join", api.join, name="api_join"),
    path("api/tournaments/<code>/leave", api.leave, name="api_leave"),
    path("api/tournaments/<code>/remove", api.remove, name="api_remove"),
    path("api/tournaments/<code>/start", api.start, name="api_start"),
    path("api/tournaments/<code>/cut", api.cut, name="api_cut"),
    path("api/tournaments/<code>/end", api.end, name="api_end"),
]
