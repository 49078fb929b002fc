from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from spiderhub.core.forms import LinesField
from spiderhub.site import notices
from spiderhub.site.models import Notice


@admin.register(Notice)
class NoticeAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """This server shows a change at once, and the others within ten seconds."""

    list_display = ["text", "language", "until", "state"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        notices.reload()
        return super().changelist_view(request, extra_context)

    def state(self, notice: Notice) -> str:
        """A page has room for one notice, so another can hide this one."""
        if notice.until and notice.until <= timezone.now():
            return "Over"
        shown = {name: notices.current(code) for code, name in settings.LANGUAGES if notice.language in ("", code)}
        live = ", ".join(str(name) for name in shown if shown[name] == notice)
        hidden = [f"Hidden in {name} by “{other}”." for name, other in shown.items() if other and other != notice]
        return " ".join([*([f"Live in {live}."] if live else []), *hidden])

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "language":
            kwargs["widget"] = forms.Select(choices=[("", "Every language"), *settings.LANGUAGES])
        elif db_field.name == "text":
            kwargs["form_class"] = LinesField
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: Notice, form: Any, change: bool) -> None:
        obj.save()
        notices.reload()

    def delete_model(self, request: HttpRequest, obj: Notice) -> None:
        self.delete_queryset(request, Notice.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Notice]) -> None:
        queryset.delete()
        notices.reload()
