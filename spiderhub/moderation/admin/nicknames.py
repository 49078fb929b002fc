"""The admin of a row that holds what a player goes by in a club or a tournament."""

from typing import Any

from django import forms
from django.http import HttpRequest

from spiderhub.accounts.names import looks_like_any
from spiderhub.clubs.models import Member
from spiderhub.moderation import replacing
from spiderhub.moderation.model_admin import LargeTableAdmin


class NicknameForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_name(self) -> str:
        row, name = self.instance, self.cleaned_data["name"]
        group = row.club.members if isinstance(row, Member) else row.tournament.entrants
        if name != row.name and looks_like_any(name, group.exclude(pk=row.pk).values_list("name", flat=True)):
            raise forms.ValidationError("Someone here already goes by that name.", code="name_taken")
        return str(name)


class NicknameAdmin(LargeTableAdmin):
    form = NicknameForm
    ordering = ["-id"]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        """A name that had to go goes from the player's other groups and past seasons too."""
        if "name" in form.changed_data and obj.player:
            replacing.rename_in_groups(obj.player, form.initial["name"], obj.name)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
