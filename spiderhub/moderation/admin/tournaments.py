from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from spiderhub.moderation import replacing
from spiderhub.moderation.admin.nicknames import NicknameAdmin
from spiderhub.moderation.model_admin import LargeTableAdmin
from spiderhub.tournaments.models import Entrant, Tournament


@admin.register(Tournament)
class TournamentAdmin(LargeTableAdmin):
    list_display = ["title", "code", "host", "created_at", "ended_at"]
    list_select_related = ["host"]
    ordering = ["code"]
    search_fields = ["code__exact", "title"]
    search_help_text = "Part of its name, or the code in its link."
    readonly_fields = ["code", "host", "people", "club", "created_at", "started", "ended_at"]
    fields = ["title", *readonly_fields]

    def save_model(self, request: HttpRequest, obj: Tournament, form: Any, change: bool) -> None:
        if "title" in form.changed_data:
            replacing.retitle(obj, form.initial["title"], obj.title)

    @admin.display(description="entrants")
    def people(self, tournament: Tournament) -> str:
        address = reverse("admin:tournaments_entrant_changelist", query={"q": tournament.pk})
        return format_html('<a href="{}">{}</a>', address, tournament.entrants.count())

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Its entrants go with it, though none can be deleted alone. Its rounds' games and results stay."""
        return [str(each) for each in objs], {"tournaments": len(objs)}, set(), []


@admin.register(Entrant)
class EntrantAdmin(NicknameAdmin):
    list_display = ["name", "tournament", "player"]
    list_select_related = ["tournament", "player"]
    search_fields = ["tournament__code__exact"]
    search_help_text = "The code in its tournament's link."
    readonly_fields = ["tournament", "player", "active", "removed"]
    fields = ["name", *readonly_fields]
