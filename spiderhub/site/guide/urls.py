from django.urls import path

from spiderhub.site.guide import views
from spiderhub.site.guide.chapters import CHAPTERS

app_name = "guide"
urlpatterns = [
    path(f"{prefix}guide/{chapter.folder}", views.read, {"chapter": chapter}, name=chapter.name)
    for chapter in CHAPTERS
    for prefix in ("", "<language:language>/")
]
