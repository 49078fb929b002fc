from typing import Any

from django.contrib import admin
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from spiderhub.clubs import seasons
from spiderhub.clubs.models import Club, Member, SeasonResult
from spiderhub.core.model_admin import LargeTableAdmin, changes, link_to


@admin.register(Club)
class ClubAdmin(LargeTableAdmin):
    list_display = ["name", "id", "suits", "created_at"]
    ordering = ["id"]
    search_fields = ["id__exact", "invite__exact"]
    search_help_text = "The code in its page's address, or in its invitation."
    readonly_fields = ["id", "owned_by", "people", "suits", "strict", "first_day", "last_day", "created_at"]
    fields = ["name", *readonly_fields]

    @transaction.atomic
    def save_model(self, request: HttpRequest, obj: Club, form: Any, change: bool) -> None:
        Club.objects.filter(pk=seasons.lock(obj.pk).pk).update(**changes(form))

    def owned_by(self, club: Club) -> str:
        return link_to(owner.player) if (owner := club.owner()) else self.get_empty_value_display()

    @admin.display(description="members")
    def people(self, club: Club) -> str:
        address = reverse("admin:clubs_member_changelist", query={"q": club.pk})
        return format_html('<a href="{}">{}</a>', address, club.members.count())

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Its memberships and seasons go with it. Its members' games stay."""
        return list(map(str, objs)), {"clubs": len(objs)}, set(), []


@admin.register(Member)
class MemberAdmin(LargeTableAdmin):
    list_display = ["name", "club", "player"]
    list_select_related = ["club", "player"]
    ordering = ["-id"]
    search_fields = ["club__id__exact"]
    search_help_text = "The code in the address of its club's page."
    readonly_fields = ["club", "player", "joined_at"]
    fields = ["name", *readonly_fields]

    @transaction.atomic
    def save_model(self, request: HttpRequest, obj: Member, form: Any, change: bool) -> None:
        """A name that had to go goes from the past seasons too."""
        seasons.lock(obj.club_id).members.filter(pk=obj.pk).update(**changes(form))
        SeasonResult.objects.filter(season__club=obj.club_id, player=obj.player_id).update(**changes(form))

    def has_delete_permission(self, request: HttpRequest, obj: Member | None = None) -> bool:
        return False
