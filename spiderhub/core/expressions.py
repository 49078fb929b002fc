"""Query expressions that let one statement do the work of several, on both databases.

Building a subquery costs Django more than running it costs the database. So a page's large querysets are constants of
their modules, written with `OuterRef` and `NOW`, and a request only filters them.
"""

from typing import Any

from django.db.models import DateTimeField, Expression, IntegerField, JSONField, QuerySet, Subquery, Value
from django.db.models.functions import JSONArray
from django.utils import timezone


class _Now(Expression):
    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return compiler.compile(Value(timezone.now(), DateTimeField()))


NOW = _Now(DateTimeField())
"""This process's time when the query runs. Django's `Now` is the database's, and no deadline goes by that clock."""


class CountOf(Subquery):
    """How many rows a queryset has."""

    template = "(SELECT COUNT(*) FROM (%(subquery)s) AS counted)"
    output_field = IntegerField()

    def __init__(self, rows: QuerySet[Any]) -> None:
        super().__init__(rows.values(one=Value(1)))


class RowsOf(Subquery):
    """A queryset's rows in its order, each as a list of these fields. Values are JSON's, so a date comes as text."""

    template = "TO_JSONB(ARRAY(%(subquery)s))"
    output_field = JSONField()

    def __init__(self, rows: QuerySet[Any], *fields: Any) -> None:
        super().__init__(rows.values(listed=JSONArray(*fields)))

    def as_sqlite(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, "(SELECT JSON_GROUP_ARRAY(JSON(listed)) FROM (%(subquery)s))")
