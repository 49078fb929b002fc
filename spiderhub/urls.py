from django.contrib import admin
from django.urls import include, path

from spiderhub.challenges import urls as challenges
from spiderhub.play import urls as play
from spiderhub.site import challenge_link
from spiderhub.site.games import urls as games

urlpatterns = [
    # Routes are tried in turn, and these are asked for most.
    # A game's own page and routes draw on many apps, so they are in site, under play's names.
    path("", include(([*games.urlpatterns, *play.urlpatterns], "play"))),
    path("", include("spiderhub.site.guide.urls")),
    path("", include("spiderhub.site.urls")),
    path("", include("spiderhub.casual.urls")),
    path("", include("spiderhub.learn.urls")),
    path("", include("spiderhub.deals.urls")),
    path("", include("spiderhub.leaderboards.urls")),
    path("", include(([*challenge_link.urlpatterns, *challenges.urlpatterns], "challenges"))),
    path("", include("spiderhub.rivals.urls")),
    path("", include("spiderhub.matches.urls")),
    path("", include("spiderhub.tournaments.urls")),
    path("", include("spiderhub.clubs.urls")),
    path("", include("spiderhub.players.urls")),
    path("", include("spiderhub.reminders.urls")),
    path("", include("spiderhub.shares.urls")),
    path("", include("spiderhub.pictures.urls")),
    path("", include("spiderhub.moderation.urls")),
    # Last, so that /admin/login/ is the throttled login of the pages above.
    path("admin/", admin.site.urls),
]

handler400 = "spiderhub.site.errors.bad_request"
handler404 = "spiderhub.site.errors.not_found"
handler500 = "spiderhub.site.errors.server_error"
