import pytest

from benchmarks.rig.servers import Postgres
from service.settings import Settings
from tests.conftest import need


@pytest.fixture
def shared(postgres, tmp_path):
    """Settings for an empty PostgreSQL database."""
    return Settings(tmp_path / "unused", database_url=postgres.new_database())


@pytest.fixture(scope="module")
def fragile():
    """A PostgreSQL server that tests may crash and freeze."""
    need("initdb")
    with Postgres("fsync=off", "synchronous_commit=off") as server:
        yield server
