"""SQLite's write-ahead log: when it is copied into the database, and what stays in it."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from service.settings import Settings
from tests.support.live import run
from tests.support.site import Site, eventually, ok


@pytest.fixture
def site(tmp_path):
    with Site(Settings(tmp_path / "data")) as opened:
        yield opened


@contextmanager
def other_connection(site, begin):
    with closing(sqlite3.connect(site.service.database.file, isolation_level=None)) as other:
        other.execute(begin)
        other.execute("SELECT count(*) FROM players").fetchone()
        yield other


def files_holding(site, text):
    """Searches the data files from another process, since closing one here would drop SQLite's locks on it."""
    return run("sh", "-c", 'grep -rlaF "$0" "$1" || true', text, site.settings.data).stdout.split()


def is_in_the_database_file(site, text):
    return str(site.service.database.file) in files_holding(site, text)


def test_no_checkpoint_runs_while_another_connection_is_writing(site):
    with other_connection(site, "BEGIN") as other:
        other.execute("INSERT INTO installation VALUES ('note', 'only in the WAL')")
        other.execute("COMMIT")
        other.execute("BEGIN IMMEDIATE")
        site.service.database.scrub()
        assert not is_in_the_database_file(site, "only in the WAL")
    site.service.database.scrub()
    assert is_in_the_database_file(site, "only in the WAL")


def test_sqlite_makes_no_checkpoint_of_its_own_after_a_large_commit(site):
    with site.service.database.reading() as db:
        db.exec_driver_sql("INSERT INTO installation VALUES ('large', 'only in the WAL' || hex(zeroblob(3000000)))")
    assert not is_in_the_database_file(site, "only in the WAL")


def test_a_process_that_writes_also_checkpoints(site):
    site.player("Zebulon")

    def checkpointed():
        site.pass_time(1)
        return is_in_the_database_file(site, "Zebulon")

    eventually(checkpointed)


def test_a_deleted_account_leaves_the_disk_soon_after_a_long_read_ends(site):
    table = site.start(["Zebulon Quux", "bo"], "outlaws")
    leaver, bo = table.people
    ok(leaver.post(f"{table.path}/chat", {"text": "my phone is 555-0199"}))
    other_table = site.start(["cy", "bo"], "outlaws")
    with other_connection(site, "BEGIN"):
        assert leaver.delete("/v1/me").status_code == 204
        ok(other_table.move(bo))
        assert files_holding(site, "555-0199")

    def erased():
        site.pass_time(1)
        return not any(files_holding(site, text) for text in ("Zebulon", "zebulon", "555-0199"))

    eventually(erased, seconds=5)


def test_a_deletion_that_a_crash_left_in_the_wal_is_erased_by_the_next_process(site):
    site.player("Zebulon")
    with other_connection(site, "BEGIN") as other:
        other.execute("COMMIT")
        other.executescript("PRAGMA secure_delete=ON; DELETE FROM players")
        site.restart()

        def erased():
            site.pass_time(1)
            return not files_holding(site, "Zebulon")

        eventually(erased, seconds=5)
