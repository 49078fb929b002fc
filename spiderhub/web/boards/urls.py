from django.urls import path

from spiderhub.web.boards import calendar, home, profile, standings

app_name = "boards"
urlpatterns = [
    path("", home.home, name="home"),
    path("boards/", standings.of_period, name="period"),
    path("deals/<deal_id>/", standings.of_deal, name="deal"),
    path("calendar/", calendar.calendar, name="calendar"),
    path("me/", profile.profile, name="profile"),
]
