import shutil
import signal
from collections import defaultdict
from contextlib import closing, nullcontext
from itertools import islice
from pathlib import Path

import pytest
import structlog

from benchmarks.rig.seeds import seeds
from benchmarks.rig.servers import Postgres, Redis
from service.settings import Settings
from service.storage.opening import migrate, open_database
from tests.support.programs import QUICK, Kifu, need
from tests.support.site import Site

DATABASES = ["sqlite", "postgres"]
PROGRAM_FIXTURES = {"postgres", "redis", "browser"}

QUICK_TESTS_A_FILE = 2


def pytest_configure(config):
    # A shell starts a background job with Ctrl-C ignored, and the programs that tests interrupt would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if config.getoption("--quick"):
        QUICK.set()
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger("info"))


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")
    parser.addoption("--quick", action="store_true", help="run a few tests of each file that start no other program")


def pytest_collection_modifyitems(config, items):
    """Under `--quick`, keeps the first case of each file's first few tests that need no server or browser fixture."""
    if QUICK.is_set():
        by_file = defaultdict(dict)
        for item in items:
            if PROGRAM_FIXTURES.isdisjoint(item.fixturenames):
                by_file[item.path].setdefault((item.parent, item.originalname), item)
        selected = {item for cases in by_file.values() for item in islice(cases.values(), QUICK_TESTS_A_FILE)}
        config.hook.pytest_deselected(items=[item for item in items if item not in selected])
        items[:] = [item for item in items if item in selected]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    with seeds().labelled(f"{item.path.name} {item.name}"):
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_fixture_setup(fixturedef):
    """Gives a fixture that several tests share its own seeds, which do not depend on the test that is first to ask."""
    with nullcontext() if fixturedef.scope == "function" else seeds().labelled(fixturedef.argname):
        return (yield)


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


def migrated(settings):
    with closing(open_database(settings)) as database, database.alone():
        migrate(database)
    return settings


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    """A data folder whose database is migrated and holds no data. Copying it is faster than migrating."""
    return migrated(Settings(tmp_path_factory.mktemp("template"))).data


@pytest.fixture(scope="session")
def postgres_template(postgres):
    """The name of a PostgreSQL database that is migrated and holds no data."""
    return migrated(Settings(Path(), database_url=postgres.new_database())).database_url.rpartition("/")[2]


@pytest.fixture(params=DATABASES)
def settings(request, tmp_path):
    """Settings for a new, migrated database of each kind."""
    template = request.getfixturevalue(f"{request.param}_template")
    if request.param == "sqlite":
        return Settings(shutil.copytree(template, tmp_path / "data"))
    url = request.getfixturevalue("postgres").new_database(f"TEMPLATE {template}")
    return Settings(tmp_path / "data", database_url=url)


@pytest.fixture(params=DATABASES)
def empty_settings(request, tmp_path):
    """Settings for a database of each kind that has no schema yet."""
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
