from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from spiderhub.accounts.models import Player
from spiderhub.core.ids import is_id
from spiderhub.core.links import find_link
from spiderhub.deals.models import Deal
from spiderhub.leaderboards.entries import is_listed
from spiderhub.moderation.model_admin import LargeTableAdmin, changes, link_to
from spiderhub.moderation.strikes import set_struck
from spiderhub.play.models import Game


@admin.register(Game)
class GameAdmin(LargeTableAdmin):
    list_display = ["id", "played_by", "deal", "ranked", "status", "score", "moves", "clock", "ended_at", "listed"]
    list_select_related = ["player", "deal"]
    list_filter = ["ranked", "status", "struck"]
    ordering = ["-player_id", "-deal_id"]
    search_fields = ["id"]
    search_help_text = "A player's whole name, or the link or id of a game or a deal."
    readonly_fields = [
        *("played_by", "deal", "ranked", "status", "score", "runs", "turned", "moves", "undos", "peeks", "hints"),
        *("clock", "started_at", "ended_at", "replay"),
    ]
    fields = ["struck", *readonly_fields]
    actions = ["strike", "restore"]
    view_on_site = False

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        if not search_term.strip():
            return queryset, False
        link = find_link(search_term, "play:game", "leaderboards:deal")
        if is_id(wanted := link.key if link else search_term.strip()):
            if Game.objects.filter(pk=wanted).exists():
                return queryset.filter(pk=wanted), False
            if Deal.objects.filter(pk=wanted).exists():
                return queryset.filter(deal=wanted, ranked=True), False
        try:
            return queryset.filter(player=Player.objects.get_by_natural_key(search_term)), False
        except Player.DoesNotExist:
            return queryset.none(), False

    def has_delete_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        """Deleting a ranked game would give its player a second one on that deal."""
        return False

    def save_model(self, request: HttpRequest, obj: Game, form: Any, change: bool) -> None:
        if changes(form):
            set_struck([obj.pk], obj.struck)

    @admin.action(description="Strike from the boards", permissions=["change"])
    def strike(self, request: HttpRequest, queryset: QuerySet[Game]) -> None:
        set_struck([game.pk for game in queryset], True)
        self.report(request, queryset, "Struck")

    @admin.action(description="Restore to the boards", permissions=["change"])
    def restore(self, request: HttpRequest, queryset: QuerySet[Game]) -> None:
        set_struck([game.pk for game in queryset], False)
        self.report(request, queryset, "Restored")

    @admin.display(description="player")
    def played_by(self, game: Game) -> str:
        return link_to(game.player)

    def clock(self, game: Game) -> str:
        return str(timedelta(seconds=game.elapsed_ms // 1000))

    @admin.display(description="board")
    def listed(self, game: Game) -> str:
        return "struck" if game.struck else "listed" if is_listed(game) else "-"

    def replay(self, game: Game) -> str:
        address = reverse("play:replay", args=[game.pk])
        return format_html('<a href="{}">Watch</a>, once the deal is unsealed to you', address)
