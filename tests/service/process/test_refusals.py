import socket
from contextlib import closing

import pytest

from benchmarks.rig.ports import free_port
from service.bootstrap import assemble
from service.process.failures import explained
from service.settings import CannotStart, Settings
from tests.support.operations import refusal, sql


def why_not(settings):
    with pytest.raises(CannotStart) as refused, explained(settings):
        assemble(settings).close()
    assert "\n" not in refused.value.message
    return refused.value.message


@pytest.mark.parametrize("command", ["serve", "worker"])
def test_a_database_from_a_newer_release_is_refused(settings, command):
    with closing(assemble(settings)) as service, service.database.writing() as db:
        db.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    assert "newer release" in refusal(command, data=settings.data, database_url=settings.database_url, port=0)


@pytest.mark.parametrize("command", ["serve", "worker"])
def test_a_database_that_is_not_there_is_named_without_its_password(command):
    line = refusal(command, database_url=f"postgresql://kifu:hunter2@127.0.0.1:{free_port()}/kifu", port=0)
    assert "Cannot reach the database" in line
    assert "hunter2" not in line


@pytest.mark.parametrize(("command", "flag"), [("serve", "--port"), ("worker", "--metrics-port")])
def test_a_port_that_is_taken_is_named(tmp_path, command, flag):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert f"Choose another with {flag}" in refusal(command, flag, taken.getsockname()[1], data=tmp_path)


def test_a_worker_with_a_broker_and_no_database_does_not_make_one_of_its_own(tmp_path, redis):
    assert "Set KIFU_DATABASE_URL" in refusal("worker", data=tmp_path / "data", broker_url=redis.url)


@pytest.mark.parametrize("password", ["hun@ter2", "hun/ter2", "hun%ter2", "hun ter2"])
def test_a_database_password_that_is_not_encoded_is_not_printed(tmp_path, password):
    message = why_not(Settings(tmp_path, database_url=f"postgresql://kifu:{password}@127.0.0.1:{free_port()}/kifu"))
    assert "percent-encoded" in message
    assert "ter2" not in message


@pytest.mark.parametrize("rest", [":hun/ter2@127.0.0.1", ":1#ter2@127.0.0.1", "127.0.0.1:port", "127.0.0.1?ter2=1"])
def test_a_broker_url_that_cannot_be_read_is_not_printed(tmp_path, rest):
    message = why_not(Settings(tmp_path, broker_url=f"redis://{rest}"))
    assert message.startswith("KIFU_BROKER_URL")
    assert "ter2" not in message


def test_a_database_that_cannot_hold_every_name_is_refused(postgres, tmp_path):
    url = postgres.new_database("ENCODING LATIN1 TEMPLATE template0")
    assert "Create it in UTF8" in why_not(Settings(tmp_path, database_url=url))


def test_a_role_that_may_not_create_tables_is_told_so(postgres_settings, tmp_path):
    sql(postgres_settings.database_url, "CREATE ROLE guest LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    url = postgres_settings.database_url.replace("kifu@", "guest@")
    assert "permission denied" in why_not(Settings(tmp_path, database_url=url))


def test_a_rebuild_that_cannot_use_its_database_says_so(postgres_settings):
    assemble(postgres_settings).close()
    sql(postgres_settings.database_url, "CREATE ROLE stranger LOGIN")
    assert "permission denied" in refusal(
        "rebuild", database_url=postgres_settings.database_url.replace("kifu@", "stranger@")
    )


def test_a_file_that_is_no_database_is_refused(tmp_path):
    (tmp_path / "kifu.db").write_text("my notes " * 100)
    assert "not a database" in why_not(Settings(tmp_path))
