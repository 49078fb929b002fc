from django.urls import path

from spiderhub.learn import views

app_name = "learn"
urlpatterns = [path("learn/", views.tutorial, name="tutorial")]
