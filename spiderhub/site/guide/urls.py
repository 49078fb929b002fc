from django.urls import path

from spiderhub.site.guide import views
from spiderhub.site.guide.chapters import CHAPTERS

app_name = "guide"
urlpatterns = [path(f"guide/{each.folder}", views.read, {"chapter": each}, name=each.name) for each in CHAPTERS]
