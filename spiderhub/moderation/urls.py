from django.urls import path

from spiderhub.moderation import api, views

app_name = "moderation"
urlpatterns = [
    path("report/", views.report, name="report"),
    path("api/reports", api.report, name="api_report"),
]
