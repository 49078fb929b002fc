from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from spiderhub.clubs.models import Club, Member
from spiderhub.moderation import replacing
from spiderhub.moderation.admin.nicknames import NicknameAdmin
from spiderhub.moderation.model_admin import LargeTableAdmin, link_to


@admin.register(Club)
class ClubAdmin(LargeTableAdmin):
    list_display = ["name", "id", "suits", "created_at"]
    ordering = ["id"]
    search_fields = ["id__exact", "invite__exact", "name"]
    search_help_text = "Part of its name, or the code in its page's address or in its invitation."
    readonly_fields = ["id", "owned_by", "people", "suits", "strict", "first_day", "last_day", "created_at"]
    fields = ["name", *readonly_fields]

    def save_model(self, request: HttpRequest, obj: Club, form: Any, change: bool) -> None:
        if "name" in form.changed_data:
            replacing.retitle(obj, form.initial["name"], obj.name)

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
class MemberAdmin(NicknameAdmin):
    list_display = ["name", "club", "player"]
    list_select_related = ["club", "player"]
    search_fields = ["club__id__exact"]
    search_help_text = "The code in the address of its club's page."
    readonly_fields = ["club", "player", "joined_at"]
    fields = ["name", *readonly_fields]
