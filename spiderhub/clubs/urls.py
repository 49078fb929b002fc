from django.urls import path

from spiderhub.clubs import api, views

app_name = "clubs"
urlpatterns = [
    path("clubs/new/", views.new, name="new"),
    path("clubs/join/<invite>/", views.invitation, name="invitation"),
    path("clubs/<club_id>/", views.detail, name="detail"),
    path("clubs/<club_id>/settings/", views.settings, name="settings"),
    path("clubs/<club_id>/seasons/<day>/", views.season, name="season"),
    path("api/clubs", api.create, name="api_create"),
    path("api/clubs/join", api.join, name="api_join"),
    path("api/clubs/<club_id>", api.detail, name="api_detail"),
    path("api/clubs/<club_id>/table.csv", api.spreadsheet, name="api_spreadsheet"),
    path("api/clubs/<club_id>/change", api.change, name="api_change"),
    path("api/clubs/<club_id>/renew", api.renew_link, name="api_renew"),
    path("api/clubs/<club_id>/remove", api.remove, name="api_remove"),
    path("api/clubs/<club_id>/hand-on", api.hand_on, name="api_hand_on"),
    path("api/clubs/<club_id>/leave", api.leave, name="api_leave"),
]
