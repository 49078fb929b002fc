from django.contrib.sitemaps.views import sitemap
from django.urls import path
from django.views.decorators.http import require_safe

from spiderhub.site import (
    api,
    calendar,
    catalogs,
    fresh_start,
    friends,
    home,
    installing,
    languages,
    logo,
    profile,
    public_profile,
    sitemaps,
    views,
)

app_name = "site"
urlpatterns = [
    path("", home.home, name="home"),
    path("calendar/", calendar.calendar, name="calendar"),
    path("me/", profile.profile, name="profile"),
    path("me/fresh-start/", fresh_start.fresh_start, name="fresh_start"),
    path("players/<profile_code>/", public_profile.public_profile, name="player"),
    path("friends/", friends.overview, name="friends"),
    path("friends/begin/", friends.begin, name="begin_friends"),
    path("friends/renew/", friends.renew, name="renew_friend_link"),
    path("friends/remove/", friends.remove, name="remove_friend"),
    path("friends/decline/", friends.decline, name="decline_invitation"),
    path("friends/add/<code>/", friends.follow_link, name="friend_link"),
    path("privacy/", views.privacy, name="privacy"),
    path("seeds/", views.seeds, name="seeds"),
    path("api/me", api.me, name="api_me"),
    path("api/me/statistics", api.statistics, name="api_statistics"),
    path("api/me/games", api.games, name="api_games"),
    path("api/me/recap", api.recap, name="api_recap"),
    path("api/me/recap/seen", api.recap_seen, name="api_recap_seen"),
    path("api/openapi.json", api.description, name="api_openapi"),
    path("language/", languages.choose, name="language"),
    path("catalogs/<language:language>.<slug:version>.js", catalogs.catalog, name="catalog"),
    path("manifest.<language:language>.json", installing.manifest, name="manifest"),
    # A service worker controls only the folder that it is served from.
    path("service-worker.js", installing.service_worker, name="service_worker"),
    path("offline/", installing.offline, name="offline"),
    path("offline/learn/", installing.offline_tutorial),
    path("offline/play/", installing.offline_play),
    path("logo.<slug:version>.<slug:suffix>", logo.serve, name="logo"),
    path("favicon.ico", views.favicon),
    path("robots.txt", views.robots),
    path("sitemap.xml", require_safe(sitemap), {"sitemaps": {"pages": sitemaps.PagesSitemap}}),
]
