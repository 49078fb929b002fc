from django.urls import path

from spiderhub.deals import api

app_name = "deals"
urlpatterns = [
    path("api/dailies/<day>", api.dailies, name="api_dailies"),
]
