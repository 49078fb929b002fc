from typing import Any

from django.contrib import admin
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from spiderhub.core.model_admin import LargeTableAdmin, changes
from spiderhub.tournaments import rounds
from spiderhub.tournaments.models import Entrant, Tournament


@admin.register(Tournament)
class TournamentAdmin(LargeTableAdmin):
    list_display = ["title", "code", "host", "created_at", "ended_at"]
    list_select_related = ["host"]
    ordering = ["code"]
    search_fields = ["code__exact"]
    search_help_text = "The code in its link."
    readonly_fields = ["code", "host", "people", "club", "created_at", "started", "ended_at"]
    fields = ["title", *readonly_fields]

    @transaction.atomic
    def save_model(self, request: HttpRequest, obj: Tournament, form: Any, change: bool) -> None:
        rounds.lock_all([obj.pk])
        Tournament.objects.filter(pk=obj.pk).update(**changes(form))

    @admin.display(description="entrants")
    def people(self, tournament: Tournament) -> str:
        address = reverse("admin:tournaments_entrant_changelist", query={"q": tournament.pk})
        return format_html('<a href="{}">{}</a>', address, tournament.entrants.count())

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Its entrants go with it, though none can be deleted alone. Its rounds' games and results stay."""
        return [str(each) for each in objs], {"tournaments": len(objs)}, set(), []


@admin.register(Entrant)
class EntrantAdmin(LargeTableAdmin):
    list_display = ["name", "tournament", "player"]
    list_select_related = ["tournament", "player"]
    ordering = ["-id"]
    search_fields = ["tournament__code__exact"]
    search_help_text = "The code in its tournament's link."
    readonly_fields = ["tournament", "player", "active", "removed"]
    fields = ["name", *readonly_fields]

    @transaction.atomic
    def save_model(self, request: HttpRequest, obj: Entrant, form: Any, change: bool) -> None:
        rounds.lock_all([obj.tournament_id])
        Entrant.objects.filter(pk=obj.pk).update(**changes(form))

    def has_delete_permission(self, request: HttpRequest, obj: Entrant | None = None) -> bool:
        return False
