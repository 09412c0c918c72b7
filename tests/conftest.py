import pytest
import structlog

from benchmarks.rig.kifu import Kifu
from benchmarks.rig.servers import Postgres, Redis, program
from service.settings import Settings
from tests.support.site import Site


def pytest_configure():
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger("info"))


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


def need(name):
    if not program(name):
        pytest.skip(f"`{name}` is not installed")


@pytest.fixture(scope="session")
def postgres():
    need("initdb")
    with Postgres("fsync=off") as server:
        yield server


@pytest.fixture
def redis():
    need("redis-server")
    with Redis() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def settings(request, tmp_path):
    """For an empty database of each kind."""
    url = request.getfixturevalue("postgres").new_database() if request.param == "postgres" else None
    return Settings(tmp_path / "data", database_url=url)


@pytest.fixture
def site(settings):
    with Site(settings) as opened:
        yield opened


@pytest.fixture
def postgres_settings(postgres, tmp_path):
    """Settings for an empty PostgreSQL database."""
    return Settings(tmp_path / "unused", database_url=postgres.new_database())


@pytest.fixture(scope="module")
def crashable_postgres():
    """A PostgreSQL server that tests may crash and freeze."""
    need("initdb")
    with Postgres("fsync=off", "synchronous_commit=off") as server:
        yield server


@pytest.fixture(scope="session")
def kifu(tmp_path_factory):
    """One real `kifu serve`, shared by the tests that leave it running."""
    with Kifu("serve", data=tmp_path_factory.mktemp("data"), think_ms=20) as server:
        yield server
