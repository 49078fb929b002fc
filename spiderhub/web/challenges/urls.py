from django.urls import path

from spiderhub.web.challenges import views

app_name = "challenges"
urlpatterns = [
    path("c/<code>/", views.detail, name="detail"),
    path("challenges/new/", views.new, name="new"),
]
