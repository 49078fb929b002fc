"""The backup that today's code takes just before an upgrade is the way back from it."""

import pytest

from tests.server import query
from tests.system.services import Postgres
from tests.upgrade import sites
from tests.upgrade.release import COMMITS

_SCHEMA = """
    SELECT concat_ws(' ', table_name, column_name, data_type, is_nullable) FROM information_schema.columns
    WHERE table_schema = 'public'
    UNION SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' ORDER BY 1
"""


def rows_of(server):
    tables = [name for (name,) in query(server, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")]
    return {name: query(server, f"SELECT to_jsonb(each)::text FROM {name} each ORDER BY 1") for name in tables}


@pytest.mark.parametrize("release", COMMITS)
def test_a_released_postgresql_is_restored_as_that_release_left_it(release, tmp_path):
    with Postgres(tmp_path) as postgres:
        old, restored = (sites.server_on(tmp_path / "data", postgres.new_database()) for _ in range(2))
        sites.restore(old, sites.stored_sql(release, "postgresql"))
        old.run("backup", "before-upgrade.zip")
        restored.run("restore", "before-upgrade.zip")
        assert query(restored, _SCHEMA) == query(old, _SCHEMA)
        assert rows_of(old)["accounts_player"]
        assert rows_of(restored) == rows_of(old)
