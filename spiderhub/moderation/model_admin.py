"""What keeps the admin quick with millions of rows, and careful with rows that players are changing."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

MOST_COUNTED = 10_000
MOST_SELECTED = 200


class BoundedPaginator(Paginator):  # type: ignore[type-arg]
    """Counting a whole table would read all of it. Search finds what lies past the last page."""

    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        return int(rows.order_by().values("pk")[:MOST_COUNTED].count())


class LargeTableAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Subclasses order and search only by what is indexed. Of a row that players change, they save only `changes`."""

    paginator = BoundedPaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    sortable_by = ()
    list_per_page = 50

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        # A field then counts as changed if the operator changed it, and not if its row has since the page was opened.
        return super().formfield_for_dbfield(db_field, request, show_hidden_initial=True, **kwargs)

    def response_action(self, request: HttpRequest, queryset: QuerySet[Any], *args: Any, **kwargs: Any) -> Any:
        if request.POST.get("select_across") not in (None, "", "0") and queryset[MOST_SELECTED:].exists():
            self.message_user(request, f"Select at most {MOST_SELECTED} rows at a time.", messages.ERROR)
            return None
        return super().response_action(request, queryset, *args, **kwargs)

    def report(self, request: HttpRequest, rows: Iterable[Model], done: str) -> None:
        """Put an action in each row's history, and tell the operator."""
        logged = [self.log_change(request, row, f"{done}.") for row in rows]
        self.message_user(request, f"{done}: {len(logged)}.", messages.SUCCESS)


def changes(form: Any) -> dict[str, Any]:
    return {name: getattr(form.instance, name) for name in form.changed_data}


def link_to(row: Model) -> str:
    address = reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])
    return format_html('<a href="{}">{}</a>', address, row)
