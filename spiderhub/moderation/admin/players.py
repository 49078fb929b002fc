from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.db import connection
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode

from spiderhub.accounts.models import Player
from spiderhub.accounts.names import name_key
from spiderhub.core.text import has_control
from spiderhub.moderation import replacing
from spiderhub.moderation.model_admin import LargeTableAdmin, changes
from spiderhub.play.models import Game
from spiderhub.players import leaving
from spiderhub.players.deleting import begin_deleting, delete_player
from spiderhub.players.editing import amend


@admin.register(Player)
class PlayerAdmin(LargeTableAdmin):
    list_display = ["username", "kind", "is_active", "joined_at", "games"]
    list_filter = ["is_guest", "is_bot", "is_active", "is_staff"]
    ordering = ["-id"]
    search_fields = ["name_key"]
    search_help_text = "A name, or how it begins."
    readonly_fields = ["kind", "email", "joined_at", "last_login", "games"]
    fields = ["username", "is_active", *readonly_fields]
    actions = ["ban", "unban"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return Player.objects.filter(leaving=False, house_level=None)

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        return [*self.readonly_fields, *(["is_active"] if obj == request.user else [])]

    def get_form(self, request: HttpRequest, obj: Player | None = None, change: bool = False, **kwargs: Any) -> Any:
        help_texts = {"is_active": "Untick to ban: the player is logged out, and their results leave the boards."}
        return super().get_form(request, obj, change, help_texts=help_texts, **kwargs)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        if has_control(search_term):
            return queryset.none(), False
        if not (start := name_key(search_term)):
            return queryset, False
        # Each database has its own way of finding a prefix in an index.
        in_range = Q(name_key__gte=start, name_key__lt=f"{start}\U0010ffff")
        return queryset.filter(in_range if connection.vendor == "sqlite" else Q(name_key__startswith=start)), False

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        changed = changes(form)
        if name := changed.pop("username", None):
            replacing.rename_player(obj, name, **changed)
        elif changed:
            amend(obj, **changed)

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        """Django would list every action of every game, and then refuse because of the boards."""
        counts = {"players": len(objs), "games": Game.objects.filter(player__in=list(objs)).count()}
        return (
            [str(player) for player in objs],
            counts,
            set(),
            [f"{player} (you)" for player in objs if player == request.user],
        )

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        begin_deleting(obj)

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        """Django's view is one transaction, so the steps of the deletion come after it."""
        response = super().delete_view(request, object_id, extra_context)
        if request.method == "POST" and object_id.isascii() and object_id.isdigit():
            leaving.hurry(int(object_id))
        return response

    def delete_queryset(self, request: HttpRequest, queryset: Iterable[Player]) -> None:
        for player in queryset:
            delete_player(player)

    @admin.action(description="Ban, and take off the boards", permissions=["change"])
    def ban(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        if request.user in queryset:
            self.message_user(request, "You cannot ban yourself. Nobody was banned.", messages.ERROR)
            return
        for player in queryset:
            amend(player, is_active=False)
        self.report(request, queryset, "Banned")

    @admin.action(description="Unban, and put back on the boards", permissions=["change"])
    def unban(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        for player in queryset:
            amend(player, is_active=True)
        self.report(request, queryset, "Unbanned")

    def kind(self, player: Player) -> str:
        if player.is_bot:
            return "bot"
        return "operator" if player.is_staff else "guest" if player.is_guest else "registered"

    def games(self, player: Player) -> str:
        query = urlencode({"player__exact": player.pk})
        return format_html('<a href="{}?{}">Games</a>', reverse("admin:play_game_changelist"), query)
