from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from spiderhub.moderation import replacing
from spiderhub.moderation.model_admin import LargeTableAdmin, link_to
from spiderhub.moderation.models import Report
from spiderhub.moderation.strikes import set_struck
from spiderhub.players.editing import amend


class QueueFilter(admin.SimpleListFilter):
    """The list opens on what is waiting."""

    title = "state"
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("closed", "Closed")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        return queryset.filter(closed=self.value() == "closed")

    def choices(self, changelist: Any) -> Any:
        default, *others = super().choices(changelist)
        return [{**default, "display": "Waiting"}, *others]


@admin.register(Report)
class ReportAdmin(LargeTableAdmin):
    list_display = ["made_at", "name", "about", "reason", "reported", "made_by"]
    list_select_related = ["player", "reporter", "game", "club", "tournament"]
    list_filter = [QueueFilter, "automatic"]
    ordering = ["-id"]
    readonly_fields = ["name", "about", "reason", "reported", "made_by", "made_at"]
    fields = ["closed", *readonly_fields]
    actions = ["close", "rename", "strike", "ban"]

    def has_delete_permission(self, request: HttpRequest, obj: Report | None = None) -> bool:
        """The name check would make its report again. It leaves a closed one alone."""
        return False

    def save_model(self, request: HttpRequest, obj: Report, form: Any, change: bool) -> None:
        Report.objects.filter(pk=obj.pk).update(closed=obj.closed)

    @admin.action(description="Close, and change nothing", permissions=["change"])
    def close(self, request: HttpRequest, queryset: QuerySet[Report]) -> None:
        self._close(request, list(queryset), "Closed")

    @admin.action(description="Replace the names with harmless ones", permissions=["change"])
    def rename(self, request: HttpRequest, queryset: QuerySet[Report]) -> None:
        """A report about a result is no complaint about its player's name."""
        fitting = queryset.filter(game=None).exclude(player__is_staff=True, club=None, tournament=None)
        reports = self._fitting(request, queryset, fitting, "any name but an operator's")
        replaced = [report for report in reports if replacing.replace_reported(report)]
        self._close(request, replaced, "Renamed")
        if gone := [report for report in reports if report not in replaced]:
            self._close(request, gone, "Closed, since the name had already gone")

    @admin.action(description="Strike the results from the boards", permissions=["change"])
    def strike(self, request: HttpRequest, queryset: QuerySet[Report]) -> None:
        reports = self._fitting(request, queryset, queryset.exclude(game=None), "a result")
        set_struck([report.game_id for report in reports if report.game_id], True)
        self._close(request, reports, "Struck")

    @admin.action(description="Ban the players", permissions=["change"])
    def ban(self, request: HttpRequest, queryset: QuerySet[Report]) -> None:
        reports = self._fitting(
            request, queryset, queryset.filter(player__is_staff=False), "a player who is no operator"
        )
        for player in {report.player for report in reports if report.player}:
            amend(player, is_active=False)
        self._close(request, reports, "Banned")

    def _fitting(
        self, request: HttpRequest, chosen: QuerySet[Report], fitting: QuerySet[Report], about: str
    ) -> list[Report]:
        reports = list(fitting.exclude(player__leaving=True).select_related("player"))
        if others := chosen.count() - len(reports):
            self.message_user(
                request, f"Left waiting, since this is for reports about {about}: {others}.", messages.WARNING
            )
        return reports

    def _close(self, request: HttpRequest, reports: list[Report], done: str) -> None:
        Report.objects.filter(pk__in=[report.pk for report in reports]).update(closed=True)
        self.report(request, reports, done)

    def about(self, report: Report) -> str:
        if report.game:
            return format_html("The result of {}", link_to(report.game))
        if not (group := report.club or report.tournament):
            return "The player"
        kind = group._meta.verbose_name
        return format_html("A name in the {} {}" if report.player else "The name of the {} {}", kind, link_to(group))

    @admin.display(description="player now")
    def reported(self, report: Report) -> str:
        return link_to(report.player) if report.player else self.get_empty_value_display()

    def made_by(self, report: Report) -> str:
        return link_to(report.reporter) if report.reporter else "The name check" if report.automatic else "A visitor"
