from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from spiderhub.site import notices
from spiderhub.site.models import Notice


@admin.register(Notice)
class NoticeAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """This worker shows a change at once, and the others at their next sweep."""

    list_display = ["text", "language", "until"]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "language":
            kwargs["widget"] = forms.Select(choices=[("", "Every language"), *settings.LANGUAGES])
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: Notice, form: Any, change: bool) -> None:
        obj.save()
        notices.reload()

    def delete_model(self, request: HttpRequest, obj: Notice) -> None:
        self.delete_queryset(request, Notice.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Notice]) -> None:
        queryset.delete()
        notices.reload()
