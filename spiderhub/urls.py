from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("api/", include("spiderhub.web.api.urls")),
    path("", include("spiderhub.web.site.urls")),
    path("", include("spiderhub.web.guide.urls")),
    path("", include("spiderhub.web.table.urls")),
    path("", include("spiderhub.web.boards.urls")),
    path("", include("spiderhub.web.people.urls")),
    path("", include("spiderhub.web.challenges.urls")),
    # Last, so that /admin/login/ is the throttled login of the pages above.
    path("admin/", admin.site.urls),
]

handler400 = "spiderhub.web.failures.bad_request"
handler404 = "spiderhub.web.failures.not_found"
handler500 = "spiderhub.web.failures.server_error"
