from django.urls import path

from spiderhub.reminders import api, views

app_name = "reminders"
urlpatterns = [
    path("accounts/reminders/", views.choices, name="choices"),
    path("accounts/reminders/off/", views.turn_off, name="turn_off"),
    path("api/me/push", api.subscribe, name="api_subscribe"),
    path("api/push/key", api.key, name="api_key"),
]
