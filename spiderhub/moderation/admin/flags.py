from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from spiderhub.moderation.model_admin import LargeTableAdmin, link_to
from spiderhub.moderation.models import Flag
from spiderhub.moderation.strikes import set_struck


@admin.register(Flag)
class FlagAdmin(LargeTableAdmin):
    list_display = ["sign", "evidence", "result", "player", "raised_at", "verdict"]
    list_select_related = ["game__player"]
    list_filter = ["sign", "dismissed", "game__struck"]
    ordering = ["-id"]
    readonly_fields = ["sign", "evidence", "result", "player", "raised_at", "verdict"]
    fields = ["dismissed", *readonly_fields]
    actions = ["strike", "dismiss"]

    def has_delete_permission(self, request: HttpRequest, obj: Flag | None = None) -> bool:
        """A deleted flag would be raised again when its result was next posted. A dismissed one is not."""
        return False

    @admin.action(description="Strike the results from the boards", permissions=["change"])
    def strike(self, request: HttpRequest, queryset: QuerySet[Flag]) -> None:
        games = {flag.game for flag in queryset}
        set_struck([game.pk for game in games], True)
        self.report(request, games, "Struck")

    @admin.action(description="Dismiss", permissions=["change"])
    def dismiss(self, request: HttpRequest, queryset: QuerySet[Flag]) -> None:
        flags = list(queryset)
        Flag.objects.filter(pk__in=[flag.pk for flag in flags]).update(dismissed=True)
        self.report(request, flags, "Dismissed")

    def result(self, flag: Flag) -> str:
        return link_to(flag.game)

    def player(self, flag: Flag) -> str:
        return link_to(flag.game.player)

    def verdict(self, flag: Flag) -> str:
        if not flag.game.player.is_active:
            return "banned"
        return "struck" if flag.game.struck else "dismissed" if flag.dismissed else "waiting"
