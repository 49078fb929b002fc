import pytest
from django.db import connection


@pytest.mark.django_db
def test_a_commit_is_synced_to_the_disk_itself():
    wanted = {"PRAGMA synchronous": 2, "PRAGMA fullfsync": 1}
    if connection.vendor == "postgresql":
        wanted = {"SHOW synchronous_commit": "on"}
    with connection.cursor() as cursor:
        assert {query: cursor.execute(query).fetchone()[0] for query in wanted} == wanted
