from django.urls import path

from spiderhub.pictures import views

app_name = "pictures"
urlpatterns = [
    path("pictures/<language:language>/s/<share_code>.png", views.share, name="share"),
    path("pictures/<language:language>/c/<code>.png", views.challenge, name="challenge"),
    path("pictures/<language:language>/clubs/<invite>.png", views.club, name="club"),
    path("pictures/<language:language>/t/<code>.png", views.tournament, name="tournament"),
]
